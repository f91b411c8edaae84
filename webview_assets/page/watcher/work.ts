// Counts the timers, frames and requests that an action caused, apart from those the page runs anyway.
import { BEGIN, BUSY, END, PROGRESS, SHORT_TIMER_MS } from "../signals";
import { announce, apply, listen, wrap } from "./wrap";

/** How long a chain of timers or frames is followed, so that an action that starts a clock still ends. */
const CHAIN_MS = 1000;
const LONGEST_TIMER_MS = 3000;
const ANIMATION_TICK_MS = 50;
const FRAME_MS = 16;
const LOADING_FRAMES = 2;
const SOCKET_REPLY_MS = 250;

interface Job {
  id: number;
  /** The action that caused it, or 0. */
  action: number;
  delay: number;
  /** Time that it and the jobs that led to it have spent on timers. */
  chain: number;
  callback?: unknown;
  cause?: Job;
}

const NativeEvent = Event;
const later = setTimeout.bind(window);
const soon = scheduler.postTask.bind(scheduler);
const afterwards = Promise.prototype.finally;
const LOADING = 1;

// Loading the document is the first action.
let action = LOADING;
let actions = LOADING;
let running: Job | undefined;
let serial = 0;
// Plain objects, since a page may replace the methods of Set and Map.
type Jobs = Record<number, Job>;
const pending: Jobs = {};
const timers: Jobs = {};
const frames: Jobs = {};
const UNCAUSED = { id: 0, action: 0, delay: 0, chain: 0 };

function begin(delay: number, callback?: unknown): Job {
  const fromStream = window.event?.target instanceof EventSource;
  const caused = action && !fromStream && (!running || running.action === action);
  if (!caused) return { ...UNCAUSED };
  const job: Job = {
    id: ++serial,
    action,
    delay,
    chain: (running?.chain ?? 0) + delay,
    callback,
    cause: running,
  };
  if (
    delay > LONGEST_TIMER_MS ||
    (running && job.chain > Math.max(CHAIN_MS, delay)) ||
    loopsWhileLoading(job)
  ) {
    return { ...UNCAUSED };
  }
  pending[job.id] = job;
  return job;
}

/** A loop that starts with the page is its clock or spinner, not its loading. */
function loopsWhileLoading(job: Job): boolean {
  if (action !== LOADING || !job.callback || !job.delay) return false;
  let repeats = 0;
  for (let earlier = job.cause; earlier; earlier = earlier.cause) {
    if (earlier.delay === job.delay) repeats++;
  }
  return repeats >= (job.delay === FRAME_MS ? LOADING_FRAMES : 1);
}

function finish(job: Job | undefined): void {
  if (!job || !pending[job.id]) return;
  delete pending[job.id];
  announce(new NativeEvent(PROGRESS));
}

/** Whatever starts from now to the end of this task, promise callbacks included, follows from `job`. */
function enter(job: Job): void {
  if (!action) return;
  running = job;
  soon(
    () => {
      if (running === job) running = undefined;
    },
    { priority: "user-blocking" },
  );
}

function trackScheduler(name: string, jobs: Jobs, delayOf: (given: unknown) => number): void {
  const repeats = name === "setInterval";
  wrap(window, name, (call, args) => {
    const callback = args[0];
    if (typeof callback !== "function") return call();
    const job = begin(delayOf(args[1]), callback);
    if (repeats && action === LOADING) {
      finish(job);
      job.action = 0;
    }
    args[0] = function (this: unknown, ...given: unknown[]) {
      enter(job);
      if (!repeats) delete jobs[id];
      else job.chain += job.delay;
      if (!repeats || job.delay > ANIMATION_TICK_MS || job.chain > CHAIN_MS) finish(job);
      return apply(callback, this, given);
    };
    const id: number = call();
    if (job.action) jobs[id] = job;
    return id;
  });
}

function trackCancel(name: string, jobs: Jobs): void {
  wrap(window, name, (call, args) => {
    const id = args[0];
    finish(jobs[id]);
    delete jobs[id];
    return call();
  });
}

function trackPromise(owner: object, name: string): void {
  wrap(owner, name, (call, args) => {
    const promise: Promise<unknown> = call();
    if (args[1]?.keepalive) return promise; // a beacon, whose answer nobody awaits
    const job = begin(0);
    const settled = () => {
      enter(job);
      finish(job);
    };
    return apply(afterwards, promise, [settled]);
  });
}

function restart(next: number): void {
  action = next;
  running = undefined;
  for (const jobs of [pending, timers, frames]) for (const id in jobs) delete jobs[id];
}

export function watchWork(): void {
  // Nested timers are clamped to 4 ms, so even a loop with no delay uses up its chain.
  const timerDelay = (given: unknown) => Math.max(Number(given) || 0, running?.callback ? 4 : 0);
  trackScheduler("setTimeout", timers, timerDelay);
  trackScheduler("setInterval", timers, (given) => timerDelay(given) || 4);
  trackScheduler("requestAnimationFrame", frames, () => FRAME_MS);
  trackCancel("clearTimeout", timers);
  trackCancel("clearInterval", timers);
  trackCancel("cancelAnimationFrame", frames);
  trackPromise(window, "fetch");
  for (const reader of ["json", "text", "blob", "arrayBuffer"]) trackPromise(Response.prototype, reader);
  wrap(XMLHttpRequest.prototype, "send", (call, _, request) => {
    call();
    if (request.readyState === XMLHttpRequest.DONE) return; // it was synchronous
    const job = begin(0);
    listen(request, "readystatechange", () => enter(job));
    listen(request, "loadend", () => finish(job), true);
  });
  wrap(WebSocket.prototype, "send", (call, _, socket) => {
    call();
    const job = begin(0);
    if (!job.action) return;
    listen(socket, "message", () => finish(job), true);
    later(() => finish(job), SOCKET_REPLY_MS);
  });

  listen(window, BEGIN, () => restart(++actions));
  listen(window, END, () => restart(0));
  listen(window, BUSY, (event) => {
    const longest = (event as CustomEvent<number>).detail ?? SHORT_TIMER_MS;
    for (const id in pending) if ((pending[id] as Job).delay <= longest) return event.preventDefault();
  });
  // Input outranks other tasks, so it can arrive before the end of a background job has been noted.
  for (const type of ["pointermove", "pointerdown", "click", "keydown", "beforeinput"]) {
    listen(window, type, (event) => {
      if (event.isTrusted) running = undefined;
    });
  }
}
