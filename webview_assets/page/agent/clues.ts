// For a control with no name at all: whatever its markup gives away.
import { shorten, squeeze } from "./text";
import type { Root } from "./tree";

const MAX_CLUE_CHARS = 50;
const MAX_CLASSES = 2;
const SHAPES = "rect, circle, ellipse, polygon, line";

let classCounts = new Map<Node, Map<string, number>>();

export function forgetClasses(): void {
  classCounts = new Map();
}

function countsIn(root: Root): Map<string, number> {
  let counts = classCounts.get(root);
  if (!counts) {
    counts = new Map();
    for (const element of root.querySelectorAll("[class]"))
      for (const name of element.classList) counts.set(name, (counts.get(name) ?? 0) + 1);
    classCounts.set(root, counts);
  }
  return counts;
}

/** The rarest are those that tell it from its neighbours: `.spin-up`, not `.button`. */
function tellingClasses(element: Element): string {
  let names = [...element.classList];
  if (names.length > MAX_CLASSES) {
    const counts = countsIn(element.getRootNode() as Root);
    names = names.toSorted((one, other) => (counts.get(one) ?? 0) - (counts.get(other) ?? 0));
  }
  return names
    .slice(0, MAX_CLASSES)
    .map((name) => `.${name}`)
    .join("");
}

function ownClue(element: Element): string {
  const [name, picture] = [element.getAttribute("name"), element.getAttribute("src")];
  const file = picture?.startsWith("data:") ? "" : picture?.split("/").pop();
  return (
    (element.id && `#${element.id}`) || (name && `name=${name}`) || tellingClasses(element) || file || ""
  );
}

/** A swatch or a shape is known by its colour. */
function looks(element: Element): string {
  if (element.matches(SHAPES)) return `${element.localName} ${element.getAttribute("fill") ?? ""}`;
  return (element as HTMLElement).style?.backgroundColor ?? "";
}

export function clueTo(element: Element): string {
  const icon = element.querySelector("img, [class]");
  const clue = ownClue(element) || (icon ? ownClue(icon) : "");
  return shorten(squeeze(`${looks(element)} ${clue}`), MAX_CLUE_CHARS);
}
