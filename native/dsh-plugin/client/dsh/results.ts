// DSH's own tabs for files, diffs, the file tree and terminals.
import { type Context, service } from "../../shared/cordis";

export interface Opening {
  session: string;
  mode: "file" | "changes" | "files" | "terminal";
  path: string;
  line: number | null;
  turn: number;
  seq: number;
  index: number;
}

interface Tab {
  id: string;
  kind: string;
}

interface RightSidebar {
  openTab(kind: string): void;
  openResource(address: string, options: { params: object; replaceTab?: string }): void;
  tabsIn(session: string): Tab[];
  focus(tab: string): void;
  isExpanded(): boolean;
  toggleExpanded(): void;
}

function addressOf(kind: string, ...segments: (string | number)[]): string {
  const encoded = segments.map((segment) => encodeURIComponent(segment).replaceAll("%3A", ":"));
  return `dsh-resource://${kind}/session/${encoded.join("/")}`;
}

/** The function opens a result for the session on screen, and throws if the sidebar does not show it. */
export function resultOpener(ctx: Context): (opening: Opening) => void {
  const methods = ["openTab", "openResource", "tabsIn", "focus", "isExpanded", "toggleExpanded"] as const;
  const sidebar = service<RightSidebar>(ctx, "sidebarRight", ...methods);
  return ({ session, mode, path, line, turn, seq, index }) => {
    const existing = (kind: string) => sidebar.tabsIn(session).findLast((tab) => tab.kind === kind)?.id;
    if (mode === "file") {
      sidebar.openResource(addressOf("file", session, ...path.split("/")), { params: line ? { line } : {} });
    } else if (mode === "changes") {
      const options = { params: { index }, replaceTab: existing("changes-review") };
      sidebar.openResource(addressOf("changes-review", session, seq, turn), options);
    } else {
      const tab = existing(mode);
      if (tab) sidebar.focus(tab);
      else sidebar.openTab(mode);
    }
    if (!sidebar.isExpanded()) sidebar.toggleExpanded();
    if (!sidebar.isExpanded()) throw new Error("DSH's sidebar did not open.");
  };
}
