// What must be known of the rest of a page before its opening is told alone.
import { isSecret } from "./secrets";
import { isRendered } from "./sight";
import { squeeze } from "./text";
import { allRoots, lineage } from "./tree";

/** A modal dialog is told first wherever it stands, and frames are read by the daemon in one go. */
const NEEDS_WHOLE_PAGE = ":modal, [aria-modal=true], iframe, frame, object, embed";

/** Also reports every secret, since the opening may repeat one from a field further down. */
export function clearForOpening(): boolean {
  const roots = allRoots();
  const all = (selector: string) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  for (const field of all("input, textarea")) isSecret(field);
  return !all(NEEDS_WHOLE_PAGE).some(isRendered);
}

/** Roughly, from the start of `first` to the end of the page. */
export function charsFrom(first: Element): number {
  let chars = 0;
  for (const outer of lineage(first)) {
    for (let each = outer === first ? first : outer.nextElementSibling; each; each = each.nextElementSibling)
      if (each.checkVisibility()) chars += squeeze(each.textContent).length;
  }
  return chars;
}
