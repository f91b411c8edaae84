// Puts a control into words: `[e12] checkbox "Remember me" checked`.
import { clueTo } from "./clues";
import { labelsOf, unseenName } from "./labels";
import { seenText } from "./outline";
import type { Control } from "./pieces";
import { refFor } from "./refs";
import { declaredRole, isDisabled, isField, isToggle } from "./roles";
import { isSecret, MASK } from "./secrets";
import { defuse, shorten, squeeze } from "./text";
import { styleOf } from "./tree";

const MAX_LISTED_OPTIONS = 10;
const MAX_EXCERPT_CHARS = 160;
const SYMBOL_CHARS = 2;
const ARIA_STATES = [
  ["aria-checked", { true: "checked", mixed: "mixed" }],
  ["aria-pressed", { true: "pressed" }],
  ["aria-selected", { true: "selected" }],
  ["aria-expanded", { true: "expanded", false: "collapsed" }],
  ["aria-invalid", { true: "invalid" }],
  ["aria-disabled", { true: "disabled" }],
] as [string, Record<string, string>][];

// biome-ignore lint/performance/useDomNodeTextContent: its line breaks, and what it leaves out, are the point
const laidOutText = (element: Element) => (element as HTMLElement).innerText ?? element.textContent;

export function nameOf({ element, text, container, role }: Control): string {
  if (element instanceof HTMLInputElement && role === "button") {
    return element.value || unseenName(element) || element.type;
  }
  if (isField(element)) return squeeze(labelsOf(element).map(seenText).join(" ")) || unseenName(element);
  if (text.length > SYMBOL_CHARS) {
    // "Add oolong" says which of several "Add" buttons this is.
    const fuller = element.hasAttribute("aria-label") ? unseenName(element) : "";
    return fuller.toLowerCase().includes(text.toLowerCase()) ? fuller : text;
  }
  // Text for screen readers is all the name that many icon buttons have.
  const unseen =
    unseenName(element) ||
    (container || role === "editor" || !declaredRole(element)
      ? ""
      : shorten(squeeze(laidOutText(element)), 40));
  if (!text || !unseen || unseen === text) return text || unseen;
  return unseen.includes(text) ? unseen : `${text} (${unseen})`;
}

export function editorText(editor: HTMLElement): string {
  // innerText doubles the break between paragraphs, which an editor counts as one.
  const blocks = [...editor.childNodes];
  const inLines =
    blocks.length > 0 &&
    blocks.every((each) => each instanceof HTMLElement && /^(P|DIV|H\d)$/.test(each.tagName));
  const lines = inLines ? (blocks as HTMLElement[]) : [editor];
  return lines
    .map((line) => laidOutText(line).replace(/\n$/, ""))
    .join("\n")
    .replaceAll("\u00a0", " ");
}

export function shownValue(element: Element): string {
  if (element instanceof HTMLSelectElement)
    return [...element.selectedOptions].map((each) => each.label).join(", ");
  if (element instanceof HTMLInputElement && element.files)
    return [...element.files].map((each) => each.name).join(", ");
  if (isField(element)) return isSecret(element) && element.value ? MASK : element.value;
  if ((element as HTMLElement).isContentEditable) return editorText(element as HTMLElement);
  return element.ariaValueText ?? element.ariaValueNow ?? "";
}

export function optionsOf(select: HTMLSelectElement, most = MAX_LISTED_OPTIONS): string {
  const labels = [...select.options].filter((each) => !each.hidden).map((each) => each.label);
  return (
    labels.slice(0, most).join(" | ") + (labels.length > most ? ` | and ${labels.length - most} more` : "")
  );
}

export function roomToScroll(pane: Element): string {
  const below = pane.scrollHeight - pane.clientHeight - Math.abs(pane.scrollTop) > 1;
  const above = Math.abs(pane.scrollTop) > 1;
  const [up, down] = styleOf(pane).flexDirection === "column-reverse" ? [below, above] : [above, below];
  return up && down
    ? "more above and below"
    : down
      ? "more below"
      : up
        ? "at the end, more above"
        : "all in view";
}

function statesOf(element: Element, role: string): string[] {
  if (role === "pane") return [`(${roomToScroll(element)})`];
  const states = ARIA_STATES.flatMap(
    ([attribute, words]) => words[element.getAttribute(attribute) ?? ""] ?? [],
  );
  if (role === "link") return states;
  const value = role === "button" || isToggle(element) ? "" : shownValue(element);
  if (value) states.unshift(`= ${JSON.stringify(value)}`);
  if (isToggle(element) && (element.checked || element.indeterminate))
    states.push(element.indeterminate ? "mixed" : "checked");
  if (element.localName === "summary")
    states.push(element.parentElement?.hasAttribute("open") ? "expanded" : "collapsed");
  if (isDisabled(element)) states.push("disabled");
  if (isField(element)) {
    if (element.required && !value && !isToggle(element)) states.push("required");
    if (element.matches("[readonly]")) states.push("readonly");
    if (element.matches(":user-invalid"))
      states.push(`invalid: ${isSecret(element) && element.value ? MASK : element.validationMessage}`);
    if (element instanceof HTMLSelectElement)
      states.push(`(${element.multiple ? "any of " : ""}${optionsOf(element)})`);
    else if (element instanceof HTMLInputElement && role === "range")
      states.push(`(${element.min || 0} to ${element.max || 100})`);
  }
  return [...new Set(states)];
}

export function describe(control: Control, maxNameChars = Number.POSITIVE_INFINITY): string {
  const { element, role, container } = control;
  const name = shorten(nameOf(control), maxNameChars);
  const words = [
    role,
    name ? `"${name}"` : container && role !== "pane" ? "" : clueTo(element),
    ...statesOf(element, role),
  ];
  return `[${refFor(element, role === "pane")}] ${defuse(words.filter(Boolean).join(" "))}`;
}

/** For any element, control or not, in one short line. */
export function describeElement(element: Element, role = declaredRole(element) ?? element.localName): string {
  const text = isField(element) || role === "editor" ? "" : seenText(element);
  return shorten(
    describe({ kind: "control", element, role, text, container: false }, MAX_EXCERPT_CHARS),
    3 * MAX_EXCERPT_CHARS,
  );
}
