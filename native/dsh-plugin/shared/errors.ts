/** An expected failure. `code` is stable, and the message names the cause and what to try. */
export class BridgeError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Safe to log, unlike a message, which may quote the user. */
export function kindOf(error: unknown): string {
  if (error instanceof BridgeError) return error.code;
  return error instanceof Error ? error.name : typeof error;
}

/** For work whose failure is already on show elsewhere. One unhandled rejection would end DSH's process. */
export function ignore(): void {}
