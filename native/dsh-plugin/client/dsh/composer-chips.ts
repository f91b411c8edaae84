// Chips in DSH's composer, which become text when sent, and that text's look in the sent message.
import { type Context, service } from "../../shared/cordis";
import type { Dispose } from "../../shared/store";

const SOURCE = "shell-bridge";
const CHIP = `[data-composer-chip="${SOURCE}"]`;

export const CHIP_SERVICES = ["slots", "sessions", "conversation", "inputTriggers", "uiConversation"];
export const SENT_SLOT = { name: "conversation.user.text.node", key: SOURCE };
export const ABOVE_COMPOSER = "conversation.input.dock";

export interface Found<T> {
  start: number;
  end: number;
  data: T;
}

interface Occurrence {
  source: string;
  ref: string;
  offset: number;
  length: number;
}

interface Span {
  start: number;
  end: number;
  draftRev: number;
}

interface Input {
  state: { getSnapshot(): { draft: string; draftRev: number; occurrences: Occurrence[] } };
  insertReference(
    chip: { source: string; ref: string; label: string; clipboardText: string },
    at: Span,
  ): boolean;
  insertText(text: string, at: Span): boolean;
  focus(): void;
}

/** A chip's `ref` is the very text that the model gets, so it survives a reload with the draft. */
export function registerChips(ctx: Context): Dispose {
  return service<{ registerSource(source: object): Dispose }>(
    ctx,
    "inputTriggers",
    "registerSource",
  ).registerSource({
    trigger: "@",
    name: SOURCE,
    candidates: async () => [],
    onPick: () => undefined,
    codec: { clipboardText: (ref: string) => ref, serialize: async (ref: string) => ref },
  });
}

export function registerSent<T>(
  ctx: Context,
  find: (text: string, from: number) => Found<T> | undefined,
): Dispose {
  const { userText } = service<{ userText: { register(rule: object): Dispose } }>(
    ctx,
    "uiConversation",
    "userText",
  );
  const match = (text: string, from: number) => {
    const found = find(text, from);
    return found && { id: SOURCE, ...found };
  };
  // Before DSH's own rules, which would claim the spaces and mentions inside.
  return userText.register({ id: SOURCE, order: -100, match });
}

/** Our chips in one session's draft. Changes return false while the composer is busy sending. */
export class Chips {
  private readonly input: Input;

  constructor(ctx: Context, session: string) {
    const scope = service<{ scope(id: string): unknown }>(ctx, "sessions", "scope").scope(session);
    this.input = service<{ input: { for(scope: unknown): Input } }>(ctx, "conversation", "input").input.for(
      scope,
    );
  }

  get texts(): string[] {
    return this.ours.map(({ ref }) => ref);
  }

  /** Replaces the chip at `index` of `texts`, or for -1 puts a new one before the draft. */
  put(index: number, text: string, label: string): boolean {
    return this.input.insertReference(
      { source: SOURCE, ref: text, label, clipboardText: text },
      this.spanOf(index),
    );
  }

  remove(index: number): boolean {
    const chip = this.ours[index];
    if (!chip) return false;
    const span = this.spanOf(index);
    const spaced = this.input.state.getSnapshot().draft[chip.offset + chip.length] === " ";
    return this.input.insertText("", { ...span, end: span.end + Number(spaced) });
  }

  /** Gives the composer the keyboard, at the end of the draft. */
  focus(): void {
    const { draft, draftRev, occurrences } = this.input.state.getSnapshot();
    const end = spanOffset(draft.length, occurrences);
    this.input.insertText("", { start: end, end, draftRev });
    this.input.focus();
  }

  private get ours(): Occurrence[] {
    return this.input.state.getSnapshot().occurrences.filter(({ source }) => source === SOURCE);
  }

  private spanOf(index: number): Span {
    const { occurrences, draftRev } = this.input.state.getSnapshot();
    const chip = this.ours[index];
    if (!chip) return { start: 0, end: 0, draftRev };
    const start = spanOffset(chip.offset, occurrences);
    return { start, end: start + 1, draftRev };
  }
}

/** Offsets count each chip's whole text, but a span counts a chip as one character. */
function spanOffset(offset: number, chips: Occurrence[]): number {
  return chips.filter((chip) => chip.offset < offset).reduce((sum, { length }) => sum - length + 1, offset);
}

export function chipAt(
  target: EventTarget | null,
): { element: Element; session: string; index: number } | undefined {
  const element = target instanceof Element && target.closest(CHIP);
  if (!element) return undefined;
  const session = element.closest("[data-conversation-session]")?.getAttribute("data-conversation-session");
  const all = [...(element.closest("[data-composer-input]")?.querySelectorAll(CHIP) ?? [])];
  return session ? { element, session, index: all.indexOf(element) } : undefined;
}
