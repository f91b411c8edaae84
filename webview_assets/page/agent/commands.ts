// All that the daemon can ask of a document. shell_bridge/browser/answers.py has the shapes of the answers.
import { type Aiming, coverHolding, type Point, patiently, pointOn } from "./aim";
import { delivered, type Ending, expectDelivery } from "./delivery";
import { describeElement } from "./describe";
import { Failure } from "./failure";
import {
  choose,
  contentOf,
  controlIn,
  isChecked,
  offerPaste,
  readBack,
  readyForText,
  takeFocus,
  textFieldIn,
} from "./fields";
import { find } from "./find";
import { arm, disarm, isPointerOvertaken } from "./guard";
import { frameIds, syncHints } from "./hints";
import { forgetLabels } from "./labels";
import { isShown, matching, pick, type Target } from "./locate";
import { readMatches, readPage } from "./read";
import { refFor, touch } from "./refs";
import { isDisabled } from "./roles";
import { scroll } from "./scroll";
import { secretBoxes } from "./secrets";
import {
  beginAction,
  endAction,
  expectFrame,
  headedFor,
  nextChange,
  nextFrame,
  type Patience,
  settle,
} from "./settle";
import { isSeen } from "./sight";
import { allMatching, elementAt, FRAME_OWNERS, focused } from "./tree";

interface Targeted {
  target: Target;
}

/** What to look at once the action's work is done. */
let inspect: (() => unknown) | undefined;

const viewport = () => [innerWidth, innerHeight];
const boxOf = ({ x, y, width, height }: DOMRect) => [x, y, width, height];
const frameOwners = () => allMatching(FRAME_OWNERS);
const focusedFrame = () => frameIds.get(focused() ?? document.documentElement);

function begin(pressed?: Element, inPlace = true): void {
  inspect = undefined;
  arm(pressed, inPlace);
  expectDelivery();
  beginAction();
}

/** Waits until `ready` accepts the target, and says which element that was. */
function take<Extra>(target: Target, ready: (element: Element) => Extra) {
  return patiently(() => {
    const { element, matches } = pick(target);
    const ref = matches > 1 ? refFor(element) : undefined;
    const extra = ready(element);
    touch(element);
    return { ...extra, ref, matches, box: boxOf(element.getBoundingClientRect()), viewport: viewport() };
  });
}

function fileInputIn(element: Element): HTMLInputElement | undefined {
  const input = controlIn(element, "input[type=file]");
  return input instanceof HTMLInputElement && input.type === "file" ? input : undefined;
}

export const commands = {
  readPage,

  readMatches,

  find,

  count({ target }: Targeted) {
    const all = matching(target);
    return { shown: all.filter(isShown).length, all: all.length };
  },

  aim({
    target,
    newTab,
    press,
    checked,
    ...aiming
  }: Targeted & Aiming & { newTab?: boolean; press: boolean; checked?: boolean }) {
    return take(target, (element) => {
      if (press && element.matches("select:not([multiple], [size]), select:not([multiple], [size]) option")) {
        throw new Failure("use_select", describeElement(element.closest("select") ?? element));
      }
      const needless = checked !== undefined && isChecked(element) === checked;
      const point = needless ? { x: 0, y: 0, scrolled: false } : pointOn(element, aiming);
      begin(press && !needless ? element : undefined, !newTab);
      if (checked !== undefined)
        inspect = () => ({ checked: element.isConnected ? isChecked(element) : checked });
      if (!press) expectFrame();
      return {
        ...point,
        needless,
        stir: isPointerOvertaken(),
        link: newTab ? element.closest<HTMLAnchorElement>("a[href]")?.href : undefined,
      };
    });
  },

  /** Where to drop. It is looked for during the drag, when the dragged thing may lie over it. */
  dropPoint({ target, x, y }: Targeted & Partial<Point>) {
    return take(target, (element) => {
      if (!isShown(element)) throw new Failure("hidden");
      const { left, top, width, height } = element.getBoundingClientRect();
      const point = { x: left + (x ?? width / 2), y: top + (y ?? height / 2) };
      if (point.x >= 0 && point.y >= 0 && point.x < innerWidth && point.y < innerHeight) return point;
      return pointOn(element, { x, y, evenDisabled: true });
    });
  },

  /** In the parent of a frame: is the frame what lies at this point? */
  checkFrame({ id, x, y }: Point & { id: string }) {
    const hit = elementAt(x, y);
    if (!hit) throw new Failure("out_of_view");
    if (frameIds.get(hit) === id) return;
    const owner = frameOwners().find((each) => frameIds.get(each) === id) ?? document.documentElement;
    throw new Failure("covered", describeElement(coverHolding(hit, owner)));
  },

  async drawn() {
    await nextFrame();
    await nextFrame();
    return viewport();
  },

  viewport,

  pageWidth: () => document.documentElement.scrollWidth,

  focusedFrame,

  shownFrames: () =>
    frameOwners().flatMap((each) => (each.clientWidth > 1 && isSeen(each) ? (frameIds.get(each) ?? []) : [])),

  nextChange,

  begin({ awaitFrame }: { awaitFrame?: boolean }) {
    begin();
    if (awaitFrame) expectFrame();
  },

  focus({ target }: Targeted) {
    return take(target, (element) => {
      if (!isShown(element)) throw new Failure("hidden");
      if (isDisabled(element)) throw new Failure("disabled", describeElement(element));
      begin();
      takeFocus(
        controlIn(element, "input, textarea, select, button, a[href], [tabindex], [contenteditable], body"),
      );
      return {};
    });
  },

  readyForText({
    target,
    text,
    replace,
    byKeys,
  }: Partial<Targeted> & { text: string; replace: boolean; byKeys: boolean }) {
    const ready = (named: Element) => {
      const field = textFieldIn(named);
      if (focused() !== field) pointOn(field, {});
      const before = contentOf(field);
      const atCaret = byKeys && focused() === field;
      begin();
      const way = readyForText(field, text, replace, byKeys);
      const expected = field instanceof HTMLSelectElement ? undefined : replace ? text : before + text;
      if (expected !== undefined) inspect = () => readBack(field, expected, before, text);
      return { way, empty: before === "", at_caret: atCaret };
    };
    if (target !== undefined) return take(target, ready);
    const active = focused();
    if (!active || (active === document.body && !document.body.isContentEditable))
      throw new Failure("nothing_focused");
    return { ...ready(active), matches: 1, box: boxOf(active.getBoundingClientRect()), viewport: viewport() };
  },

  async paste({ text }: { text: string }) {
    await nextFrame(); // an editor learns of the new selection by an event
    return offerPaste(text);
  },

  select({ target, values }: Targeted & { values: string[] }) {
    return take(target, (element) => {
      const select = controlIn(element, "select");
      if (isDisabled(select)) throw new Failure("disabled", describeElement(select));
      if (select.localName === "select" && isSeen(select)) pointOn(select, {});
      begin();
      const chosen = choose(element, values);
      inspect = () => {
        const back = readBack(select, chosen, "");
        return back.outcome === "differs" ? { ...back, outcome: "unchanged" } : back;
      };
      return {};
    });
  },

  scroll({ target, ...by }: Partial<Targeted> & Partial<Point>) {
    const run = (element?: Element) => {
      if (element && !isShown(element)) throw new Failure("hidden");
      begin();
      const report = scroll(element, by);
      inspect = () => ({ scrolled: report() });
      return {};
    };
    return target === undefined
      ? { ...run(), matches: 1, box: [0, 0, 0, 0], viewport: viewport() }
      : take(target, run);
  },

  /** Leaves the file input, if the target is or holds one, where the daemon can take a handle on it. */
  fileInput({ target }: Targeted) {
    return take(target, (element) => {
      const input = fileInputIn(element);
      if (input && isDisabled(input)) throw new Failure("disabled", describeElement(input));
      Object.assign(globalThis, { fileInput: input });
      begin();
      return { way: input ? "set" : undefined, multiple: input?.multiple };
    });
  },

  async settle({ after, ...patience }: Patience & { after?: Ending }) {
    if (after) await delivered(after);
    const press = disarm();
    const done = await settle(patience);
    syncHints();
    forgetLabels();
    return {
      done,
      press,
      downloads: headedFor() === "download",
      ...(inspect?.() as object),
    };
  },

  rest() {
    inspect = undefined;
    disarm();
    endAction();
  },

  secretBoxes: () => ({ boxes: secretBoxes().map(boxOf), viewport: viewport() }),
};
