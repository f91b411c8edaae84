// Capsules in the main composer and on sent messages, and the card that previews one.
import { useEffect, useRef } from "react";
import { createPortal } from "react-dom";
import type { Context } from "../../../shared/cordis";
import { BridgeError } from "../../../shared/errors";
import { Store } from "../../../shared/store";
import { Chips, chipAt, type Found } from "../../dsh/composer-chips";
import { useScope, useStore } from "../../hooks";
import { type Annotation, type Capsule, type Discussion, findCapsule, writeCapsule } from "./capsule-text";
import { Icon, IconButton, useFloating } from "./controls";
import type { Conversation } from "./model";
import { t } from "./strings";

/** Long enough for the pointer to cross from the capsule to its card. */
const LINGER_MS = 250;

const preview = new Store<{ anchor: Element; capsule: Capsule; remove?(): void } | undefined>(undefined);

export function annotate(ctx: Context, session: string, annotation: Annotation): void {
  const chips = new Chips(ctx, session);
  const present = chips.texts.map((text) => findCapsule(text)?.data);
  const earlier = present.find((each) => each?.tag === "annotations");
  const index = earlier ? present.indexOf(earlier) : -1;
  put(chips, index, { tag: "annotations", body: [...(earlier?.body ?? []), annotation] });
}

export function attach(ctx: Context, { id, session, passage, entries }: Conversation): void {
  const chips = new Chips(ctx, session);
  const messages = entries.flatMap(({ kind, text }): Discussion["messages"] => {
    if (kind === "question") return [{ role: "user", text }];
    return kind === "answer" ? [{ role: "assistant", text }] : [];
  });
  const index = chips.texts.findIndex((text) => {
    const capsule = findCapsule(text)?.data;
    return capsule?.tag === "side_conversation" && capsule.body.id === id;
  });
  put(chips, index, { tag: "side_conversation", body: { id, passage: passage || undefined, messages } });
}

function put(chips: Chips, index: number, capsule: Capsule): void {
  if (!chips.put(index, writeCapsule(capsule), labelOf(capsule)))
    throw new BridgeError("composer_busy", t("composer_busy"));
  chips.focus();
}

function labelOf({ tag, body }: Capsule): string {
  if (tag === "side_conversation") return t("discussion", { count: body.messages.length });
  return t(body.length === 1 ? "oneAnnotation" : "annotations", { count: body.length });
}

export function CapsuleButton({ capsule }: { capsule: Capsule }) {
  const open = ({ currentTarget }: { currentTarget: Element }) =>
    preview.set({ anchor: currentTarget, capsule });
  return (
    <button
      type="button"
      className="sb-capsule"
      onPointerEnter={open}
      onFocus={open}
      onClick={open}
      onBlur={() => document.querySelector(".sb-preview:hover") || preview.set(undefined)}
    >
      <Icon name="attach" />
      {labelOf(capsule)}
    </button>
  );
}

export function SentCapsule({ node }: { node: Found<Capsule> }) {
  return <CapsuleButton capsule={node.data} />;
}

/** DSH draws the chip in the composer, so the pointer is followed from outside it. */
export function Preview() {
  const scope = useScope();
  const shown = useStore(preview);
  useEffect(() => {
    let leaving: number | undefined;
    const hide = () => preview.set(undefined);
    const follow = scope.guard(({ target }: Event) => {
      clearTimeout(leaving);
      const chip = chipAt(target);
      if (chip) {
        const chips = new Chips(scope.ctx, chip.session);
        const capsule = findCapsule(chips.texts[chip.index] ?? "")?.data;
        preview.set(capsule && { anchor: chip.element, capsule, remove: () => chips.remove(chip.index) });
      } else if (preview.get() && !(target as Element).closest?.(".sb-preview, .sb-capsule")) {
        leaving = setTimeout(hide, LINGER_MS);
      }
    });
    const listening = new AbortController();
    addEventListener("pointerover", follow, listening);
    addEventListener("keydown", hide, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [scope]);
  return shown ? createPortal(<Card {...shown} />, document.body) : null;
}

function Card({ anchor, capsule, remove }: NonNullable<ReturnType<typeof preview.get>>) {
  const card = useRef<HTMLElement>(null);
  useFloating(card, anchor, "above");
  const removeAndHide = () => {
    remove?.();
    preview.set(undefined);
  };
  return (
    <aside ref={card} className="sb-float sb-preview" aria-label={labelOf(capsule)}>
      <header>
        {labelOf(capsule)}
        {remove && <IconButton icon="close" label={t("remove")} onClick={removeAndHide} />}
      </header>
      {capsule.tag === "annotations" ? <Annotations all={capsule.body} /> : <Messages {...capsule.body} />}
    </aside>
  );
}

function Annotations({ all }: { all: Annotation[] }) {
  return (
    <ol>
      {[...all.entries()].map(([number, { passage, comment }]) => (
        <li key={number}>
          <blockquote>{passage}</blockquote>
          {comment && <p>{comment}</p>}
        </li>
      ))}
    </ol>
  );
}

function Messages({ passage, messages }: Discussion) {
  return (
    <div>
      {passage && <blockquote>{passage}</blockquote>}
      {[...messages.entries()].map(([number, { role, text }]) => (
        <p key={number} data-role={role}>
          {text}
        </p>
      ))}
    </div>
  );
}
