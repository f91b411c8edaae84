// browser_find: the best matches in this document, each as a line with a ref.
import { describe, describeElement, nameOf, shownValue } from "./describe";
import { unseenName } from "./labels";
import { isShown, matching, type Target } from "./locate";
import { outlineOf, seenText } from "./outline";
import type { Piece } from "./pieces";
import { refFor, rowOf } from "./refs";
import { declaredRole, isField } from "./roles";
import { isSeen } from "./sight";
import { defuse, shorten, squeeze } from "./text";
import { holds, lineage } from "./tree";

const CONTEXT_CHARS = 60;
const MAX_NAME_CHARS = 160;
const MAX_LINK_CHARS = 120;

type TextPiece = Extract<Piece, { kind: "text" }>;

interface Match {
  /** Lower is better: a whole name or line beats part of one, and a control beats text. */
  rank: number;
  element: Element;
  line(): string;
}

export interface Found {
  total: number;
  hidden: number;
  best: [rank: number, line: string][];
}

function surroundings(element: Element): string {
  const href = element.getAttribute("href");
  const row = rowOf(element);
  const rowText = row && seenText(row);
  const link = href && href !== "#" ? ` -> ${shorten(squeeze(href), MAX_LINK_CHARS)}` : "";
  return defuse(
    link + (rowText && rowText !== seenText(element) ? ` in "${shorten(rowText, 2 * CONTEXT_CHARS)}"` : ""),
  );
}

function matchInLine(run: TextPiece[], query: string): Match | undefined {
  let line = "";
  const ends = run.map((piece) => {
    const text = piece.text.replace(/\s+/g, " ");
    line += line.endsWith(" ") || !line ? text.trimStart() : text;
    return line.length;
  });
  const start = line.toLowerCase().indexOf(query);
  if (start < 0) return undefined;
  const pieceAt = (offset: number) => run[ends.findIndex((end) => end > offset)]?.element ?? null;
  const [first, last] = [pieceAt(start), pieceAt(start + query.length - 1)];
  const element = lineage(first).find((each) => holds(each, last));
  if (!element) return undefined;
  const from = Math.max(0, start - CONTEXT_CHARS);
  const excerpt = (from ? "…" : "") + shorten(line.slice(from).trim(), query.length + 2 * CONTEXT_CHARS);
  return {
    rank: line.trim().length === query.length ? 1 : 3,
    element,
    line: () => `[${refFor(element)}] ${element.localName} "${defuse(excerpt)}"`,
  };
}

function matchesOf(written: string): Match[] {
  const query = squeeze(written).toLowerCase();
  const matches: Match[] = [];
  let run: TextPiece[] = [];
  let controlsInRun = 0;
  for (const piece of [...outlineOf(document.documentElement), { kind: "break" } as const]) {
    if (piece.kind === "text") run.push(piece);
    else if (piece.kind === "markup" && run.length) run.push({ ...(run.at(-1) as TextPiece), text: " " });
    else if (piece.kind === "control") {
      const { element, text } = piece;
      const names = [
        nameOf(piece),
        unseenName(element),
        isField(element) || piece.role === "editor" ? squeeze(shownValue(element)) : "",
      ];
      const found = names.map((name) => name.toLowerCase()).filter((name) => name.includes(query));
      const line = () => shorten(describe(piece, MAX_NAME_CHARS), 3 * MAX_NAME_CHARS) + surroundings(element);
      if (found.length) matches.push({ rank: found.includes(query) ? 0 : 2, element, line });
      // A sentence goes on through its links.
      run.push({ kind: "text", text: found.length ? "…" : text, element, verbatim: false });
      controlsInRun++;
    } else if (piece.kind === "break") {
      const match = run.length > controlsInRun || controlsInRun > 1 ? matchInLine(run, query) : undefined;
      if (match) matches.push(match);
      [run, controlsInRun] = [[], 0];
    }
  }
  return matches;
}

export function find({ target, query, limit }: { target?: Target; query?: string; limit: number }): Found {
  const selected = target === undefined ? [] : matching(target);
  const shown = selected.filter((element) => (declaredRole(element) ? isShown(element) : isSeen(element)));
  let matches: Match[];
  if (query === undefined) {
    matches = shown.map((element) => ({
      rank: 0,
      element,
      line: () => describeElement(element) + surroundings(element),
    }));
  } else {
    const within = new Set(shown);
    matches = matchesOf(query).filter(
      (match) => target === undefined || lineage(match.element).some((each) => within.has(each)),
    );
  }
  const best = matches.toSorted((one, other) => one.rank - other.rank).slice(0, limit);
  return {
    total: matches.length,
    hidden: selected.length - shown.length,
    best: best.map((match) => [match.rank, match.line()]),
  };
}
