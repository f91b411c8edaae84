// Waits for the work that an action caused in this document, and for nothing else.
import { BEGIN, BUSY, END, PROGRESS, SHORT_TIMER_MS } from "../signals";
import { animationListeners, syncHints } from "./hints";
import { knownShadowRoots } from "./outline";

const MAX_ANIMATION_MS = 1500;
/** Once the document is parsed, its pictures and frames get this long. */
const LOAD_GRACE_MS = 1500;
const MAX_FRAME_MS = 100;
const MAX_BACKLOG_MS = 250;
const COSMETIC =
  /color|shadow|outline|decoration|background|fill|stroke|filter|radius|^(offset|easing|composite|computedOffset)$/i;
const NUDGE = /^(transform|scale|translate|opacity)$/;

let earlier = new WeakSet<Animation>();
let heading: "away" | "download" | undefined;
let wantsFrame = false;
let loadAwaited = false;
let openDialog: Element | null = null;

function animations(): Animation[] {
  return [document, ...knownShadowRoots].flatMap((root) => root.getAnimations());
}

function noteHeading(event: NavigateEvent): void {
  heading = event.downloadRequest !== null ? "download" : event.destination.sameDocument ? undefined : "away";
}

/** Where the action has sent this document, if anywhere. */
export const headedFor = () => heading;

export function beginAction(): void {
  heading = undefined;
  navigation?.addEventListener("navigate", noteHeading);
  earlier = new WeakSet(animations());
  openDialog = document.querySelector("dialog[open]");
  dispatchEvent(new Event(BEGIN));
}

/** Scroll events and observers of size and position are delivered with the next frame. */
export function expectFrame(): void {
  wantsFrame = true;
}

function within(ms: number, start: (done: () => void, signal: AbortSignal) => void): Promise<void> {
  return new Promise((resolve) => {
    const ending = new AbortController();
    const done = () => {
      clearTimeout(timer);
      ending.abort();
      resolve();
    };
    const timer = setTimeout(done, ms);
    start(done, ending.signal);
  });
}

export const nextFrame = () => within(MAX_FRAME_MS, (done) => requestAnimationFrame(done));

const nextEvent = (type: string, ms: number) =>
  within(ms, (done, signal) => addEventListener(type, done, { signal, capture: true }));

/** Styles, shadow trees and frames change unobserved, so it does not wait long. */
export const nextChange = () =>
  within(MAX_FRAME_MS, (done, signal) => {
    const observer = new MutationObserver(done);
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    signal.onabort = () => observer.disconnect();
  }).then(nextFrame);

/** A background task runs only once the queued ones, such as a framework's rendering, are done. */
const backlogDone = () =>
  within(MAX_BACKLOG_MS, (done) => scheduler.postTask(done, { priority: "background" }));

const isBusy = (longestTimerMs: number) =>
  !dispatchEvent(new CustomEvent(BUSY, { detail: longestTimerMs, cancelable: true }));

function endsSoon(animation: Animation): boolean {
  const end = Number(animation.effect?.getComputedTiming().endTime);
  return animation.playState === "running" && end - Number(animation.currentTime) <= MAX_ANIMATION_MS;
}

/** A change of colour, a ripple or a hover effect alters nothing that can be read or clicked. */
function matters(animation: Animation): boolean {
  const effect = animation.effect as KeyframeEffect;
  const target = effect.target;
  if (!target) return false;
  if (
    animationListeners.has(target) ||
    target.matches("[ontransitionend], [onanimationend]") ||
    animation.constructor === Animation
  )
    return true;
  const properties = effect
    .getKeyframes()
    .flatMap(Object.keys)
    .filter((name) => !COSMETIC.test(name));
  if (!properties.length || effect.pseudoElement?.match(/before|after/)) return false;
  return !(target.matches("a:hover, button:hover") && properties.every((name) => NUDGE.test(name)));
}

export function isMoving(element: Element): boolean {
  const moves = (animation: Animation) => (animation.effect as KeyframeEffect).target?.contains(element);
  return animations().some((animation) => moves(animation) && endsSoon(animation) && matters(animation));
}

export interface Patience {
  ms: number;
  /** For a page that shows next to nothing yet. */
  longTimers?: boolean;
}

/** Returns whether the work ended in time. */
export async function settle({ ms, longTimers }: Patience): Promise<boolean> {
  const deadline = performance.now() + ms;
  const left = () => deadline - performance.now();
  const longestTimerMs = longTimers ? ms : SHORT_TIMER_MS;
  if (document.readyState === "loading") await nextEvent("DOMContentLoaded", left());
  const loaded = () => document.readyState === "complete";
  if (!loaded() && !loadAwaited) {
    await within(Math.min(left(), LOAD_GRACE_MS), (done, signal) =>
      addEventListener("load", done, { signal }),
    );
    loadAwaited = true;
    if (!loaded()) return false;
  }
  while (left() > 0) {
    await backlogDone();
    // A dialog's `close` event comes with a frame too.
    if (wantsFrame || (openDialog && !openDialog.hasAttribute("open"))) {
      [wantsFrame, openDialog] = [false, null];
      await nextFrame();
    } else if (isBusy(longestTimerMs)) {
      await nextEvent(PROGRESS, left());
    } else {
      const started = animations().filter((animation) => !earlier.has(animation) && endsSoon(animation));
      if (started.length) syncHints();
      const awaited = started.filter(matters);
      if (!awaited.length) return true;
      await within(left(), (done) =>
        Promise.allSettled(awaited.map((animation) => animation.finished)).then(done),
      );
      for (const animation of awaited) earlier.add(animation);
    }
  }
  return false;
}

export function endAction(): void {
  dispatchEvent(new Event(END));
}
