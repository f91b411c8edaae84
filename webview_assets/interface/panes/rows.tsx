// A list of any length, of which only the rows in view exist.
import { type ComponentChildren, Fragment } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Blocks } from "./blocks";
import { usePainted } from "./painted";
import type { PaneProps, Runs, Sheet } from "./types";

const SPARE_ROWS = 10;

interface Props<Row> extends PaneProps<Sheet> {
  rowPixels: number;
  draw(row: Row, index: number, runs: Runs | undefined): ComponentChildren;
  /** Stays at the top, and is given the first row in view. */
  heading?(top: Row | undefined, index: number): ComponentChildren;
  /** A CSS length. Rows may be wider. */
  width?: string;
  coloured?: boolean;
  /** Rows to leave in view above `startRow`. */
  lead?: number;
  /** Is kept in view. */
  cursor?: number;
  attributes?: object;
}

export function Rows<Row>(props: Props<Row>) {
  const { tab, pane, active, rowPixels, draw, heading, width, coloured = false, lead = 0, cursor } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const [, redraw] = useState({});
  const blocks = useMemo(() => new Blocks<Row>(tab, coloured, () => redraw({})), [tab, coloured]);
  const view = useRef({ top: 0, revealed: 0, scrolled: false }).current;
  if (view.revealed !== pane.revealed)
    Object.assign(view, { top: Math.max(0, pane.startRow - lead), revealed: pane.revealed, scrolled: false });

  const screenful = Math.ceil(innerHeight / rowPixels);
  const first = Math.max(0, Math.min(view.top, pane.count - screenful) - SPARE_ROWS);
  const end = Math.min(pane.count, view.top + screenful + SPARE_ROWS);

  useLayoutEffect(() => {
    const resized = () => redraw({});
    addEventListener("resize", resized);
    return () => removeEventListener("resize", resized);
  }, []);
  useLayoutEffect(() => {
    if (!active) return;
    blocks.want(first, end, pane.revision);
    if (!view.scrolled) scroller.current?.scrollTo(0, view.top * rowPixels);
    view.scrolled = true;
  });
  useLayoutEffect(() => {
    const element = scroller.current;
    if (cursor === undefined || !element) return;
    const lowest = (cursor + 1) * rowPixels - element.clientHeight;
    element.scrollTop = Math.min(cursor * rowPixels, Math.max(lowest, element.scrollTop));
  }, [cursor, rowPixels]);
  usePainted(tab, pane.revision, active && blocks.has(first, end, pane.revision));

  // Every change anywhere in the sidebar renders this again, so a hidden pane draws no rows.
  const rows = Array.from({ length: active ? Math.max(0, end - first) : 0 }, (_, offset) => {
    const index = first + offset;
    const { row, runs } = blocks.at(index);
    return (
      <Fragment key={index}>
        {row === undefined ? <div class="sheet-row" /> : draw(row, index, runs)}
      </Fragment>
    );
  });
  const follow = () => {
    const top = Math.round((scroller.current?.scrollTop ?? 0) / rowPixels);
    if (!active || !view.scrolled || top === view.top) return;
    view.top = top;
    redraw({});
  };
  return (
    <div
      ref={scroller}
      class="sheet"
      style={{ "--row": `${rowPixels}px`, "--width": width }}
      onScroll={follow}
      {...props.attributes}
    >
      {heading?.(blocks.at(view.top).row, view.top)}
      <div
        class="sheet-rows"
        style={{ height: `${pane.count * rowPixels}px`, paddingTop: `${first * rowPixels}px` }}
      >
        {rows}
      </div>
    </div>
  );
}

export function Coloured({ text, runs }: { text: string; runs: Runs | undefined }) {
  return (
    <span class="line-text">
      {runs?.map(([name, piece], index) =>
        name ? (
          // biome-ignore lint/suspicious/noArrayIndexKey: runs never move
          <span key={index} class={`syntax-${name}`}>
            {piece}
          </span>
        ) : (
          piece
        ),
      ) ?? text}
    </span>
  );
}
