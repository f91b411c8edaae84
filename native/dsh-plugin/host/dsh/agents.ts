// Who is calling: DSH's agents, their sessions and their models.
import type { Context } from "../../shared/cordis";
import type { Scope } from "../../shared/scope";

export interface Session {
  id: string;
  header: { cwd?: string; origin?: "subagent"; parentSession?: string };
  requestHeader(): { config: { provider: string; model: string } } | undefined;
}

export interface Agent {
  id: string;
  session: Session;
}

interface Sessions {
  get(id: string): Session | undefined;
}

interface Titles {
  get(session: Session): { title: string } | undefined;
}

interface Models {
  resolveModelInfo(provider: string, model: string): Promise<{ inputModalities?: string[] }>;
}

export function titleOf(ctx: Context, session: Session): string | undefined {
  return (ctx.get("sessionTitle") as Titles | undefined)?.get(session)?.title;
}

/** For a subagent, the session at the top of its chain. An ordinary fork also names a parent, but stands alone. */
export function topSessionOf(ctx: Context, session: Session): string | undefined {
  const { origin, parentSession } = session.header;
  if (origin !== "subagent" || !parentSession) return undefined;
  const parent = (ctx.get("sessions") as Sessions | undefined)?.get(parentSession);
  return (parent && topSessionOf(ctx, parent)) ?? parentSession;
}

/** Goes by the last request, since an agent's own options go stale when the user changes model. */
export async function modelTakesImages(ctx: Context, session: Session): Promise<boolean> {
  const config = session.requestHeader()?.config;
  const models = ctx.get("llm") as Models | undefined;
  const info =
    config && (await models?.resolveModelInfo(config.provider, config.model).catch(() => undefined));
  return info?.inputModalities?.includes("image") ?? false;
}

export function onSessionEnd(scope: Scope, ended: (id: string) => void): void {
  scope.on("session/disposed", (session: Session) => ended(session.id));
  scope.on("subagent/end", (run: { id: string }) => ended(run.id));
}

/** DSH gives a new agent no turn until `prepare` has finished. */
export function beforeEachAgent(scope: Scope, prepare: () => Promise<void>): void {
  scope.on("agent/created", prepare);
}
