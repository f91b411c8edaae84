// One conversation: its transcript, the approvals that it waits for, and its composer.
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { useScope, useStore } from "../../hooks";
import { language } from "../../strings";
import { send } from "./actions";
import { attach, CapsuleButton } from "./capsules";
import { Draft, Failure, Icon, IconButton, isComposing } from "./controls";
import { Dot, laidOut, Row } from "./entries";
import { refresh } from "./mirror";
import { type Conversation, statusOf } from "./model";
import { ModelPicker } from "./model-picker";
import { attempt, drafts, failures, pending, useRow } from "./state";
import { t } from "./strings";

const AT_END_PX = 32;

interface Approval {
  id: string;
  conversation: string;
  tool: string;
  input: string;
  /** By language. */
  reasons: { en: string; zh?: string };
}

interface ThreadProps {
  conversation: Conversation;
  focused: boolean;
  onBack(): void;
  onClose(): void;
}

export function Thread({ conversation, focused, onBack, onClose }: ThreadProps) {
  const { ctx } = useScope();
  const { id, kind, session, passage, heading, entries } = conversation;
  const status = statusOf(conversation);
  const lastQuestion = entries.findLastIndex((entry) => entry.kind === "question");
  const isLive = (index: number) =>
    status !== "idle" &&
    (entries[index]?.kind === "tool" ? index > lastQuestion : index === entries.length - 1);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || isComposing(event)) return;
    event.stopPropagation();
    // Closing a fork erases its work, which is too much for a stray key.
    (kind === "side" ? onBack : onClose)();
  };
  return (
    <section
      className="sb-thread"
      aria-label={t(kind)}
      data-status={status}
      tabIndex={-1}
      onKeyDown={onKeyDown}
    >
      <header>
        <IconButton icon="back" label={t("back")} onClick={onBack} />
        <h2>{heading.title || t("untitled")}</h2>
        <span className="sb-tag">{t(kind)}</span>
        <IconButton icon="close" label={t("close")} onClick={onClose} />
      </header>
      <FollowingEnd restartsAt={lastQuestion}>
        {passage && <CapsuleButton capsule={{ tag: "annotations", body: [{ passage }] }} />}
        {!entries.length && !conversation.ending && <p className="sb-hint">{t(`${kind}Hint`)}</p>}
        {[...entries.entries()].map(([index, entry]) => (
          <Row
            key={index}
            entry={entry}
            conversation={id}
            session={session}
            live={isLive(index)}
            interim={entries[index + 1]?.kind === "tool"}
          />
        ))}
        {status === "running" && <Dot state="running" />}
        {status === "idle" && entries.some((entry) => entry.kind === "answer") && (
          <button
            type="button"
            className="sb-attach"
            onClick={() => attempt(id, () => attach(ctx, conversation))}
          >
            <Icon name="attach" />
            {t("addToConversation")}
          </button>
        )}
      </FollowingEnd>
      <Approvals conversation={id} />
      <Ending conversation={conversation} />
      <Failure place={id} />
      <Composer conversation={conversation} focused={focused} />
    </section>
  );
}

/** Stays scrolled to its end as it grows, until the user scrolls up, and again from the next question. */
function FollowingEnd({ restartsAt, children }: { restartsAt: number; children: ReactNode }) {
  const content = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const frame = content.current?.parentElement;
    if (!content.current || !frame || restartsAt < 0) return;
    let following = true;
    let lastTop = frame.scrollTop;
    frame.onscroll = () => {
      const atEnd = frame.scrollHeight - frame.scrollTop - frame.clientHeight < AT_END_PX;
      following = atEnd || (following && frame.scrollTop >= lastTop);
      lastTop = frame.scrollTop;
    };
    const grown = new ResizeObserver(() => following && frame.scrollTo(0, frame.scrollHeight));
    grown.observe(content.current);
    grown.observe(frame);
    return () => grown.disconnect();
  }, [restartsAt]);
  return (
    <div className="sb-scroll">
      <div ref={content} className="sb-entries">
        {children}
      </div>
    </div>
  );
}

function Approvals({ conversation }: { conversation: string }) {
  const { bridge } = useScope();
  const all = useStore(bridge.topic<Approval[]>("sideApprovals"));
  const approval = all?.find((each) => each.conversation === conversation);
  if (!approval) return null;
  const { id, tool, input, reasons } = approval;
  const reason = reasons[language.get()] ?? reasons.en;
  // The second half of a double click must not answer the next approval unseen.
  const answer = (allow: boolean, clicks: number) =>
    clicks < 2 && attempt(conversation, () => bridge.request("side.approve", { id, allow }));
  return (
    <section key={id} className="sb-approval" aria-label={t("waiting")}>
      <h3>{t("approve", { tool })}</h3>
      {reason && <p>{reason}</p>}
      {input && <pre>{laidOut(input)}</pre>}
      <footer className="sb-buttons">
        <button type="button" onClick={({ detail }) => answer(false, detail)}>
          {t("reject")}
        </button>
        <button type="button" className="sb-primary" onClick={({ detail }) => answer(true, detail)}>
          {t("allowOnce")}
        </button>
      </footer>
    </section>
  );
}

function Ending({ conversation: { id, kind, ending } }: { conversation: Conversation }) {
  const scope = useScope();
  const mayReturn = !useStore(scope.bridge.online) && ending === "lost" && kind !== "chat";
  if (!ending) return null;
  return (
    <p className="sb-failure" role="alert">
      {t(mayReturn ? "disconnected" : ending)}
      {mayReturn && (
        <button type="button" onClick={() => attempt(id, () => refresh(scope))}>
          {t("reconnect")}
        </button>
      )}
    </p>
  );
}

function Composer({ conversation, focused }: { conversation: Conversation; focused: boolean }) {
  const scope = useScope();
  const { id, kind, heading, ending } = conversation;
  const sending = useRow(pending, id);
  const written = Boolean(useRow(drafts, id)?.trim());
  const replying = statusOf(conversation) !== "idle";
  const ready = !replying && !ending && heading.takesQuestions;
  const stop = () => {
    sending?.abort();
    scope.bridge.request("side.stop", { id }).catch((error) => failures.set(id, error));
  };
  if (!heading.takesQuestions && !replying) return <p className="sb-hint sb-foot">{t("answered")}</p>;
  return (
    <div className="sb-composer">
      {heading.takesQuestions && (
        <Draft
          place={id}
          label={t(kind === "chat" ? "askAbout" : "ask")}
          focused={focused}
          onEnter={() => ready && send(scope, id)}
        />
      )}
      <footer>
        <ModelPicker id={id} heading={heading} ending={ending} />
        {replying || sending ? (
          <IconButton className="sb-send" icon="stop" label={t("stop")} onClick={stop} />
        ) : (
          <IconButton
            className="sb-send"
            icon="send"
            label={t("send")}
            disabled={!ready || !written}
            onClick={() => send(scope, id)}
          />
        )}
      </footer>
    </div>
  );
}
