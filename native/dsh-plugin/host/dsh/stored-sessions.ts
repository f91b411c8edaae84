// Sessions as a whole: loading one, storing a new one from a log, and removing one.
import { randomUUID } from "node:crypto";
import { dirname } from "node:path";
import { type Context, need, service } from "../../shared/cordis";
import { ERASURE_SERVICES, Eraser } from "./erasure";
import { LOG_VERSION, type Log, type Message } from "./log-format";
import { agentOf, storedHeader, storedHeaders, subagentsIn } from "./session-lookup";
import { unloader } from "./unloading";

export const SESSION_SERVICES = [...ERASURE_SERVICES, "agentLoop", "sessionController", "workspaceRegistry"];

interface Header {
  id: string;
  version: number;
  cwd?: string;
  origin?: "subagent";
  parentSession?: string;
}

interface Session {
  header: Header;
  snapshotEvents(from?: number): Log;
}

export interface LoadedAgent {
  id: string;
  session: Session;
  options: object;
  inbox: { nextTurn: Message[]; nextStep: Message[] };
  inject(message: Message): void;
  followup(message: Message): void;
}

interface Sessions {
  list(): Session[];
  prepare(id: string, options: object): Session;
  flush(session: Session): Promise<unknown>;
}

interface Logs {
  root: string;
  stat: unknown;
  list: unknown;
  create(
    header: Header,
    options: object,
  ): Promise<{ append(events: Log): Promise<void>; close(): Promise<void> }>;
}

interface Controller {
  resolveAgent: unknown;
  agents: {
    ctx: Context;
    presetForSession(session: Session): string | undefined;
    composeAgent(preset: string | undefined): Promise<{ setup: unknown }>;
    selectionFor(agent: LoadedAgent): { current: object };
    selectForNextRequest(agent: LoadedAgent, selection: object): void;
  };
}

export class StoredSessions {
  readonly unload: (id: string) => Promise<void>;
  protected readonly sessions: Sessions;
  protected readonly logs: Logs;
  protected readonly controller: Controller;
  private readonly eraser: Eraser;

  constructor(protected readonly ctx: Context) {
    this.sessions = service<Sessions>(ctx, "sessions", "list", "prepare", "flush");
    this.logs = service<Logs>(ctx, "sessionPersistence", "root", "stat", "list", "create");
    this.controller = service<Controller>(ctx, "sessionController", "resolveAgent");
    this.eraser = new Eraser(ctx);
    this.unload = unloader(ctx);
  }

  /** The folder that holds DSH's folder of logs. */
  get home(): string {
    return dirname(this.logs.root);
  }

  headerOf(id: string) {
    return storedHeader(this.ctx, id);
  }

  load(id: string): Promise<LoadedAgent> {
    return agentOf(this.ctx, id);
  }

  async remove(id: string): Promise<void> {
    await this.unload(id);
    await this.eraser.erase(id);
  }

  async subagentsOf(id: string): Promise<string[]> {
    const loaded = this.sessions.list().map(({ header }) => header);
    return subagentsIn([...(await storedHeaders(this.ctx)), ...loaded], id);
  }
}

/** Needs more of DSH's internals than removing a session does. */
export class Forks extends StoredSessions {
  constructor(ctx: Context) {
    super(ctx);
    for (const name of [
      "ctx",
      "presetForSession",
      "composeAgent",
      "selectionFor",
      "selectForNextRequest",
    ] as const)
      need(this.controller.agents?.[name], `sessionController.agents.${name}`);
    const { version } = this.sessions.prepare(newSessionId(), {}).header;
    if (version !== LOG_VERSION)
      throw new Error(`this DSH's logs have version ${version}, not ${LOG_VERSION}`);
  }

  /**
   * Stores `seed` as a fork of `source`, with its directory, preset, model and token limit. DSH then loads it
   * from disk, with all the checks of a later start. The caller removes the session if this throws.
   */
  async create(id: string, source: LoadedAgent, seed: Log): Promise<LoadedAgent> {
    const { agents } = this.controller;
    const agentPreset = agents.presetForSession(source.session);
    const { setup } = await agents.composeAgent(agentPreset);
    const meta = { cwd: source.session.header.cwd, parentSession: source.id, isSeeded: true, agentPreset };
    const inherited = { inheritedEventCount: seed.length };
    const draft = this.sessions.prepare(id, { seed, meta, ...inherited });
    const file = await this.logs.create(draft.header, inherited);
    await file.append(draft.snapshotEvents()).finally(() => file.close());

    // In the controller's context, since an agent ends with the one that loaded it, and a feature can be switched off.
    const loader = service<{ resume(options: object): Promise<{ agent: LoadedAgent }> }>(
      agents.ctx,
      "agents",
    );
    const { agent } = await loader.resume({ resumeSessionId: id, agentOptions: source.options, setup });
    agents.selectForNextRequest(agent, agents.selectionFor(source).current);
    // A title that was drawn from a deleted message has gone with it.
    const titles = this.ctx.get("sessionTitle") as { ensureFallback?(session: Session): unknown } | undefined;
    await titles?.ensureFallback?.(agent.session);
    return agent;
  }

  async flush(agent: LoadedAgent): Promise<void> {
    await this.sessions.flush(agent.session);
  }
}

export function newSessionId(): string {
  return `session-${randomUUID()}`;
}

/** `original` with other text, as a new message. Its attachments stay. */
export function withText(original: Message, text: string): Message {
  const content = original.content.filter(({ type }) => type !== "text");
  const place = original.content.findIndex(({ type }) => type === "text");
  if (text.trim()) content.splice(place < 0 ? content.length : place, 0, { type: "text", text });
  const { clientTimeZone } = original.source;
  const source = { kind: "user", rpcId: randomUUID(), ...(clientTimeZone && { clientTimeZone }) };
  return { id: randomUUID(), role: "user", source, content };
}
