// Checks that trusted input arrived where it was aimed, and stops it if the page moved in between.
import { reaches } from "./aim";
import { closedRoots } from "./hints";
import { isRendered } from "./sight";
import { elementAt, holds, lineage } from "./tree";

/** An interrupted call never disarms the guard, and the user's own input must not meet it. */
const ARMED_MS = 15_000;
const PRESS_EVENTS = [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "auxclick",
  "dblclick",
  "contextmenu",
];

export type Verdict = "hit" | "missed" | "slipped" | "unseen";

let armed: { element: Element | undefined; inPlace: boolean; until: number } | undefined;
let verdict: Verdict = "unseen";
/** Where the element was when the button went down, and whether the page has done anything since. */
let press = { box: "", answered: false };
const noteAnswer = () => {
  press.answered = true;
  effects.disconnect();
};
const effects = new MutationObserver(noteAnswer);
const placeOf = (element: Element) => JSON.stringify(element.getBoundingClientRect());

export function arm(element: Element | undefined, inPlace: boolean): void {
  armed = { element, inPlace, until: performance.now() + ARMED_MS };
  verdict = "unseen";
}

export function disarm(): Verdict {
  armed = undefined;
  effects.disconnect();
  return verdict;
}

const current = () => (armed && performance.now() < armed.until ? armed : undefined);

function stop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function checkPress(event: Event): void {
  const element = current()?.element;
  if (!element || !event.isTrusted) return;
  const { clientX, clientY, detail } = event as MouseEvent;
  // A second hit test can differ from the event's own, so it serves only to see into closed roots.
  const seen = event.composedPath()[0] as Element;
  const target = () => (closedRoots.has(seen) ? elementAt(clientX, clientY) : seen);
  if (verdict === "unseen") {
    verdict = reaches(target(), element) ? "hit" : "missed";
    press = { box: placeOf(element), answered: false };
    effects.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  } else if (verdict === "hit" && event.type === "click" && detail === 1) {
    // Released beside the element, the click goes to an ancestor. A press that did nothing can be repeated.
    if (holds(seen, element) && !reaches(target(), element) && isRendered(element)) {
      if (!press.answered) verdict = "missed";
      else if (placeOf(element) !== press.box) verdict = "slipped";
    }
    noteAnswer();
  }
  if (verdict === "missed") stop(event);
}

/** For as long as the browser needs to follow the link or form, its target is this tab. */
function keepInPlace(event: Event): void {
  if (!current()?.inPlace) return;
  const start = event.composedPath()[0] as Element;
  const opener = lineage(start).find((each) =>
    each.matches(event.type === "submit" ? "form" : "a[href], area[href]"),
  );
  const written = opener?.getAttribute("target") ?? null;
  if (!opener || (written ?? document.querySelector("base")?.target) !== "_blank") return;
  opener.setAttribute("target", "_top");
  setTimeout(() =>
    written === null ? opener.removeAttribute("target") : opener.setAttribute("target", written),
  );
}

// A middle click pastes the system's selection.
function keepClipboardOut(event: Event): void {
  if (current() && event.isTrusted && event.type === "paste") stop(event);
}

let pointer: "moved" | "resting" | "overtaken" = "moved";

function followPointer({ type, isTrusted }: Event): void {
  if (!isTrusted) return;
  if (type === "mousemove") pointer = "moved";
  else if (type !== "mouseover") pointer = pointer === "moved" ? "resting" : pointer;
  else if (pointer === "resting") pointer = "overtaken";
}

/** Typing has put something under the resting pointer, as a list of suggestions does. */
export const isPointerOvertaken = () => pointer === "overtaken";

export function installGuard(): void {
  for (const type of ["mousemove", "mouseover", "keydown", "input"])
    addEventListener(type, followPointer, true);
  for (const type of PRESS_EVENTS) addEventListener(type, checkPress, true);
  for (const type of ["click", "submit"]) addEventListener(type, keepInPlace, true);
  addEventListener("gotpointercapture", noteAnswer, true);
  addEventListener("paste", keepClipboardOut, true);
}
