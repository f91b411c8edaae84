// The Side section: a session's side conversations, or one of them.
import { useScope, useSwitch } from "../../hooks";
import { close, show } from "./actions";
import { Draft, Failure, IconButton } from "./controls";
import { Dot } from "./entries";
import { type Conversation, statusOf } from "./model";
import { drafts, placeIn, submitDraft, useConversationsOf, useRow, type View, views } from "./state";
import { t } from "./strings";
import { Thread } from "./thread";

export function Side({ session, view, closeTab }: { session: string; view: View; closeTab(): void }) {
  const scope = useScope();
  const all = useConversationsOf(session);
  const shown = all.find(({ id }) => id === view.id);
  if (view.opening) return null;
  if (!shown) return <List session={session} all={all} />;
  const closeShown = () => {
    void close(scope, shown);
    if (view.borrowed && all.length === 1) closeTab();
  };
  return (
    <Thread
      key={shown.id}
      conversation={shown}
      focused={view.wantsFocus ?? false}
      onBack={() => views.set(session, { section: "side" })}
      onClose={closeShown}
    />
  );
}

function List({ session, all }: { session: string; all: Conversation[] }) {
  const scope = useScope();
  const place = placeIn(session, "side");
  const written = Boolean(useRow(drafts, place)?.trim());
  const enter = (id: string) => views.set(session, { section: "side", id, wantsFocus: true });
  const start = () =>
    submitDraft(place, async (question) =>
      enter(await scope.bridge.request<string>("side.fork", { session, kind: "side", question })),
    );
  return (
    <>
      <div className="sb-scroll">
        {!all.length && <p className="sb-empty">{t("noConversations")}</p>}
        <ul className="sb-list">
          {all.map((each) => (
            <li key={each.id}>
              <button type="button" className="sb-item" onClick={() => enter(each.id)}>
                <Dot state={stateOf(each)} />
                <span>{each.heading.title || t("untitled")}</span>
                <span className="sb-tag">{t(each.kind)}</span>
              </button>
              <IconButton icon="close" label={t("close")} onClick={() => close(scope, each)} />
            </li>
          ))}
        </ul>
      </div>
      <Failure place={place} />
      {useSwitch("side") && (
        <div className="sb-composer sb-one-line">
          <Draft place={place} label={t("start")} onEnter={start} />
          <IconButton className="sb-send" icon="send" label={t("send")} disabled={!written} onClick={start} />
        </div>
      )}
    </>
  );
}

function stateOf(conversation: Conversation) {
  const status = statusOf(conversation);
  const last = conversation.entries.at(-1);
  if (status !== "idle" || !last || last.name === "stopped") return status;
  return last.kind === "notice" || conversation.ending ? "failed" : "done";
}

/** Above the main composer, so that work in the background is never out of sight. */
export function Activity({ sessionId }: { sessionId: string }) {
  const scope = useScope();
  const busy = useConversationsOf(sessionId).filter(
    (each) => each.kind === "side" && statusOf(each) !== "idle",
  );
  if (!busy.length) return null;
  return (
    <div className="sb-activity">
      {busy.map(({ id, heading }) => (
        <button
          key={id}
          type="button"
          onClick={scope.guard(() => show(scope, sessionId, { section: "side", id }))}
        >
          <Dot state={heading.status} />
          <span>{heading.title}</span>
        </button>
      ))}
    </div>
  );
}
