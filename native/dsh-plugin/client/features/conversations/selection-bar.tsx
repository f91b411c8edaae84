// The actions that appear beside text selected in a finished message.
import { useEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { type Selected, selectedPassage } from "../../dsh/chat-selection";
import { sessionOnScreen } from "../../dsh/page";
import { useScope, useSwitch } from "../../hooks";
import { askAbout, pin, show } from "./actions";
import { annotate } from "./capsules";
import { Editor, useFloating } from "./controls";
import { attempt, drafts, failures, placeIn } from "./state";
import { t } from "./strings";

const COMMENT = "comment";

interface Offer extends Selected {
  byTouch: boolean;
  commenting?: boolean;
}

export function SelectionBar() {
  const scope = useScope();
  const [offer, setOffer] = useState<Offer>();
  useEffect(() => {
    let byTouch = false;
    let dragging = false;
    let inBar = false;
    const look = scope.guard(() => {
      if (inBar) return;
      const found = dragging ? undefined : selectedPassage(scope.ctx);
      const onScreen = found && found.session === sessionOnScreen(scope.ctx).get();
      setOffer((now) => (now?.commenting ? now : onScreen ? { ...found, byTouch } : undefined));
    });
    const press = ({ target, pointerType }: PointerEvent) => {
      // A tap clears the selection before its click arrives.
      inBar = target instanceof Element && target.closest(".sb-selection") !== null;
      if (inBar) return;
      byTouch = pointerType !== "mouse";
      dragging = !byTouch;
      setOffer(undefined);
    };
    const release = () => {
      dragging = false;
      look();
    };
    const leaveBar = () => {
      inBar = false;
    };
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    document.addEventListener("selectionchange", look, options);
    addEventListener("pointerdown", press, options);
    addEventListener("pointerup", release, options);
    addEventListener("pointercancel", release, options);
    addEventListener("click", leaveBar, options);
    return () => listening.abort();
  }, [scope]);
  return offer ? createPortal(<Bar offer={offer} setOffer={setOffer} />, document.body) : null;
}

interface BarProps {
  offer: Offer;
  setOffer(offer: Offer | undefined): void;
}

function Bar({ offer, setOffer }: BarProps) {
  const bar = useRef<HTMLDivElement>(null);
  // A phone puts its own menu above the selection.
  useFloating(bar, offer.range, offer.byTouch ? "below" : "above");
  return (
    <div ref={bar} className="sb-float sb-selection">
      {offer.commenting ? (
        <Comment offer={offer} setOffer={setOffer} />
      ) : (
        <Actions offer={offer} setOffer={setOffer} />
      )}
    </div>
  );
}

function Actions({ offer, setOffer }: BarProps) {
  const scope = useScope();
  const { session, text } = offer;
  const finish = (work: () => unknown) => () => {
    getSelection()?.removeAllRanges();
    setOffer(undefined);
    work();
  };
  const comment = () => {
    drafts.set(COMMENT, undefined);
    failures.set(COMMENT, undefined);
    setOffer({ ...offer, commenting: true });
  };
  const pinPassage = () => {
    show(scope, session, { section: "board" });
    return attempt(placeIn(session, "board"), () => pin(scope, session, text));
  };
  const actions = [
    [useSwitch("addToChat"), t("addToChat"), comment],
    [useSwitch("moreDetails"), t("moreDetails"), finish(() => askAbout(scope, offer, t("explain")))],
    [useSwitch("askInSideChat"), t("askInSideChat"), finish(() => askAbout(scope, offer))],
    [useSwitch("board"), t("pin"), finish(pinPassage)],
  ] as const;
  return (
    <div role="toolbar" aria-label={t("selection")} onMouseDown={(event) => event.preventDefault()}>
      {actions.map(
        ([on, label, act]) =>
          on && (
            <button key={label} type="button" onClick={scope.guard(act)}>
              {label}
            </button>
          ),
      )}
    </div>
  );
}

function Comment({ offer, setOffer }: BarProps) {
  const { ctx } = useScope();
  const cancel = () => setOffer(undefined);
  const save = async () => {
    const annotation = { passage: offer.text, comment: drafts.get(COMMENT)?.trim() || undefined };
    if (await attempt(COMMENT, () => annotate(ctx, offer.session, annotation))) cancel();
  };
  return (
    <div className="sb-comment">
      <blockquote>{offer.text}</blockquote>
      <Editor place={COMMENT} label={t("comment")} onSave={save} onCancel={cancel} />
    </div>
  );
}
