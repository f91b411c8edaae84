// Turns an outline into the text that the model reads.
import { describe } from "./describe";
import { matching, type Target } from "./locate";
import { clearForOpening, roughLength } from "./opening";
import { outlineOf } from "./outline";
import type { Piece } from "./pieces";
import { isSeen } from "./sight";
import { defuse } from "./text";

/** A line that starts with this stands for a frame, which the daemon reads and puts in its place. */
const FRAME_MARK = "\0";

function toText(pieces: Piece[]): string {
  const lines: string[] = [];
  let line = "";
  let run = ""; // page text since the last control, defused as a whole since a fake ref can span elements
  let markup = "";
  let spaced = true;
  const add = (text: string) => {
    if (markup) line += defuse(run) + markup;
    run = markup ? text : run + text;
    markup = "";
  };
  const endLine = () => {
    const whole = (line + defuse(run)).trimEnd();
    if (whole) lines.push(whole);
    line = run = "";
    spaced = true;
  };
  for (const piece of pieces) {
    if (piece.kind === "break") {
      if (line || run) markup = "";
      endLine();
    } else if (piece.kind === "frame") {
      lines.push(FRAME_MARK + (piece.id ?? ""));
    } else if (piece.kind === "control") {
      add(spaced ? "" : " ");
      line += `${defuse(run)}${describe(piece)} `;
      run = "";
      spaced = true;
    } else if (piece.kind === "markup") {
      if (piece.text.endsWith("\n")) lines.push(piece.text.trimEnd());
      else if (piece.text === " | ") add(spaced ? "| " : " | ");
      else if (piece.text !== " ") markup = (spaced ? "" : " ") + piece.text;
      else if (!spaced) run += " ";
      spaced = true;
    } else {
      let text = piece.verbatim ? piece.text : piece.text.replace(/\s+/g, " ");
      if (spaced && !piece.verbatim && text[0] === " ") text = text.slice(1);
      if (!text) continue;
      if (!run && !markup && /^[.,;:!?)]/.test(piece.text)) line = line.trimEnd();
      add(text);
      spaced = text.endsWith(" ") || text.endsWith("\n");
    }
  }
  endLine();
  return lines.join("\n");
}

export interface Reading {
  title: string;
  text: string;
  matches: number;
  /** Of an opening: roughly how many characters follow it. */
  unread?: number;
}

export function readMatches({ target }: { target: Target }): Reading {
  const chosen = matching(target).filter(isSeen);
  // A match inside the one before it is part of that one's text already.
  const outermost: Element[] = [];
  for (const each of chosen) if (!outermost.at(-1)?.contains(each)) outermost.push(each);
  const text = outermost.map((each) => toText(outlineOf(each))).join("\n");
  return { title: document.title, text, matches: chosen.length };
}

/** A long page's first `opening` characters are answered early, and the rest is read while the model thinks. */
export function readPage({ opening }: { opening?: number }, answerEarly: (part: Reading) => void): Reading {
  const reading = (pieces: Piece[]) => ({ title: document.title, text: toText(pieces), matches: 1 });
  const root = document.documentElement;
  if (!root) return reading([]);
  if (!opening) return reading(outlineOf(root));
  const take = (pieces: Piece[]) => {
    const unread = roughLength() - opening;
    if (unread > opening && clearForOpening()) answerEarly({ ...reading(pieces), unread });
  };
  return reading(outlineOf(root, { chars: opening, take }));
}
