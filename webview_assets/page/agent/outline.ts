// Reads what a person sees into lines of text and controls.
import { frameIds } from "./hints";
import { labelsOf, unseenName } from "./labels";
import { BREAK, CELL, joinFewLines, type Piece, plainText, SPACE } from "./pieces";
import { apparentRole, declaredRole, isField, isList, isToggle } from "./roles";
import { isConcealed, isRendered, Legibility } from "./sight";
import { squeeze } from "./text";
import { type Root, shadowOf, styleOf } from "./tree";

const UNSHOWN_TAGS = new Set(
  "script style noscript template head title desc defs symbol metadata".split(" "),
);
const TEXT_RUN_TAGS = new Set("a span b i em strong code small label".split(" "));
const MAX_CLICKABLE_CHARS = 300;
const MAX_CLICKABLE_CONTROLS = 6;
const NATIVE_CONTROLS = "a[href], button, input, select, textarea, [role], [tabindex]";
const CLOSING_PUNCTUATION = /^[.,;:!?)](\s|$)/;
const SCROLL_SLACK_PX = 4;
const { ELEMENT_NODE, TEXT_NODE } = Node;

interface Context {
  cursor: string;
  /** The parent's, or null if that is a run of text. */
  overflow: string | null;
  /** The parent sets its children side by side. */
  inRow: boolean;
  /** In a link or button, a listener or cursor makes no further control. */
  inControl: boolean;
  /** In a label, whose text is told as its control's name. */
  muted: boolean;
  /** The parent listens on behalf of its children. */
  delegated?: boolean;
}

/** Asks for the first pieces as soon as nothing further on can change their first `chars` characters. */
export interface Opening {
  chars: number;
  take(pieces: Piece[]): void;
}

class Reader {
  readonly pieces: Piece[] = [];
  readonly modals: Piece[] = [];
  readonly shadowRoots: ShadowRoot[] = [];
  private readonly legibility = new Legibility();
  private readonly nextNumbers = new Map<Element, number>();
  private controls = 0;
  private openCells = 0;
  /** Characters still wanted for the opening. */
  private room: number;

  constructor(
    private readonly textOnly: boolean,
    private readonly opening?: Opening,
  ) {
    // An element that is still open can turn out to be a control, but only while its text is short.
    this.room = opening ? opening.chars + 2 * MAX_CLICKABLE_CHARS : Infinity;
  }

  visit(element: Element, outer: Context): void {
    const tag = element.localName;
    if (UNSHOWN_TAGS.has(tag)) return;
    const style = styleOf(element);
    const display = style.display;
    if (display === "none") return;
    if (tag === "br") return void this.pieces.push(BREAK);
    const overflow = display === "inline" && TEXT_RUN_TAGS.has(tag) ? null : style.overflowY;
    if (isConcealed(element, style, overflow) && !isStyledOver(element)) return;

    const cell = display === "table-cell";
    const block =
      !cell && !display.startsWith("inline") && display !== "contents" && !display.startsWith("ruby");
    const edge =
      block && !outer.inRow ? BREAK : display === "inline" || display === "contents" ? undefined : SPACE;
    if (this.room < 0 && edge === BREAK && !outer.inControl && !this.openCells) this.offerOpening();
    const start = this.pieces.length;
    if (edge) this.pieces.push(cell && element.previousElementSibling ? CELL : edge);
    if (block && !this.textOnly) this.introduce(element, tag, style);
    // Or else two to the 32nd would read as 232.
    if (
      tag === "sup" &&
      /^[-+−]?\w+$/.test(element.textContent) &&
      !element.firstElementChild &&
      this.legibility.of(element, style)
    )
      this.addText("^", element);
    const inRow =
      (display.endsWith("flex") && style.flexDirection.startsWith("row")) ||
      (display === "contents" && outer.inRow);
    const inner = { cursor: style.cursor, overflow, inRow, inControl: outer.inControl, muted: outer.muted };
    if (cell) this.openCells++;
    this.read(element, tag, style, inner, outer);
    if (cell) {
      this.openCells--;
      joinFewLines(this.pieces, start + 1);
    }
    if (edge) this.pieces.push(edge);
    // A modal dialog is all that can be used, so it is told first.
    if (
      block &&
      !this.textOnly &&
      (element.ariaModal === "true" || (tag === "dialog" && element.matches(":modal")))
    ) {
      for (const piece of this.pieces.splice(start)) this.modals.push(piece);
      this.modals.push(BREAK, { kind: "markup", text: "(end of dialog)\n" });
    }
  }

  private offerOpening(): void {
    this.room = Infinity;
    this.opening?.take(this.pieces);
  }

  private introduce(element: Element, tag: string, style: CSSStyleDeclaration): void {
    const markup = /^h[1-6]$/.test(tag)
      ? `${"#".repeat(Number(tag[1]))} `
      : tag === "li"
        ? this.markerOf(element as HTMLLIElement, style)
        : tag === "dialog" || element.role?.endsWith("dialog")
          ? "(dialog)\n"
          : undefined;
    if (markup) this.pieces.push({ kind: "markup", text: markup });
  }

  private markerOf(item: HTMLLIElement, style: CSSStyleDeclaration): string {
    const list = item.parentElement;
    if (
      !(list instanceof HTMLOListElement) ||
      style.display !== "list-item" ||
      !style.listStyleType.startsWith("decimal")
    )
      return "* ";
    const first = list.reversed && !list.hasAttribute("start") ? list.childElementCount : list.start;
    const number = item.hasAttribute("value") ? item.value : (this.nextNumbers.get(list) ?? first);
    this.nextNumbers.set(list, number + (list.reversed ? -1 : 1));
    return `${number}. `;
  }

  private read(
    element: Element,
    tag: string,
    style: CSSStyleDeclaration,
    inner: Context,
    outer: Context,
  ): void {
    const labelled = tag === "label" ? (element as HTMLLabelElement).control : null;
    if (tag === "img" && isVisible(style) && !apparentRole(element, inner.cursor, outer.cursor)) {
      const alt = unseenName(element);
      if (alt) this.addText(outer.inControl ? ` ${alt} ` : ` image "${alt}" `, element);
    } else if (this.textOnly) {
      if (!isField(element)) this.readContents(element, tag, style, inner);
    } else if (tag === "iframe" || tag === "frame" || frameIds.has(element)) {
      if (isVisible(style) && element.clientWidth > 1)
        this.pieces.push(BREAK, { kind: "frame", element, id: frameIds.get(element) }, BREAK);
    } else if (labelled && isField(labelled)) {
      const replaced = !isRendered(labelled) && (isToggle(labelled) || labelled.type === "file");
      if (replaced && isVisible(style)) this.addControl(labelled, labelled.type, "");
      inner.muted ||=
        replaced || (isRendered(labelled) && (isStyledOver(labelled) || !isConcealed(labelled)));
      inner.inControl = true;
      this.readContents(element, tag, style, inner);
    } else this.readByRole(element, tag, style, inner, outer);
  }

  private readByRole(
    element: Element,
    tag: string,
    style: CSSStyleDeclaration,
    inner: Context,
    outer: Context,
  ): void {
    const declared = declaredRole(element, tag);
    if (declared && (isField(element) || declared === "editor" || (declared === tag && tag !== "button"))) {
      if (isVisible(style)) this.addControl(element, declared, "");
      return;
    }
    let role = declared;
    if (!declared && tag !== "body" && tag !== "html") {
      if (inner.overflow && scrolls(element, inner.overflow)) this.addControl(element, "pane", "", true);
      else if (!outer.inControl) {
        const apparent = apparentRole(element, inner.cursor, outer.cursor);
        if (apparent && isList(element)) inner.delegated = true;
        else
          role =
            apparent ??
            (outer.delegated && !element.querySelector(NATIVE_CONTROLS) ? "clickable" : undefined);
      }
    }
    if (role && isVisible(style)) this.readControl(element, tag, style, inner, role, declared !== undefined);
    else this.readContents(element, tag, style, inner);
  }

  private readControl(
    element: Element,
    tag: string,
    style: CSSStyleDeclaration,
    inner: Context,
    role: string,
    declared: boolean,
  ): void {
    const [start, controlsBefore] = [this.pieces.length, this.controls];
    this.readContents(element, tag, style, { ...inner, inControl: declared, muted: false });
    const nested = this.controls - controlsBefore;
    if (!declared && nested > MAX_CLICKABLE_CONTROLS) return; // it listens on behalf of what is in it
    if (!nested && element.firstChild && !plainText(this.pieces.slice(start))) this.readGenerated(element);
    const contents = this.pieces.slice(start);
    const text = plainText(contents);
    if (!declared && (nested === 1 ? contents.some(isTextField) : namesAnother(element))) return;
    if (nested === 0 && (declared || text.length <= MAX_CLICKABLE_CHARS)) {
      this.pieces.length = start;
      // A picture has no size until it has loaded.
      if (text || hasArea(element) || tag === "img" || style.content.startsWith("url("))
        this.addControl(element, role, text);
    } else if (declared || (text && text.length <= MAX_CLICKABLE_CHARS)) {
      this.controls++;
      while (this.pieces[start] === BREAK) this.pieces.splice(start, 1);
      this.pieces.splice(start, 0, { kind: "control", element, role, text: "", container: true });
    }
  }

  private addText(text: string, element: Element, verbatim = false): void {
    this.pieces.push({ kind: "text", text, element, verbatim });
    if (this.room < Infinity) this.room -= squeeze(text).length;
  }

  private addControl(element: Element, role: string, text: string, container = false): void {
    this.controls++;
    this.pieces.push({ kind: "control", element, role, text, container });
  }

  private readContents(element: Element, tag: string, style: CSSStyleDeclaration, inner: Context): void {
    if (tag === "details" && !(element as HTMLDetailsElement).open) {
      const summary = element.querySelector(":scope > summary");
      if (summary) this.visit(summary, inner);
      return;
    }
    if (inner.overflow && style.contentVisibility === "hidden") return;
    const shadow = shadowOf(element);
    if (shadow) this.shadowRoots.push(shadow);
    const slotted = tag === "slot" ? (element as HTMLSlotElement).assignedNodes() : undefined;
    const parent = shadow ?? element;
    if (slotted?.length || parent.firstElementChild) {
      let legible: boolean | undefined;
      let child: Node | null | undefined = slotted?.[0] ?? parent.firstChild;
      for (let at = 1; child; child = slotted?.length ? slotted[at++] : child.nextSibling) {
        const type = child.nodeType;
        if (type === ELEMENT_NODE) this.visit(child as Element, inner);
        else if (type === TEXT_NODE && !inner.muted)
          legible = this.readText((child as Text).data, element, style, legible);
      }
    } else if (!inner.muted) {
      // Most elements hold text alone, which is quicker to take whole than by its nodes.
      const text = parent.textContent;
      if (text) this.readText(text, element, style);
      else if (!parent.firstChild) this.readGenerated(element);
    }
  }

  /** Returns whether the element's text is legible, once that is known. */
  private readText(text: string, element: Element, style: CSSStyleDeclaration, legible?: boolean) {
    const blank = !/\S/.test(text);
    if (!blank) legible ??= this.legibility.of(element, style);
    if (blank || legible) {
      const verbatim = /\n|\s\s/.test(text) && style.whiteSpaceCollapse !== "collapse";
      if (this.pieces.at(-1) === SPACE && CLOSING_PUNCTUATION.test(text)) this.pieces.pop();
      this.addText(text, element, verbatim);
    }
    return legible;
  }

  /** An empty element, or a control with an icon in it, may get all its words from CSS. */
  private readGenerated(element: Element): void {
    for (const pseudo of ["::before", "::after"]) {
      const style = getComputedStyle(element, pseudo);
      const text = /^"(.*[\p{L}\p{N}].*)"$/u.exec(style.content)?.[1];
      if (
        text &&
        style.display !== "none" &&
        Number(style.opacity) > 0 &&
        this.legibility.of(element, style)
      ) {
        this.addText(text, element);
      }
    }
  }
}

const isVisible = (style: CSSStyleDeclaration) => style.visibility === "visible";

/** A native control that is made invisible so that a label or sibling can be drawn in its place. */
function isStyledOver(element: Element): boolean {
  if (!isField(element) || !/^(checkbox|radio|file|range|select-one)$/.test(element.type)) return false;
  return labelsOf(element).some(isRendered) || hasArea(element, 8);
}

/** A click on the frame around a field, or on a control's caption, only leads to that control. */
function isTextField(piece: Piece): boolean {
  return piece.kind === "control" && /^(editor|textbox|combobox|range)$/.test(piece.role);
}

function namesAnother(element: Element): boolean {
  const root = element.getRootNode() as Root;
  return (
    element.matches("label[id]") &&
    root.querySelector(`[aria-labelledby~="${CSS.escape(element.id)}"]`) !== null
  );
}

function hasArea(element: Element, pixels = 0): boolean {
  const box = element.getBoundingClientRect();
  return (
    (box.width > pixels && box.height > pixels) ||
    (!pixels && [...element.children].some((child) => hasArea(child)))
  );
}

export function scrolls(element: Element, overflow = styleOf(element).overflowY): boolean {
  return (
    (overflow === "auto" || overflow === "scroll") &&
    element.scrollHeight > element.clientHeight + SCROLL_SLACK_PX
  );
}

const TOP: Context = { cursor: "auto", overflow: null, inRow: false, inControl: false, muted: false };

/** Those met in the last reading of the whole page. */
export let knownShadowRoots: ShadowRoot[] = [];

export function outlineOf(element: Element, opening?: Opening): Piece[] {
  const reader = new Reader(false, opening);
  reader.visit(element, TOP);
  if (element === document.documentElement) knownShadowRoots = reader.shadowRoots;
  return reader.modals.concat(reader.pieces);
}

export function seenText(element: Element): string {
  const reader = new Reader(true);
  reader.visit(element, { ...TOP, inControl: true });
  return plainText(reader.pieces);
}
