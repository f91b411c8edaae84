// The buttons on messages, and what follows a rewrite in every page that shows its source.
import { type ComponentType, useState } from "react";
import { createPortal } from "react-dom";
import type { Target } from "../../../shared/history";
import { Store } from "../../../shared/store";
import { historyParts, OVERLAY_SLOT } from "../../dsh/history-parts";
import {
  ANSWER_ACTIONS_SLOT,
  InPromptActions,
  isSubagent,
  type PromptProps,
  useStepInReach,
  wrapPrompts,
} from "../../dsh/message-actions";
import { SessionSwitch } from "../../dsh/session-switching";
import type { ClientScope } from "../../feature";
import { useScope, useStore } from "../../hooks";
import { IconButton, useReady } from "./controls";
import { DeleteMessageDialog } from "./delete-message";
import { Editor } from "./editor";
import { t } from "./strings";

/** The message whose deletion awaits confirmation. */
const doomed = new Store<Target | undefined>(undefined);

export function startMessageActions(scope: ClientScope): void {
  historyParts();
  const sessions = new SessionSwitch(scope.ctx);
  scope.serve("history.replaced", async ({ session, by }: { session: string; by: string }) => {
    if (sessions.onScreen.get() === session) await sessions.open(by);
  });
  scope.own(wrapPrompts(scope.ctx, (Original) => scope.isolate(withActions(Original), Original)));
  scope.slot({ name: ANSWER_ACTIONS_SLOT, id: "shell-bridge-delete", order: 900 }, AnswerActions);
  scope.slot({ name: OVERLAY_SLOT, id: "shell-bridge-delete-step" }, StepActions);
  scope.slot({ name: OVERLAY_SLOT, id: "shell-bridge-delete-message" }, Dialog);
  scope.own(() => doomed.set(undefined));
}

function withActions(Original: ComponentType<PromptProps>) {
  return function Prompt(props: PromptProps) {
    const { EditIcon } = historyParts();
    const editable = useReady("editMessage");
    const [editing, setEditing] = useState(false);
    if (isSubagent(useScope().ctx, props.sessionId)) return <Original {...props} />;
    // Whatever becomes of the link or the switch meanwhile, typed text stays.
    if (editing) return <Editor {...props} onClose={() => setEditing(false)} />;
    return (
      <>
        <Original {...props} />
        <InPromptActions>
          {editable && (
            <IconButton label={t("edit")} onClick={() => setEditing(true)}>
              <EditIcon />
            </IconButton>
          )}
          <DeleteButton target={{ session: props.sessionId, seq: props.node.data.seq }} />
        </InPromptActions>
      </>
    );
  };
}

function DeleteButton({ target }: { target: Target }) {
  const { TrashIcon } = historyParts();
  if (!useReady("deleteMessage")) return null;
  return (
    <IconButton label={t("deleteMessage")} onClick={() => doomed.set(target)}>
      <TrashIcon />
    </IconButton>
  );
}

function AnswerActions({ sessionId, messageId }: { sessionId: string; messageId: string }) {
  if (isSubagent(useScope().ctx, sessionId)) return null;
  return (
    <span className="sb-history-answer" data-sb-answer={messageId}>
      <DeleteButton target={{ session: sessionId, messageId }} />
    </span>
  );
}

function StepActions() {
  const step = useStepInReach(useScope().ctx);
  if (!step) return null;
  return createPortal(
    <span className="sb-history-step">
      <DeleteButton target={{ session: step.session, seq: step.seq }} />
    </span>,
    step.row,
  );
}

function Dialog() {
  const target = useStore(doomed);
  return target ? <DeleteMessageDialog target={target} onClose={() => doomed.set(undefined)} /> : null;
}
