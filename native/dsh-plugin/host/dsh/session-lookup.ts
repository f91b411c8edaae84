// Finds sessions, loaded or only stored.
import { type Context, service } from "../../shared/cordis";
import { BridgeError } from "../../shared/errors";
import type { Header } from "./session-text";

interface Logs {
  list(): Promise<{ header: Header }[]>;
  stat(id: string): Promise<{ header: Header } | undefined>;
}

export async function storedHeaders(ctx: Context): Promise<Header[]> {
  return (await service<Logs>(ctx, "sessionPersistence", "list").list()).map(({ header }) => header);
}

export async function storedHeader(ctx: Context, id: string): Promise<Header | undefined> {
  return (await service<Logs>(ctx, "sessionPersistence", "stat").stat(id))?.header;
}

/** Loads the session if need be. */
export async function agentOf<Agent>(ctx: Context, id: string): Promise<Agent> {
  type Controller = { resolveAgent(id: string): Promise<{ agent: Agent } | { error: Error }> };
  const found = await service<Controller>(ctx, "sessionController", "resolveAgent").resolveAgent(id);
  if ("error" in found) throw new BridgeError("unavailable", `DSH cannot open it: ${found.error.message}`);
  return found.agent;
}

/** At any depth, each before its parent. An ordinary fork also names a parent, but stands alone. */
export function subagentsIn(
  headers: Pick<Header, "id" | "origin" | "parentSession">[],
  id: string,
): string[] {
  const subagents = headers.filter(({ origin }) => origin === "subagent");
  const children = Map.groupBy(subagents, ({ parentSession }) => parentSession);
  const family = new Set([id]);
  for (const parent of family) for (const child of children.get(parent) ?? []) family.add(child.id);
  return [...family].slice(1).reverse();
}
