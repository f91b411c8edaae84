// What kind of control an element is. Names follow WAI-ARIA, shortened where a model needs no more.
import { pointerListeners } from "./hints";

const INPUT_ROLES: Record<string, string> = {
  button: "button",
  submit: "button",
  reset: "button",
  image: "button",
  text: "textbox",
  search: "textbox",
  email: "textbox",
  url: "textbox",
  tel: "textbox",
};
const TAG_ROLES = new Map([
  ["button", "button"],
  ["summary", "button"],
  ["textarea", "textbox"],
  ["select", "select"],
  ["canvas", "canvas"],
  ["video", "video"],
  ["audio", "audio"],
]);
const WIDGET_ROLES = new Set(
  "button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem slider spinbutton combobox textbox searchbox".split(
    " ",
  ),
);
const HANDLER_ATTRIBUTE =
  /^on(click|dblclick|contextmenu|(mouse|pointer)(down|up|over|enter)|dragstart|drop)$/;
const MIN_LIST_ITEMS = 3;
const GRAB_CURSORS = new Set(["move", "grab", "all-scroll"]);

export type Field = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

export function isField(element: Element): element is Field {
  const tag = element.localName;
  return tag === "input" || tag === "textarea" || tag === "select";
}

export function isToggle(element: Element | null): element is HTMLInputElement {
  return element instanceof HTMLInputElement && (element.type === "checkbox" || element.type === "radio");
}

export function isEditor(element: Element): element is HTMLElement {
  const editable = (each: Element | null) => (each as HTMLElement | null)?.isContentEditable === true;
  const hosts = element.hasAttribute("contenteditable") || element === document.body;
  return hosts && editable(element) && (element === document.body || !editable(element.parentElement));
}

/** The role that its markup declares. */
export function declaredRole(element: Element, tag = element.localName): string | undefined {
  if (tag === "input") {
    const { type } = element as HTMLInputElement;
    return INPUT_ROLES[type] === "textbox" && element.role === "combobox"
      ? "combobox"
      : (INPUT_ROLES[type] ?? type);
  }
  if (element.hasAttributes() || tag === "body") {
    if (isEditor(element)) return "editor";
    const role = element.getAttribute("role");
    if (role && WIDGET_ROLES.has(role) && tag !== "select") return role;
    if (tag === "a" && element.hasAttribute("href")) return "link";
  }
  return TAG_ROLES.get(tag);
}

/** For an element with no role: the sign, if any, that it answers to the pointer. */
export function apparentRole(element: Element, cursor: string, parentCursor: string): string | undefined {
  const ownCursor = cursor !== parentCursor;
  if (ownCursor && GRAB_CURSORS.has(cursor)) return "draggable";
  if (element.hasAttributes()) {
    if (element.getAttribute("draggable") === "true") return "draggable";
    if (element.getAttribute("tabindex") === "0") return "clickable";
    if (element.getAttributeNames().some((name) => HANDLER_ATTRIBUTE.test(name))) return "clickable";
  }
  return (ownCursor && cursor === "pointer") || pointerListeners.has(element) ? "clickable" : undefined;
}

/** Its children are records of one kind, so a listener on it is there for each of them. */
export function isList(element: Element): boolean {
  const first = element.firstElementChild;
  if (!first || element.childElementCount < (first.matches("li, tr") ? 2 : MIN_LIST_ITEMS)) return false;
  const kind = first.classList[0];
  if (!kind && !first.matches("li, tr")) return false;
  return [...element.children].every(
    (child) =>
      child.localName === first.localName &&
      (child.matches("li, tr") || child.classList[0] === kind) &&
      /\S/.test(child.textContent),
  );
}

export function isDisabled(element: Element): boolean {
  return element.closest(":disabled:not(fieldset), [aria-disabled=true]") !== null;
}
