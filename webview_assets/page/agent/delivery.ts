// Input and commands reach a page by different routes. This lets a command that was sent along with some input
// wait for it here, which saves a round trip.

/** The event with which the input ends, and how many of them to expect. */
export type Ending = [type: "pointerup" | "beforeinput", count: number];

let seen: Record<string, number> = {};
let wake: (() => void) | undefined;
let over = false;

function count(event: Event): void {
  if (!event.isTrusted) return;
  seen[event.type] = (seen[event.type] ?? 0) + 1;
  wake?.();
}

export function countDeliveries(): void {
  for (const type of ["pointerup", "beforeinput"]) addEventListener(type, count, true);
}

export function expectDelivery(): void {
  seen = {};
  over = false;
}

/** The daemon's word that the input has been handled, for when it ended in some other document. */
export function endDelivery(): void {
  over = true;
  wake?.();
}

export async function delivered([type, expected]: Ending): Promise<void> {
  while (!over && (seen[type] ?? 0) < expected) {
    await new Promise<void>((resolve) => {
      wake = resolve;
    });
  }
  await scheduler.postTask(() => {}, { priority: "user-blocking" }); // the event is still being dispatched
}
