// Tells the daemon when a reveal is really on screen, which its reply waits for.
import { useLayoutEffect } from "preact/hooks";
import { Store } from "../hooks";
import { routes } from "../link";

/** A window that is covered draws no frames, though it will show this once uncovered. */
const NO_FRAME_MS = 250;

const drawn = new Store({ tab: 0, revision: 0 });

/** A null revision stands for a guest view, which draws itself. Answers whether the tab is in view. */
routes.add("pane.painted", async (wanted: { tab: number; revision: number | null }, { signal }) => {
  const { promise, resolve } = Promise.withResolvers<void>();
  const check = () => {
    const { tab, revision } = drawn.get();
    if (wanted.revision === null || (tab === wanted.tab && revision >= wanted.revision) || panelInFront())
      resolve();
  };
  signal.addEventListener("abort", () => resolve());
  setTimeout(check); // once the picture that came with this request has been rendered
  await promise.finally(drawn.subscribe(check));
  await new Promise((framed) => {
    requestAnimationFrame(() => setTimeout(framed));
    setTimeout(framed, NO_FRAME_MS);
  });
  return !panelInFront();
});

/** Settings, diagnostics or a blank tab. */
function panelInFront(): boolean {
  return !document.querySelector("[role=tablist] [aria-selected=true]");
}

export function usePainted(tab: number, revision: number, complete: boolean): void {
  useLayoutEffect(() => {
    if (complete) drawn.set({ tab, revision });
  }, [tab, revision, complete]);
}
