import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { frame } from "./link";

interface Props {
  /** The guest view to lay over the stage, if any. */
  view: number | null;
  /** A question has borrowed some room: the page is cut short, and not laid out again under an agent. */
  held: boolean;
  children: ComponentChildren;
}

/** Tells the window where guest views go. They can draw nowhere else. */
export function Stage({ view, held, children }: Props) {
  const stage = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (!entry) return;
      const { top, bottom } = entry.target.getBoundingClientRect();
      const margins = { top: Math.ceil(top), bottom: Math.ceil(innerHeight - bottom) };
      frame.notify("stage", { view, held, ...margins });
    });
    if (stage.current) observer.observe(stage.current);
    return () => observer.disconnect();
  }, [view, held]);
  return (
    <div ref={stage} class="stage">
      {children}
    </div>
  );
}
