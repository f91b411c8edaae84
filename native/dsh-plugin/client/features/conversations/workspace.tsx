// The Subagents and Goal sections, which show what DSH already knows.
import { useMemo } from "react";
import { openSubagent, sessionSummaries, type TabProps } from "../../dsh/side-tab";
import { useScope, useStore, useSwitch } from "../../hooks";
import type { Note } from "./board";
import { Draft, Failure } from "./controls";
import { Dot } from "./entries";
import { attempt, drafts, placeIn, submitDraft, useRow } from "./state";
import { t } from "./strings";

export function Subagents({ sessionId, useProjection }: TabProps) {
  const scope = useScope();
  const { byId } = useStore(useMemo(() => sessionSummaries(scope.ctx), [scope]));
  const children = useProjection("subagentCatalog") ?? [];
  return (
    <div className="sb-scroll">
      {!children.length && <p className="sb-empty">{t("noSubagents")}</p>}
      <ul className="sb-list">
        {children.map((child) => {
          const { running, projectionValues } = byId[child.id] ?? {};
          const state = running
            ? "running"
            : projectionValues?.subagentTiming?.lastTurnCompleted
              ? "done"
              : "idle";
          return (
            <li key={child.id}>
              <button
                type="button"
                className="sb-item"
                disabled={child.mode === "external"}
                onClick={scope.guard(() => openSubagent(scope.ctx, sessionId, child))}
              >
                <Dot state={state} />
                <span>{child.label ?? child.id}</span>
                <span className="sb-tag">{t(state)}</span>
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}

export function Goal({ sessionId: session, useProjection }: TabProps) {
  const { bridge } = useScope();
  const goal = useProjection("goal")?.goal;
  const seen = goal?.phase === "complete" ? undefined : goal;
  const place = placeIn(session, "goal");
  const draft = useRow(drafts, place);
  const submit = () =>
    submitDraft(place, (objective) => bridge.request("side.goal", { session, objective, seen }));
  const addToDraft = (...texts: string[]) =>
    drafts.set(place, [drafts.get(place), ...texts].filter(Boolean).join("\n"));
  const copyBoard = async () =>
    addToDraft(...(await bridge.request<Note[]>("board.read", { session })).map(({ text }) => text));
  return (
    <>
      <div className="sb-scroll">
        {goal ? (
          <article className="sb-goal">
            <span className="sb-tag">{t(goal.phase)}</span>
            <p className="sb-plain">{goal.objective}</p>
          </article>
        ) : (
          <p className="sb-empty">{t("noGoal")}</p>
        )}
      </div>
      <Failure place={place} />
      <p className="sb-hint sb-foot">{t("goalHint")}</p>
      <div className="sb-composer">
        <Draft place={place} label={t("objective")} onEnter={submit} />
        <footer className="sb-buttons">
          {seen && !draft && (
            <button type="button" onClick={() => addToDraft(seen.objective)}>
              {t("fromGoal")}
            </button>
          )}
          {useSwitch("board") && (
            <button type="button" onClick={() => attempt(place, copyBoard)}>
              {t("fromBoard")}
            </button>
          )}
          <button type="button" className="sb-primary" disabled={!draft?.trim()} onClick={submit}>
            {t(seen ? "updateGoal" : "createGoal")}
          </button>
        </footer>
      </div>
    </>
  );
}
