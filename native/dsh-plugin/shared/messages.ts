// What the halves tell each other, and the parts of shell_bridge/protocol/messages.py that both read.

export const PAGE_SOCKET_PATH = "/api/shell-bridge.ws";

export interface Settings {
  toolPrefix: string;
  features: Record<string, boolean>;
  [key: string]: unknown;
}

export type Presence =
  | { state: "online"; line: string }
  | { state: "starting" | "stopped" }
  | { state: "offline"; detail: string };

export interface Diagnostics {
  status: { offline: { reason: string; detail: string } | null; problems: string[] };
  log: string[];
  report: string;
}

/** What a page tells the host half about itself. */
export interface PageState {
  session: string | null;
  focused: boolean;
  problems: string[];
}

/** Values that the host half keeps current in every page. */
export interface Topics {
  presence: Presence;
  settings: Settings;
  problems: string[];
  heartbeatAt: number;
  diagnostics: Diagnostics;
  /** The name under which DSH knows each of our tools. One that another plugin holds is left out. */
  toolNames: Record<string, string>;
  /** Calls that wait for the user's consent. */
  waitingCalls: string[];
}
