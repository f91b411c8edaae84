// How the bridge stands, for the badge and the plugin page.
import { isOlder, type Part } from "../shared/line";
import { CLIENT_LINE } from "./bridge";
import { useScope, useStore, useTopic } from "./hooks";

export type State = "online" | "starting" | "stopped" | "offline" | "hostLost";

export interface Standing {
  state: State;
  /** Why it is offline, as the host half put it. */
  detail: string;
  parts: { part: Part; line: string | undefined; stale: boolean }[];
}

export function useStanding(): Standing {
  const { bridge } = useScope();
  const presence = useTopic("presence");
  const hostLine = useStore(bridge.hostLine);
  const refusal = useStore(bridge.refusal);
  const lines: [Part, string | undefined][] = [
    ["dsh-client", CLIENT_LINE],
    ["dsh-host", hostLine],
    ["daemon", presence?.state === "online" ? presence.line : undefined],
  ];
  const isStale = (line?: string) => lines.some(([, other]) => line && other && isOlder(line, other));
  return {
    state: presence?.state ?? "hostLost",
    detail: presence?.state === "offline" ? presence.detail : refusal,
    parts: lines.map(([part, line]) => ({ part, line, stale: isStale(line) })),
  };
}
