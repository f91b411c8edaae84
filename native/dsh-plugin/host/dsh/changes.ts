// The turns of DSH's sessions, and the diff that DSH records for each.
import { type Context, service } from "../../shared/cordis";
import { BridgeError } from "../../shared/errors";
import type { Scope } from "../../shared/scope";
import type { Session } from "./agents";

export interface TurnEnd {
  session: string;
  turn: number;
  /** Of the event that announced its changes, if it made any. */
  seq: number | null;
  files: number;
}

interface TurnEvent {
  type: string;
  seq: number;
  data: { turn: number; reason?: { kind: string } };
}

interface WorkspaceChanges {
  summary(session: string, seq: number): { files: object[]; total: number } | undefined;
  diff(session: string, seq: number, index: number, signal: AbortSignal): Promise<object | undefined>;
}

function recorder(ctx: Context): WorkspaceChanges {
  return service<WorkspaceChanges>(ctx, "workspaceChanges", "summary", "diff");
}

/** A subagent's session is on no page, and gets no diff. */
export function isListed(ctx: Context, id: string): boolean {
  const sessions = ctx.get("sessions") as { get(id: string): Session | undefined } | undefined;
  return sessions?.get(id)?.header.origin !== "subagent";
}

/** Returns a way to ask for a session's running turn, if its changes are being recorded. */
export function followTurns(scope: Scope, ended: (end: TurnEnd) => void) {
  const running = new Map<string, { turn: number; seq?: number }>();
  const announce = (session: string, turn: number, seq?: number) => {
    const files = seq === undefined ? 0 : (recorder(scope.ctx).summary(session, seq)?.files.length ?? 0);
    ended({ session, turn, seq: files ? (seq ?? null) : null, files });
  };
  scope.on("session/disposed", ({ id }: Session) => running.delete(id));
  scope.on("session/event", async ({ id }: Session, { type, seq, data }: TurnEvent) => {
    const now = running.get(id);
    if (type === "turn/start" && scope.ctx.get("workspaceChanges") && isListed(scope.ctx, id)) {
      running.set(id, { turn: data.turn });
    } else if (type === "turn/end" && now) {
      running.delete(id);
      if (now.seq !== undefined || data.reason?.kind === "completed") announce(id, now.turn, now.seq);
    } else if (type === "workspace/changes" && now?.turn === data.turn) {
      now.seq = seq;
    } else if (type === "workspace/changes") {
      // A turn that was cut short is recorded after its end, and the summary is stored after this event.
      await Promise.resolve();
      announce(id, data.turn, seq);
    }
  });
  return (session: string) => running.get(session)?.turn;
}

export async function turnDiff(ctx: Context, session: string, seq: number, signal: AbortSignal) {
  const changes = recorder(ctx);
  const summary = changes.summary(session, seq);
  if (!summary) throw new BridgeError("diff_gone", "DSH no longer has that turn's diff.");
  const files = [];
  for (const [index, file] of summary.files.entries())
    files.push({ ...file, ...(await changes.diff(session, seq, index, signal)) });
  return { files, total: summary.total };
}
