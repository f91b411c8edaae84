// Whether a person could see something. Text that they could not is written for the model alone.
import { lineage, parentOf, styleOf } from "./tree";

const MIN_OPACITY = 0.05;
const MIN_FONT_PX = 3;
const MIN_BOX_PX = 2;
const OFF_SCREEN_INDENT_PX = -500;
const CLIPPED_AWAY = /^(inset\((50|100)%|circle\(0|rect\([01]px,? [01]px,? [01]px,? [01]px)/;
const CLEAR = /^rgba\(.*, 0(\.0[0-4]\d*)?\)$|\/ 0\)$/;

/**
 * Whether the element, though laid out, shows nothing of itself or its contents.
 * A run of text can neither clip nor be transformed, and has `null` for its `overflow`.
 */
export function isConcealed(
  element: Element,
  style = styleOf(element),
  overflow: string | null = style.overflowY,
): boolean {
  if (Number(style.opacity) < MIN_OPACITY) return true;
  if (style.clipPath !== "none" && CLIPPED_AWAY.test(style.clipPath)) return true;
  const position = style.position;
  if (!overflow && position === "static") return false;
  const clips =
    !!overflow && overflow !== "visible" && element !== document.body && element !== document.documentElement;
  const transformed = style.transform !== "none" || style.scale !== "none";
  if (position === "static" && !clips && !transformed) return false;
  if (position !== "static" && position !== "relative" && CLIPPED_AWAY.test(style.clip)) return true;
  const box = element.getBoundingClientRect();
  if (Math.min(box.width, box.height) < MIN_BOX_PX && style.display !== "contents") {
    if (transformed && box.width + box.height === 0 && (element as HTMLElement).offsetWidth) return true;
    if (clips && style.display !== "inline") return !holdsOverlay(element, position);
  }
  return box.width > 0 && isBeyondReach(element, box, position);
}

/** Positioned descendants can escape the clip of an empty wrapper, as dialogs in a portal do. */
function holdsOverlay(wrapper: Element, position: string): boolean {
  return [...wrapper.children].some((child) => {
    const own = styleOf(child).position;
    return own === "fixed" || (own === "absolute" && position === "static");
  });
}

/** Past the edge of the page, where no scrolling leads. */
function isBeyondReach(element: Element, box: DOMRect, position: string): boolean {
  if (position === "fixed")
    return box.right < 0 || box.bottom < 0 || box.left > innerWidth || box.top > innerHeight;
  if (box.right > 0 && box.bottom > 0) return false;
  let { right, bottom } = box;
  for (const ancestor of lineage(parentOf(element))) {
    // Right-to-left and reversed panes scroll towards negative positions.
    if (ancestor.scrollTop < 0 || styleOf(ancestor).flexDirection === "column-reverse") return false;
    right +=
      styleOf(ancestor).direction === "rtl"
        ? ancestor.scrollWidth - ancestor.clientWidth
        : ancestor.scrollLeft;
    bottom += ancestor.scrollTop;
    if (right > 0 && bottom > 0) return false;
  }
  return true;
}

/** Judges the text directly inside elements. One lasts for one reading of the page. */
export class Legibility {
  private readonly backdrops = new Map<Element, string>();

  of(element: Element, style: CSSStyleDeclaration): boolean {
    if (style.visibility !== "visible" || Number.parseFloat(style.fontSize) < MIN_FONT_PX) return false;
    if (element instanceof SVGElement) return style.fill !== "none" || style.stroke !== "none";
    if (Number.parseFloat(style.textIndent) < OFF_SCREEN_INDENT_PX) return false;
    const ink = style.webkitTextFillColor;
    if (!CLEAR.test(ink) && ink !== this.backdropOf(element, style)) return true;
    const paintedOtherwise = style.textShadow !== "none" || style.webkitTextStrokeWidth !== "0px";
    if (CLEAR.test(ink)) {
      return paintedOtherwise || lineage(element).some((each) => styleOf(each).backgroundClip === "text");
    }
    return paintedOtherwise || mayLieOverPicture(element);
  }

  private backdropOf(element: Element, style = styleOf(element)): string {
    const own = style.backgroundColor;
    if (own !== "rgba(0, 0, 0, 0)") return own;
    const parent = parentOf(element);
    if (!parent) return style.colorScheme.includes("dark") ? "" : "rgb(255, 255, 255)";
    const inherited = this.backdrops.get(parent) ?? this.backdropOf(parent);
    this.backdrops.set(parent, inherited);
    return inherited;
  }
}

function mayLieOverPicture(element: Element): boolean {
  for (const each of lineage(element)) {
    const style = styleOf(each);
    if (style.backgroundImage !== "none" || style.position !== "static" || style.display === "grid")
      return true;
    if (!CLEAR.test(style.backgroundColor)) return false;
  }
  return false;
}

/** Laid out and not hidden. It may still be transparent, as a styled checkbox is. */
export function isRendered(element: Element): boolean {
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  const parent = parentOf(element);
  return styleOf(element).display === "contents" && parent !== null && isRendered(parent);
}

export function isSeen(element: Element): boolean {
  return isRendered(element) && !lineage(element).some((each) => isConcealed(each));
}
