import { useState } from "preact/hooks";
import { useRoute } from "../hooks";
import { frame } from "../link";
import { useShortcuts } from "../shortcuts";

const FACTORS = [0.3, 0.5, 0.67, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 2, 3];

export interface Zoom {
  factor: number;
  reset(): void;
}

export function useZoom(view: number | undefined): Zoom {
  const [factors, setFactors] = useState<Record<number, number>>({});
  useRoute("zoomed", (change: { view: number; factor: number }) =>
    setFactors((known) => ({ ...known, [change.view]: Number(change.factor.toFixed(2)) })),
  );
  const factor = factors[view ?? 0] ?? 1;
  const set = (to = factor) => frame.notify("zoom", { view, factor: to });
  const larger = () => set(FACTORS.find((each) => each > factor));
  const smaller = () => set(FACTORS.findLast((each) => each < factor));
  const reset = () => set(1);
  useShortcuts(view ? { "Ctrl+=": larger, "Ctrl++": larger, "Ctrl+-": smaller, "Ctrl+0": reset } : {});
  return { factor, reset };
}
