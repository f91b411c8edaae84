// DSH's model providers, called with no agent or session.
import { type Context, service } from "../../shared/cordis";
import { BridgeError } from "../../shared/errors";
import type { Ending, LoadedSession, Model, Said } from "./session-text";

export const MODEL_SERVICES = ["llm", "sessionController", "sessionProjections", "agentDefaultModel"];

export interface Chunk {
  type: string;
  text?: string;
  reason?: Ending;
}

export interface Wrote {
  type: "wrote";
  kind: "answer" | "reasoning";
  text: string;
}

interface Models {
  stream(request: object): AsyncIterable<Chunk>;
  listModels(provider: string): Promise<{ id: string }[]>;
  resolveModelInfo(provider: string, model: string): Promise<{ reasoning?: { efforts: { id: string }[] } }>;
}

export function wroteIn({ type, text }: Chunk): Wrote | undefined {
  if (!text) return undefined;
  if (type === "text-delta") return { type: "wrote", kind: "answer", text };
  return type === "reasoning-delta" ? { type: "wrote", kind: "reasoning", text } : undefined;
}

/** For the end of a request or of a turn. */
export function problemIn({ kind, error, failure }: Ending): BridgeError | undefined {
  if (["stop", "completed", "tool-calls"].includes(kind)) return undefined;
  if (kind === "aborted" || kind === "interrupted") return new BridgeError("stopped", "Stopped.");
  if (kind === "max-tokens") return new BridgeError("cut_short", "The reply reached the model's own limit.");
  if (kind === "blocked")
    return new BridgeError("held_back", "DSH did not run this. Is the session archived?");
  return new BridgeError("model_error", (error ?? failure)?.message ?? kind);
}

export async function* complete(
  ctx: Context,
  { model, system, messages }: { model: Model; system: string; messages: Said[] },
  signal: AbortSignal,
): AsyncGenerator<Wrote> {
  const source = { kind: "model", provider: model.provider, model: model.model };
  const request = {
    ...routeOf(model),
    system,
    signal,
    messages: messages.map(({ role, text }) => ({
      role,
      content: [{ type: "text", text }],
      ...(role === "assistant" && { source }),
    })),
  };
  for await (const chunk of service<Models>(ctx, "llm", "stream").stream(request)) {
    const problem = chunk.reason && problemIn(chunk.reason);
    if (problem) throw problem;
    const wrote = wroteIn(chunk);
    if (wrote) yield wrote;
  }
}

/** Only these three fields, whatever else the caller sent. */
export function routeOf({ provider, model, reasoningEffort }: Model): Model {
  return { provider, model, ...(reasoningEffort && { reasoningEffort }) };
}

export async function isOffered(ctx: Context, { provider, model, reasoningEffort }: Model): Promise<boolean> {
  const models = service<Models>(ctx, "llm", "listModels", "resolveModelInfo");
  try {
    if (!(await models.listModels(provider)).some(({ id }) => id === model)) return false;
    const { reasoning } = await models.resolveModelInfo(provider, model);
    return !reasoningEffort || (reasoning?.efforts.some(({ id }) => id === reasoningEffort) ?? false);
  } catch {
    return false;
  }
}

/** One that the user has picked for the session's next turn. */
export function pendingModel(ctx: Context, id: string): Model | undefined {
  const session = service<{ get(id: string): LoadedSession | undefined }>(ctx, "sessions", "get").get(id);
  const projections = service<{
    stateOf(session: LoadedSession, key: string): { pending: Model | null } | undefined;
  }>(ctx, "sessionProjections", "stateOf");
  return (session && projections.stateOf(session, "modelSelection")?.pending) ?? undefined;
}

export function defaultModel(ctx: Context): Model {
  return service<{ currentSelection(): Model }>(
    ctx,
    "agentDefaultModel",
    "currentSelection",
  ).currentSelection();
}

export async function modelGroups(ctx: Context): Promise<unknown[]> {
  type Controller = { modelCatalog(): Promise<{ groups: unknown[] }> };
  return (await service<Controller>(ctx, "sessionController", "modelCatalog").modelCatalog()).groups;
}
