// Tells the daemon when a reveal is really on screen, which its reply waits for.
import { useLayoutEffect } from "preact/hooks";
import { Store } from "../hooks";
import { routes } from "../link";

/** A window that is covered draws no frames, though it will show this once uncovered. */
const NO_FRAME_MS = 250;

const drawn = new Store({ tab: 0, revision: 0 });

routes.add("pane.painted", (wanted: { tab: number; revision: number }, { signal }) => {
  const { promise, resolve } = Promise.withResolvers<void>();
  const check = () => {
    const { tab, revision } = drawn.get();
    if (tab !== wanted.tab || revision < wanted.revision) return;
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, NO_FRAME_MS);
  };
  signal.addEventListener("abort", () => resolve());
  check();
  return promise.finally(drawn.subscribe(check));
});

export function usePainted(tab: number, revision: number, complete: boolean): void {
  useLayoutEffect(() => {
    if (complete) drawn.set({ tab, revision });
  }, [tab, revision, complete]);
}
