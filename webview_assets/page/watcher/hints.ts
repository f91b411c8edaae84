// Tells the agent what an isolated world cannot see: who listens for what, and closed shadow roots.
import { ANIMATION_LISTENER, CLOSED_ROOT, POINTER_LISTENER, SYNC } from "../signals";
import { announce, listen, wrap } from "./wrap";

const MAX_UNSENT = 100_000;
const POINTER_EVENTS =
  "click dblclick contextmenu mousedown mouseup mouseover mouseenter pointerdown pointerup pointerover pointerenter dragstart drop";
const HINTS: Record<string, string> = Object.setPrototypeOf(
  {
    ...Object.fromEntries(POINTER_EVENTS.split(" ").map((type) => [type, POINTER_LISTENER])),
    transitionend: ANIMATION_LISTENER,
    animationend: ANIMATION_LISTENER,
  },
  null,
);

const [NativeSubmitEvent, NativeFocusEvent, NativeWeakRef] = [SubmitEvent, FocusEvent, WeakRef];
const createElement = document.createElement.bind(document);
let unsent: [hint: string, WeakRef<Element>][] = [];

/** `submitter` is the one field of an event that is not retargeted out of a shadow tree. */
function send(hint: string, element: Element): void {
  announce(
    element instanceof HTMLElement
      ? new NativeSubmitEvent(hint, { submitter: element })
      : new NativeFocusEvent(hint, { relatedTarget: element }),
  );
}

function note(type: string, target: unknown): void {
  const hint = HINTS[type];
  if (!hint || !(target instanceof Element)) return;
  unsent[unsent.length] = [hint, new NativeWeakRef(target)];
  if (unsent.length > MAX_UNSENT) flush();
}

function flush(): void {
  const batch = unsent;
  unsent = [];
  for (const [hint, held] of batch) {
    const element = held.deref();
    if (element) send(hint, element);
  }
}

export function watchHints(): void {
  listen(window, SYNC, flush);
  wrap(EventTarget.prototype, "addEventListener", (call, args, target) => {
    note(args[0], target);
    return call();
  });
  for (const type in HINTS) {
    for (const owner of [HTMLElement.prototype, SVGElement.prototype]) {
      wrap<Element>(owner, `on${type}`, (call, args, target) => {
        if (args[0]) note(type, target);
        return call();
      });
    }
  }
  wrap(Element.prototype, "attachShadow", (call) => {
    const root: ShadowRoot = call();
    if (root.mode === "closed") {
      // Nothing can be observing a root this new, so the page never sees the probe.
      const probe = root.appendChild(createElement("i"));
      send(CLOSED_ROOT, probe);
      probe.remove();
    }
    return root;
  });
}
