import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import type { PromptProps } from "../../dsh/message-actions";
import { useScope } from "../../hooks";
import { Failure, useAttempt } from "./controls";
import { t } from "./strings";

/** Takes the place of the user's message. Its keys are the composer's. */
export function Editor({ sessionId, node, onClose }: PromptProps & { onClose(): void }) {
  const { seq, content } = node.data;
  const { bridge } = useScope();
  const { busy, error, attempt } = useAttempt();
  const [text, setText] = useState(() =>
    content.map((block) => (block.type === "text" ? block.text : "")).join(""),
  );
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    field.current?.focus();
    field.current?.setSelectionRange(field.current.value.length, field.current.value.length);
  }, []);

  const attachments = content.filter(({ type }) => type !== "text").length;
  const empty = !text.trim() && !attachments;
  const send = () => {
    if (!empty)
      attempt(() => bridge.request("history.edit", { session: sessionId, seq, text }).then(onClose));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const sends = event.key === "Enter" && !event.shiftKey;
    // Both keys also end an input method's composition, which Safari reports only as key code 229.
    if (event.nativeEvent.isComposing || event.keyCode === 229 || !(sends || event.key === "Escape")) return;
    event.preventDefault();
    event.stopPropagation();
    if (sends) send();
    else if (!busy) onClose();
  };

  return (
    <div className="sb-history sb-history-editor">
      <textarea
        ref={field}
        aria-label={t("editLabel")}
        value={text}
        readOnly={busy}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
      />
      {attachments > 0 && <small>{t("attachmentsKept", { count: attachments })}</small>}
      <Failure error={error} />
      <footer>
        <small>{t("editNote")}</small>
        <button type="button" disabled={busy} onClick={onClose}>
          {t("cancel")}
        </button>
        <button type="button" data-tone="primary" disabled={busy || empty} onClick={send}>
          {t("editSend")}
        </button>
      </footer>
    </div>
  );
}
