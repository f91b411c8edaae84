import { BridgeError } from "../../../shared/errors";

const busy = new Set<string>();

/** One change at a time to a session, whichever page or feature asks. */
export async function exclusively<T>(session: unknown, work: () => Promise<T>): Promise<T> {
  if (typeof session !== "string" || !session) throw new BridgeError("invalid_params", "Name a session.");
  if (busy.has(session)) throw new BridgeError("busy", "Another change to this session is under way.");
  busy.add(session);
  try {
    return await work();
  } finally {
    busy.delete(session);
  }
}

export function isBusy(session: string): boolean {
  return busy.has(session);
}
