// From a ref or CSS selector to elements.
import { Failure } from "./failure";
import { labelsOf } from "./labels";
import { elementFor } from "./refs";
import { holdsSecrets } from "./secrets";
import { isRendered } from "./sight";
import { allMatching } from "./tree";

/** A ref's number, or a CSS selector. */
export type Target = number | string;

// Frameworks mirror a field's value into its attribute, where `[value^=a]` could spell it out.
const PARTIAL_VALUE_TEST = /\[[^\]=]*(value|\\)[^\]=]*[~|^$*]=/i;

/** In this document and all its shadow roots. */
export function matching(target: Target): Element[] {
  if (typeof target === "number") return [elementFor(target)];
  if (holdsSecrets() && PARTIAL_VALUE_TEST.test(target)) throw new Failure("secret_selector");
  try {
    return allMatching(target);
  } catch {
    throw new Failure("bad_selector");
  }
}

/** A hidden input counts as shown when its label stands in for it. */
export function isShown(element: Element): boolean {
  return isRendered(element) || (element instanceof HTMLInputElement && labelsOf(element).some(isRendered));
}

/** The first match that is shown, or else the first of all; and how many there were of that kind. */
export function pick(target: Target): { element: Element; matches: number } {
  const all = matching(target);
  const shown = all.filter(isShown);
  const [element] = shown.length ? shown : all;
  if (!element) throw new Failure("no_match");
  return { element, matches: shown.length || all.length };
}
