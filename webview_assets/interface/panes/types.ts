// Mirrors the descriptions in shell_bridge/reveal/.

interface Shown {
  name: string;
  path: string;
  /** Rises whenever the rows change. */
  revision: number;
  /** The revision at which the view was last sent to `startRow`. */
  revealed: number;
  startRow: number;
}

export interface Sheet extends Shown {
  count: number;
}

export interface CodePane extends Sheet {
  kind: "code";
  /** Of the longest line, in characters. */
  width: number;
  marked: number | null;
}

export interface TablePane extends Sheet {
  kind: "table";
  head: string[];
  widths: number[];
}

export interface ChangesPane extends Sheet {
  kind: "changes";
  source: "turn" | "head";
  files: number;
  leftOut: number;
  added: number;
  removed: number;
  width: number;
  folded: boolean;
}

export interface FilesPane extends Sheet {
  kind: "files";
  query: string;
  cutShort: boolean;
}

export interface NoticePane extends Shown {
  kind: "notice";
  reason: "binary" | "huge" | "gone";
  bytes: number;
}

export interface TerminalPane extends Shown {
  kind: "terminal";
}

interface DocumentPane extends Shown {
  kind: "document";
}

export type AnyPane =
  CodePane | TablePane | ChangesPane | FilesPane | NoticePane | TerminalPane | DocumentPane;

export interface PaneProps<Pane> {
  tab: number;
  pane: Pane;
  active: boolean;
}

/** One line: each run's class in colours.css, and its text. */
export type Runs = [string, string][];
