// What must be known of the rest of a page before its opening is told alone.
import { isSecret } from "./secrets";
import { isRendered } from "./sight";
import { allMatching, allRoots, FRAME_OWNERS } from "./tree";

/** A modal dialog is told first wherever it stands, and frames are read by the daemon in one go. */
const NEEDS_WHOLE_PAGE = `:modal, [aria-modal=true], ${FRAME_OWNERS}`;

/** Also reports every secret, since the opening may repeat one from a field further down. */
export function clearForOpening(): boolean {
  const roots = allRoots();
  for (const field of allMatching("input, textarea", roots).filter(isRendered)) isSecret(field);
  // An invisible dialog counts, since what is in it can be visible.
  return !allMatching(NEEDS_WHOLE_PAGE, roots).some((each) => each.checkVisibility() || isRendered(each));
}

// biome-ignore lint/performance/useDomNodeTextContent: it must leave out what is not shown
export const roughLength = () => document.body?.innerText.length ?? 0;
