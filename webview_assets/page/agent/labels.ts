// The names of controls that show no text of their own, after https://www.w3.org/TR/accname/.
import { forgetClasses } from "./clues";
import { shorten, squeeze } from "./text";
import type { Root } from "./tree";

/** A person does not see these names, so a page gets little room in them. */
const MAX_UNSEEN_NAME_CHARS = 100;

// `element.labels` searches the whole document each time.
let labelled = new Map<Node, Map<Element, HTMLLabelElement[]>>();

export function forgetLabels(): void {
  labelled = new Map();
  forgetClasses();
}

export function labelsOf(element: Element): HTMLLabelElement[] {
  const root = element.getRootNode() as Root;
  let byControl = labelled.get(root);
  if (!byControl) {
    const labels = [...root.querySelectorAll("label")];
    byControl = Map.groupBy(labels, (label) => label.control as Element);
    labelled.set(root, byControl);
  }
  return byControl.get(element) ?? [];
}

export function unseenName(element: Element): string {
  const root = element.getRootNode() as Root;
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const name =
    squeeze(ids.map((id) => root.getElementById(id)?.textContent ?? "").join(" ")) ||
    ["aria-label", "alt", "placeholder", "aria-placeholder", "title"]
      .map((each) => element.getAttribute(each))
      .find(Boolean) ||
    element.querySelector(":scope > title, :scope > svg > title")?.textContent ||
    element.querySelector(":scope > [aria-label]")?.ariaLabel;
  return shorten(squeeze(name ?? ""), MAX_UNSEEN_NAME_CHARS);
}
