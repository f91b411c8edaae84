// Scrolls the page, or the pane that a person would.
import { type Point, scrollTo } from "./aim";
import { roomToScroll } from "./describe";
import { scrolls } from "./outline";
import { expectFrame } from "./settle";
import { isRendered } from "./sight";
import { allMatching, lineage, styleOf } from "./tree";

const DEFAULT_PX = 600;

const page = () => document.scrollingElement ?? document.documentElement;

function canScroll(element: Element, sideways: boolean): boolean {
  if (element === page())
    return sideways ? element.scrollWidth > innerWidth : element.scrollHeight > innerHeight + 1;
  if (!sideways) return element.scrollHeight > element.clientHeight && scrolls(element);
  return element.scrollWidth > element.clientWidth && /auto|scroll/.test(styleOf(element).overflowX);
}

/** An app's page often stands still, and its largest pane scrolls. */
function mainPane(sideways: boolean): Element {
  if (canScroll(page(), sideways)) return page();
  const panes = allMatching("*").filter((each) => canScroll(each, sideways) && isRendered(each));
  const area = (pane: Element) => pane.clientWidth * pane.clientHeight;
  return panes.reduce((best, each) => (area(each) > area(best) ? each : best), panes[0] ?? page());
}

/** Returns a function that says, once the page has caught up, where things stand. */
export function scroll(element: Element | undefined, { x, y }: Partial<Point>): () => string {
  const sideways = Boolean(x) && !y;
  const pane = element
    ? (lineage(element).find((each) => canScroll(each, sideways)) ?? page())
    : mainPane(sideways);
  const position = () => Math.round(sideways ? pane.scrollLeft : pane.scrollTop);
  const before = position();
  if (element && element !== pane && x === undefined && y === undefined) scrollTo(element);
  else pane.scrollBy({ left: x ?? 0, top: y ?? (x === undefined ? DEFAULT_PX : 0), behavior: "instant" });
  expectFrame();
  return () => {
    const moreRight = pane.scrollWidth - pane.clientWidth - Math.abs(pane.scrollLeft) > 1;
    const room = sideways ? (moreRight ? "more to the side" : "at the end") : roomToScroll(pane);
    return `${pane === page() ? "the page" : "the pane"} by ${position() - before} px (${room})`;
  };
}
