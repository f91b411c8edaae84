// Turns an outline into the text that the model reads.
import { describe } from "./describe";
import { outlineOf } from "./outline";
import type { Piece } from "./pieces";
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

export function textOf(elements: Element[]): string {
  return elements.map((element) => toText(outlineOf(element))).join("\n");
}
