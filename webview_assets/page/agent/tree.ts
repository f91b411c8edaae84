// The page as it is drawn: through shadow roots, open or closed, and their slots.
import { closedRoots } from "./hints";

export type Root = Document | ShadowRoot;

export const FRAME_OWNERS = "iframe, frame, fencedframe, object, embed";

const styles = new WeakMap<Element, CSSStyleDeclaration>();

/** The object is live, and making one costs more than reading from it. */
export function styleOf(element: Element): CSSStyleDeclaration {
  let style = styles.get(element);
  if (!style) {
    style = getComputedStyle(element);
    styles.set(element, style);
  }
  return style;
}

export const allMatching = <Match extends Element>(selector: string, roots = allRoots()) =>
  roots.flatMap((root) => [...root.querySelectorAll<Match>(selector)]);

export function shadowOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? closedRoots.get(element);
}

function slotOf(node: Node): HTMLSlotElement | null | undefined {
  const closed = node.parentElement && closedRoots.get(node.parentElement);
  if (!closed) return (node as Element).assignedSlot;
  return [...closed.querySelectorAll("slot")].find((slot) => slot.assignedNodes().includes(node));
}

export function parentOf(node: Node): Element | null {
  const parent = node.parentNode;
  return slotOf(node) ?? (parent instanceof ShadowRoot ? parent.host : node.parentElement);
}

/** From the element itself up to the root. */
export function* lineage(element: Element | null): Generator<Element> {
  for (let each = element; each; each = parentOf(each)) yield each;
}

export function holds(outer: Element, inner: Element | null): boolean {
  return lineage(inner).some((each) => each === outer);
}

export function allRoots(): Root[] {
  const roots: Root[] = [document];
  for (const root of roots) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    while (walker.nextNode()) {
      const shadow = shadowOf(walker.currentNode as Element);
      if (shadow) roots.push(shadow);
    }
  }
  return roots;
}

function descend(first: Element | null, step: (root: ShadowRoot) => Element | null): Element | null {
  const shadow = first && shadowOf(first);
  const inner = shadow && step(shadow);
  return inner && inner.getRootNode() === shadow ? descend(inner, step) : first;
}

export function elementAt(x: number, y: number): Element | null {
  return descend(document.elementFromPoint(x, y), (root) => root.elementFromPoint(x, y));
}

export function focused(): Element | null {
  return descend(document.activeElement, (root) => root.activeElement);
}
