// Finds the point at which a person would press an element, and says why if there is none.
import { describeElement } from "./describe";
import { Failure } from "./failure";
import { forgetLabels, labelsOf } from "./labels";
import { declaredRole, isDisabled, isField } from "./roles";
import { expectFrame, isMoving, nextFrame } from "./settle";
import { isRendered } from "./sight";
import { elementAt, holds, lineage, parentOf, styleOf } from "./tree";

const WAIT_MS: Record<string, number> = {
  no_match: 500,
  hidden: 1000,
  disabled: 1500,
  covered: 1500,
  moving: 2000,
};
const SPOTS = [0.5, 0.2, 0.8].flatMap((y, _, all) => all.map((x) => [x, y] as const));
const DECORATION_PX = 24;

export interface Point {
  x: number;
  y: number;
}

/** Repeats `attempt` each frame while it fails for a reason that may pass. */
export async function patiently<T>(attempt: () => T): Promise<T> {
  const began = performance.now();
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      if (!(error instanceof Failure) || performance.now() - began >= (WAIT_MS[error.code] ?? 0)) throw error;
    }
    await nextFrame();
    forgetLabels();
  }
}

/** Whether input that lands on `hit` is input to `element`. */
export function reaches(hit: Element | null, element: Element): boolean {
  if (!hit) return false;
  if (holds(element, hit)) return true;
  if (isField(element)) {
    const inLink = lineage(hit).some((each) => each.localName === "a");
    return (!inLink && labelsOf(element).some((label) => holds(label, hit))) || decorates(hit, element);
  }
  // Text slotted into a shadow tree is hit as its host, and an icon may let the pointer through to its button.
  const root = element.getRootNode();
  if (root instanceof ShadowRoot && root.host === hit && element.querySelector("slot")) return true;
  return !declaredRole(element) && declaredRole(hit) !== undefined && holds(hit, element);
}

/** A placeholder or tick that is drawn over a field, and is about its size. */
function decorates(hit: Element, field: Element): boolean {
  const [over, under] = [hit.getBoundingClientRect(), field.getBoundingClientRect()];
  const fits = over.width <= under.width + DECORATION_PX && over.height <= under.height + DECORATION_PX;
  const wrapper = parentOf(field);
  return fits && !declaredRole(hit) && wrapper !== null && wrapper !== document.body && holds(wrapper, hit);
}

function boxesOf(element: Element): DOMRect[] {
  const big = (box: DOMRect) => box.width > 1 && box.height > 1;
  const own = isRendered(element) ? [...element.getClientRects()].filter(big) : [];
  const labels = isField(element) ? labelsOf(element).filter(isRendered) : [];
  const others = own.length ? labels : [...labels, ...element.children];
  return [...own, ...others.flatMap((each) => [...each.getClientRects()].filter(big))];
}

function* pointsOn(element: Element, offset: Partial<Point>): Generator<Point> {
  if (offset.x !== undefined || offset.y !== undefined) {
    const box = element.getBoundingClientRect();
    yield { x: box.left + (offset.x ?? box.width / 2), y: box.top + (offset.y ?? box.height / 2) };
    return;
  }
  for (const box of boxesOf(element)) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    if (width > 0 && height > 0)
      for (const [x, y] of SPOTS) yield { x: left + x * width, y: top + y * height };
  }
}

export function scrollTo(element: Element, block: ScrollLogicalPosition = "center"): void {
  element.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
  expectFrame();
}

export interface Aiming extends Partial<Point> {
  /** Hovering and dropping work on disabled elements too. */
  evenDisabled?: boolean;
  /** Scroll even if it is in view here, since this frame is not. */
  scroll?: boolean;
}

export function pointOn(element: Element, aiming: Aiming): Point & { scrolled: boolean } {
  if (!boxesOf(element).length) throw new Failure("hidden");
  if (!aiming.evenDisabled && isDisabled(element)) throw new Failure("disabled", describeElement(element));
  if (isMoving(element)) throw new Failure("moving");
  let cover: Element | null = null;
  // Other alignments bring it out from under a sticky header or footer.
  for (const block of [...(aiming.scroll ? [] : [undefined]), "center", "end", "start"] as const) {
    if (block) scrollTo(isRendered(element) ? element : (labelsOf(element)[0] ?? element), block);
    for (const point of pointsOn(element, aiming)) {
      const hit = elementAt(point.x, point.y);
      if (reaches(hit, element)) return { ...point, scrolled: block !== undefined };
      if (block === "center") cover ??= hit;
    }
  }
  scrollTo(element);
  throw cover
    ? new Failure("covered", describeElement(coverHolding(cover, element)))
    : new Failure("out_of_view");
}

/** The banner or dialog as a whole says more than the part of it that was hit. */
export function coverHolding(hit: Element, covered: Element): Element {
  const apart = lineage(hit).filter((each) => !holds(each, covered));
  return apart.find((each) => /fixed|absolute|sticky/.test(styleOf(each).position)) ?? hit;
}
