// A ref names one element showing one thing. When either changes the ref is retired, and never used again.
import { Failure } from "./failure";
import { labelsOf } from "./labels";
import { isEditor, isField } from "./roles";

const FINGERPRINT_CHARS = 400;
const MAX_ROW_DEPTH = 5;
const MAX_ROW_WIDTH = 20;
const ROWS = "tr, li, [role=row], [role=listitem]";

interface Entry {
  number: number;
  node: WeakRef<Element>;
  /** Undefined for a pane or a field, whose text is its content and not its identity. */
  text: string | undefined;
  label: string;
  row: WeakRef<Element> | undefined;
  rowText: string;
}

/** Numbers come from the daemon, which keeps them apart across frames, documents and tabs. */
export interface Numbering {
  session: number;
  next: number;
  /** Any ref from here on was in a reply that never arrived. */
  delivered: number;
}

const byNumber = new Map<number, Entry>();
let byNode = new WeakMap<Element, Entry>();
let numbering: Numbering = { session: 0, next: 0, delivered: 0 };
let highest = 0;
let sweepAt = 1000;
let lastTouched: WeakRef<Element> | undefined;

export function resumeNumbering(given: Numbering): void {
  if (given.session !== numbering.session) {
    byNumber.clear();
    byNode = new WeakMap();
  } else if (highest >= given.delivered || byNumber.size > sweepAt) {
    for (const [number, entry] of byNumber) {
      if (number >= given.delivered || !entry.node.deref()) byNumber.delete(number);
    }
    sweepAt = 2 * byNumber.size + 1000;
    highest = 0;
  }
  numbering = given;
}

export const nextNumber = () => numbering.next;

export function touch(element: Element): void {
  lastTouched = new WeakRef(element);
}

const textOf = (element: Element) => (element.textContent ?? "").slice(0, FINGERPRINT_CHARS);

function labelOf(element: Element): string {
  const own = `${element.getAttribute("aria-label")} ${element.getAttribute("href")}`;
  if (!isField(element)) return own;
  const caption = /^(button|submit|reset)$/.test(element.type) ? element.value : "";
  return `${own} ${element.name} ${caption}`;
}

/** Whether `sibling` has a control like `element` in the same place. */
function hasTwin(sibling: Element | null, path: number[], element: Element): boolean {
  const twin = path.reduceRight<Element | null | undefined>(
    (parent, index) => parent?.children[index],
    sibling,
  );
  if (twin?.localName !== element.localName || twin.textContent !== element.textContent) return false;
  return !isField(element) || labelsOf(element)[0]?.textContent === labelsOf(twin)[0]?.textContent;
}

/** The record that a control acts on. Lists reuse their rows, so "Delete" alone does not say of what. */
export function rowOf(element: Element): Element | undefined {
  if (isEditor(element)) return undefined;
  const namedField =
    isField(element) && labelsOf(element).length > 0 && !/^(checkbox|radio)$/.test(element.type);
  const declared = namedField ? null : element.parentElement?.closest(ROWS);
  if (declared) return declared;
  const path: number[] = [];
  for (let child = element; child.parentElement && path.length < MAX_ROW_DEPTH; child = child.parentElement) {
    const row = child.parentElement;
    let index = 0;
    for (let before = child.previousElementSibling; before; before = before.previousElementSibling) {
      if (++index > MAX_ROW_WIDTH) return undefined;
    }
    path.push(index);
    const neighbours = [row.previousElementSibling, row.nextElementSibling];
    if (neighbours.some((each) => each?.localName === row.localName && hasTwin(each, path, element)))
      return row;
  }
  return undefined;
}

function isCurrent(entry: Entry, element: Element): boolean {
  if (!byNumber.has(entry.number) || entry.label !== labelOf(element)) return false;
  if (entry.row) {
    const row = entry.row.deref();
    if (!row?.contains(element) || textOf(row) !== entry.rowText) return false;
  }
  const text = entry.text === undefined ? undefined : textOf(element);
  if (text === entry.text) return true;
  // A button that counts its own clicks is still the same button.
  const counted =
    lastTouched?.deref() === element && text?.replace(/\d+/g, "") === entry.text?.replace(/\d+/g, "");
  if (counted) entry.text = text;
  return counted;
}

export function refFor(element: Element, container = false): string {
  const known = byNode.get(element);
  if (known && isCurrent(known, element)) return `e${known.number}`;
  if (known) byNumber.delete(known.number);
  const changesText = container || isField(element) || isEditor(element) || element.role === "combobox";
  const row = container ? undefined : rowOf(element);
  const entry: Entry = {
    number: numbering.next++,
    node: new WeakRef(element),
    text: changesText ? undefined : textOf(element),
    label: labelOf(element),
    row: row && new WeakRef(row),
    rowText: row ? textOf(row) : "",
  };
  highest = entry.number;
  byNumber.set(entry.number, entry);
  byNode.set(element, entry);
  return `e${entry.number}`;
}

export function elementFor(number: number): Element {
  const entry = byNumber.get(number);
  const element = entry?.node.deref();
  if (!entry || !element?.isConnected || !isCurrent(entry, element)) throw new Failure("stale_ref");
  return element;
}
