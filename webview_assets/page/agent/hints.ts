// What the watcher, and for frames the daemon, have said about elements.
import { ANIMATION_LISTENER, CLOSED_ROOT, POINTER_LISTENER, SYNC } from "../signals";

export const pointerListeners = new WeakSet<Element>();
export const animationListeners = new WeakSet<Element>();
export const closedRoots = new WeakMap<Element, ShadowRoot>();
export const frameIds = new WeakMap<Element, string>();

export function adoptRoot(root: Node): void {
  if (root instanceof ShadowRoot) closedRoots.set(root.host, root);
}

function takeHint(event: Event): void {
  const element = event instanceof SubmitEvent ? event.submitter : (event as FocusEvent).relatedTarget;
  if (!(element instanceof Element)) return;
  if (event.type === CLOSED_ROOT) adoptRoot(element.getRootNode());
  else (event.type === POINTER_LISTENER ? pointerListeners : animationListeners).add(element);
}

export function listenForHints(): void {
  for (const hint of [POINTER_LISTENER, ANIMATION_LISTENER, CLOSED_ROOT]) addEventListener(hint, takeHint);
}

export function syncHints(): void {
  dispatchEvent(new Event(SYNC));
}
