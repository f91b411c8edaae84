// Small parts that the panel's sections share.
import {
  type ButtonHTMLAttributes,
  type KeyboardEvent,
  memo,
  type RefObject,
  useEffect,
  useLayoutEffect,
  useRef,
} from "react";
import { DshMarkdown, dshIcon, type IconName, markdownLabels } from "../../dsh/side-parts";
import { useStore } from "../../hooks";
import { language } from "../../strings";
import { drafts, failures, useRow } from "./state";
import { explain, t } from "./strings";

const GAP_PX = 8;
/** Safari ends a composition before the Enter that confirms it, which it marks only by this code. */
const IME_KEY_CODE = 229;

export function Icon({ name }: { name: IconName }) {
  const Glyph = dshIcon(name);
  return Glyph ? <Glyph size={16} /> : null;
}

export function IconButton({
  icon,
  label,
  ...rest
}: { icon: IconName; label: string } & ButtonHTMLAttributes<HTMLButtonElement>) {
  return (
    <button type="button" className="sb-icon" aria-label={label} title={label} {...rest}>
      {dshIcon(icon) ? <Icon name={icon} /> : label}
    </button>
  );
}

export const Markdown = memo(({ text, streaming = false }: { text: string; streaming?: boolean }) => {
  const labels = markdownLabels(useStore(language), t);
  if (!DshMarkdown) return <p className="sb-plain">{text}</p>;
  return <DshMarkdown text={text} streaming={streaming} labels={labels} />;
});

export function Failure({ place }: { place: string }) {
  const failure = useRow(failures, place);
  return failure ? (
    <p className="sb-failure" role="alert">
      {explain(failure)}
    </p>
  ) : null;
}

export function isComposing({ nativeEvent, keyCode }: KeyboardEvent): boolean {
  return nativeEvent.isComposing || keyCode === IME_KEY_CODE;
}

interface DraftProps {
  place: string;
  label: string;
  focused?: boolean;
  onEnter(): unknown;
}

/** A box that grows with its text. Enter submits, and Shift+Enter breaks the line. */
export function Draft({ place, label, focused, onEnter }: DraftProps) {
  const box = useRef<HTMLTextAreaElement>(null);
  const text = useRow(drafts, place) ?? "";
  useEffect(() => {
    if (!focused) return;
    box.current?.focus({ preventScroll: true });
    box.current?.setSelectionRange(box.current.value.length, box.current.value.length);
  }, [focused]);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    onEnter();
  };
  return (
    <div className="sb-draft" data-text={text}>
      <textarea
        ref={box}
        rows={1}
        value={text}
        aria-label={label}
        placeholder={label}
        onChange={({ target }) => drafts.set(place, target.value)}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}

interface EditorProps {
  place: string;
  label: string;
  onSave(): unknown;
  onCancel(): void;
}

export function Editor({ place, label, onSave, onCancel }: EditorProps) {
  return (
    <fieldset onKeyDown={(event) => event.key === "Escape" && !isComposing(event) && onCancel()}>
      <Draft place={place} label={label} focused onEnter={onSave} />
      <Failure place={place} />
      <footer className="sb-buttons">
        <button type="button" onClick={onCancel}>
          {t("cancel")}
        </button>
        <button type="button" className="sb-primary" onClick={onSave}>
          {t("save")}
        </button>
      </footer>
    </fieldset>
  );
}

/** Keeps a fixed element beside `anchor` and inside the window, on the other side if there is no room. */
export function useFloating(
  floating: RefObject<HTMLElement>,
  anchor: Element | Range,
  side: "above" | "below",
) {
  useLayoutEffect(() => {
    const element = floating.current;
    if (!element) return;
    const place = () => {
      const { top, bottom, left } = anchor.getBoundingClientRect();
      const { offsetWidth: width, offsetHeight: height } = element;
      const [above, below] = [top - height - GAP_PX, bottom + GAP_PX];
      const goesAbove = side === "above" ? above >= GAP_PX : below + height > innerHeight - GAP_PX;
      const within = (value: number, room: number) => `${Math.max(GAP_PX, Math.min(value, room - GAP_PX))}px`;
      element.style.top = within(goesAbove ? above : below, innerHeight - height);
      element.style.left = within(left, innerWidth - width);
    };
    const resized = new ResizeObserver(place);
    resized.observe(element);
    addEventListener("scroll", place, true);
    place();
    return () => {
      resized.disconnect();
      removeEventListener("scroll", place, true);
    };
  }, [floating, anchor, side]);
}
