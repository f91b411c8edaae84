// What an outline is made of.
import { squeeze } from "./text";

export type Piece =
  | { kind: "break" }
  /** Ours, such as `# `. It is dropped from a line that has nothing else. */
  | { kind: "markup"; text: string }
  | { kind: "text"; text: string; element: Element; verbatim: boolean }
  /** A container's contents follow it. Another control's are its `text`. */
  | { kind: "control"; element: Element; role: string; text: string; container: boolean }
  | { kind: "frame"; element: Element; id: string | undefined };

export type Control = Extract<Piece, { kind: "control" }>;

export const BREAK: Piece = { kind: "break" };
export const SPACE: Piece = { kind: "markup", text: " " };
export const CELL: Piece = { kind: "markup", text: " | " };
const MAX_JOINED_LINES = 3;

export function plainText(pieces: Piece[]): string {
  return squeeze(pieces.map((piece) => (piece.kind === "text" ? piece.text : " ")).join(""));
}

/** Keeps a table's row on one line, unless this cell, from `start` on, is a column of the page's layout. */
export function joinFewLines(pieces: Piece[], start: number): void {
  let [lines, open] = [0, false];
  for (let at = start; at < pieces.length; at++) {
    const piece = pieces[at] as Piece;
    if (piece === CELL || piece.kind === "frame") return;
    if (piece === BREAK) open = false;
    else if (!open && (piece.kind === "control" || (piece.kind === "text" && /\S/.test(piece.text)))) {
      if (++lines > MAX_JOINED_LINES) return;
      open = true;
    }
  }
  for (let at = start; at < pieces.length; at++) if (pieces[at] === BREAK) pieces[at] = SPACE;
}
