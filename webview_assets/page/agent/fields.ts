// Readies fields for trusted typing, sets those that take none, and reads back what they hold.
import { describeElement, editorText, optionsOf, shownValue } from "./describe";
import { Failure } from "./failure";
import { scrolls } from "./outline";
import { isEditor, isField, isToggle } from "./roles";
import { isSecret } from "./secrets";
import { isRendered } from "./sight";
import { shorten, squeeze } from "./text";
import { focused, holds, lineage, shadowOf } from "./tree";

const MAX_LISTED_OPTIONS = 60;
const MAX_QUOTED_CHARS = 200;
const COMPARED_END_CHARS = 200;
const PICKERS: Record<string, string> = {
  date: "2027-01-31",
  time: "23:59",
  "datetime-local": "2027-01-31T23:59",
  month: "2027-01",
  week: "2027-W05",
  color: "#ff8800",
  range: "a number in its range",
};
const UNTYPED = /^(button|submit|reset|image|checkbox|radio|file|hidden)$/;

/** Agents name a field by its label, wrapper or custom element too. */
export function controlIn(element: Element, selector: string): Element {
  if (element.matches(selector)) return element;
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  const inside = [element, shadowOf(element)].flatMap((each) => [
    ...(each?.querySelectorAll(selector) ?? []),
  ]);
  const usable = inside.length > 1 ? inside.filter(isRendered) : inside;
  return usable.length === 1 ? (usable[0] as Element) : element;
}

export function textFieldIn(named: Element): HTMLElement {
  const element =
    lineage(named).find(isEditor) ?? controlIn(named, "input, textarea, select, [contenteditable]");
  if (!isEditor(element) && !(isField(element) && !UNTYPED.test(element.type))) {
    throw new Failure("not_a_field", describeElement(named));
  }
  return element as HTMLElement;
}

export function takeFocus(element: Element): void {
  const holder = lineage(element).find(
    (each) => (each as HTMLElement).tabIndex >= 0 || each.hasAttribute("tabindex") || isEditor(each),
  );
  if (!holds(element, focused())) (element as HTMLElement).focus();
  if (!holds(element, focused())) (holder as HTMLElement | undefined)?.focus();
  const active = focused();
  if (element === document.body && !holder) (active as HTMLElement | null)?.blur();
  else if (!holds(element, active) && active !== holder)
    throw new Failure("no_focus", describeElement(element));
}

function announceChange(field: Element): void {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

export function contentOf(field: Element): string {
  return isField(field) ? field.value : editorText(field as HTMLElement);
}

/** Returns how the text gets in: typed into a `field` or an `editor`, or already `set`. */
export function readyForText(
  field: HTMLElement,
  text: string,
  replace: boolean,
  byKeys: boolean,
): "field" | "editor" | "set" {
  if (field instanceof HTMLSelectElement) {
    choose(field, [text]);
    return "set";
  }
  if (field.matches("[readonly]")) throw new Failure("readonly", describeElement(field));
  const hadFocus = focused() === field;
  takeFocus(field);
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) {
    if (!replace && !(hadFocus && byKeys))
      getSelection()?.collapse(lastLeaf(field), lastLeaf(field).nodeValue?.length ?? 0);
    return "editor";
  }
  const example = PICKERS[field.type];
  if (example && !byKeys) {
    const trial = field.cloneNode() as HTMLInputElement;
    trial.value = text.trim();
    const taken =
      field.type === "range"
        ? !Number.isNaN(Number.parseFloat(text))
        : field.type === "color"
          ? CSS.supports("color", text)
          : trial.value || !text;
    if (!taken) throw new Failure("bad_format", `${field.type}: ${example}`);
    field.value = trial.value; // from this world the write passes by a framework's setter, so it notices the change
    announceChange(field);
    return "set";
  }
  if (replace) field.select();
  else if (field.selectionStart === null) getSelection()?.modify("move", "forward", "documentboundary");
  else if (!(hadFocus && byKeys && field.selectionStart !== field.selectionEnd))
    field.setSelectionRange(field.value.length, field.value.length);
  return "field";
}

function lastLeaf(node: Node): Node {
  return node.lastChild && node.lastChild.nodeName !== "BR" ? lastLeaf(node.lastChild) : node;
}

/** Enter would send a chat message, so line breaks go in as editors take a paste. Says whether this one did. */
export function offerPaste(text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const paste = new ClipboardEvent("paste", {
    clipboardData,
    bubbles: true,
    cancelable: true,
    composed: true,
  });
  return focused()?.dispatchEvent(paste) === false;
}

export function choose(named: Element, wanted: string[]): string {
  const select = controlIn(named, "select");
  if (!(select instanceof HTMLSelectElement)) throw new Failure("not_a_select", describeElement(named));
  if (wanted.length !== 1 && !select.multiple) throw new Failure("one_option");
  const options = [...select.options];
  const chosen = wanted.map((text) => {
    const option =
      // Labels first, since they are what the agent is shown.
      options.find((each) => each.label === text) ??
      options.find((each) => each.value === text) ??
      options.find((each) => squeeze(each.label).toLowerCase() === squeeze(text).toLowerCase());
    if (!option) throw new Failure("no_option", optionsOf(select, MAX_LISTED_OPTIONS));
    if (option.matches(":disabled")) throw new Failure("disabled", option.label);
    return option;
  });
  select.focus();
  for (const option of options) option.selected = chosen.includes(option);
  const shown = shownValue(select);
  announceChange(select);
  return shown;
}

export function isChecked(named: Element): boolean {
  const element = controlIn(named, "[type=checkbox], [type=radio], [aria-checked], [aria-pressed]");
  if (isToggle(element)) return element.checked;
  const state = element.ariaChecked ?? element.ariaPressed;
  if (state === null) throw new Failure("not_checkable", describeElement(named));
  return state === "true";
}

export interface ReadBack {
  /** `unchanged`: the page refused the input. */
  outcome: "same" | "differs" | "unchanged" | "gone";
  shown: string;
}

export function readBack(filled: Element, expected: string, before: string, entered = expected): ReadBack {
  // A page that redraws itself on input puts a new field in the old one's place.
  const field = filled.isConnected ? filled : document.getElementById(filled.id);
  if (field?.localName !== filled.localName) return { outcome: "gone", shown: "" };
  const now = field instanceof HTMLSelectElement ? shownValue(field) : contentOf(field);
  const tidy = (text: string) => (isField(field) ? text.replaceAll("\r\n", "\n") : squeeze(text));
  isSecret(field);
  // An editor that scrolls may draw only the lines near its caret.
  const drawnInPart = !isField(field) && now !== before && lineage(field).some((each) => scrolls(each));
  const endsAlike =
    drawnInPart && tidy(entered) !== "" && tidy(now).endsWith(tidy(entered).slice(-COMPARED_END_CHARS));
  if (tidy(now) === tidy(expected) || endsAlike) return { outcome: "same", shown: "" };
  return {
    outcome: now === before ? "unchanged" : "differs",
    shown: JSON.stringify(shorten(shownValue(field), MAX_QUOTED_CHARS)),
  };
}
