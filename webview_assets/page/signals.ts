// The watcher runs in the page's own world and the agent in an isolated one. They share only the DOM, so they
// talk in events. A page can fake or drop these, which affects nothing but how it is itself read and awaited.

/** Agent to watcher: an action begins, and what it starts is to be counted. */
export const BEGIN = "sb:begin";
export const END = "sb:end";
/** Agent to watcher, with the longest timer that matters as `detail`. Cancelled if work is pending. */
export const BUSY = "sb:busy";
/** Watcher to agent: a piece of work has ended. */
export const PROGRESS = "sb:progress";
/** Agent to watcher: send the hints below for all that has happened since the last time. */
export const SYNC = "sb:sync";
export const POINTER_LISTENER = "sb:pointer";
export const ANIMATION_LISTENER = "sb:animation";
export const CLOSED_ROOT = "sb:root";

/** Timers up to this long count as the work of the action that set them. */
export const SHORT_TIMER_MS = 500;
