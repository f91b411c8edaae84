// What a revealed file, folder, change list or terminal looks like. Every name and content is drawn as text.
import "../../../shell_bridge/reveal/colours.css";
import "./panes.css";
import {
  File,
  FileCode,
  FileDiff,
  FileText,
  FolderTree,
  type LucideIcon,
  SquareTerminal,
  Table2,
} from "lucide-preact";
import type { Tab } from "../state";
import { Changes } from "./changes";
import { Code, Notice, Table } from "./file";
import { t } from "./strings";
import { Terminal } from "./terminal";
import { Tree } from "./tree";
import type { AnyPane } from "./types";

const ICONS = {
  code: FileCode,
  table: Table2,
  notice: File,
  document: FileText,
  changes: FileDiff,
  files: FolderTree,
  terminal: SquareTerminal,
};

/** The label of a `pane` or `viewer` tab. */
export function paneLabel(tab: Tab): { icon: LucideIcon; title: string } {
  const pane = tab.pane as AnyPane | null;
  if (!pane) return { icon: File, title: tab.title };
  const { kind, name } = pane;
  const named = kind === "changes" || kind === "terminal" || kind === "files";
  return { icon: ICONS[kind], title: named ? `${t(kind)} · ${name}` : name };
}

/** Fills the content area. It stays mounted, though hidden, while another tab is in front. */
export function Pane({ tab, active }: { tab: Tab; active: boolean }) {
  const pane = tab.pane as AnyPane | null;
  const props = { tab: tab.id, active };
  switch (pane?.kind) {
    case "code":
      return <Code {...props} pane={pane} />;
    case "table":
      return <Table {...props} pane={pane} />;
    case "notice":
      return <Notice {...props} pane={pane} />;
    case "changes":
      return <Changes {...props} pane={pane} />;
    case "files":
      return <Tree {...props} pane={pane} />;
    case "terminal":
      return <Terminal {...props} pane={pane} />;
    default:
      return null;
  }
}
