// Agents that carry on from a session's history, and that DSH shows nowhere.
import { randomUUID } from "node:crypto";
import { type Context, service } from "../../shared/cordis";
import { BridgeError } from "../../shared/errors";
import { agentOf } from "./session-lookup";
import type { Header, LoadedSession, LogEvent, Model } from "./session-text";

export const FORK_SERVICES = [
  "agents",
  "agentPresets",
  "sessionController",
  "sessionPersistence",
  "sandboxPolicy",
  "approval",
  "tools",
  "systemPrompt",
];

const FORK_ID = /^shell-bridge-(side|btw)-[0-9a-f-]{36}$/;
/** After DSH's own notes on the sandbox and on delegation. */
const CONTEXT_ORDER = 9000;

/** Any other tool may change something: a shell or a program can reach the network even in a read-only sandbox. */
const READING_TOOLS = [
  "read",
  "read_image",
  "glob",
  "grep",
  "web_search",
  "web_fetch",
  "skill",
  "get_goal",
  "session_search",
  "session_trace",
  "session_event_read",
  "session_event_search",
  "session_event_trace",
];
const READ_ONLY = `/btw is read-only. The only tools that work are: ${READING_TOOLS.join(", ")}.`;
const ASIDE =
  "This is a side conversation, forked from the one above. That one goes on elsewhere, so do not resume its work or its goal: attend to the new question alone.";

export type ForkKind = "side" | "btw";
export type Verdict = "allowed-once" | "rejected" | "cancelled";

export interface Agent {
  id: string;
  ctx: Context;
  status: "idle" | "running";
  session: LoadedSession;
  inbox: { clear(): void };
  followup(message: object): void;
  cancel(cause: { kind: "user" }): void;
}

export interface Handle {
  agent: Agent;
  dispose(): Promise<void>;
}

export interface ApprovalRequest {
  agent: Agent;
  toolName: string;
  callId?: string;
  reason?: string;
  displayReason?: Record<string, string>;
  signal?: AbortSignal;
}

export interface Minder {
  model(): Model;
  approve(request: ApprovalRequest): Promise<Verdict>;
}

interface Agents {
  create(options: object): Promise<Handle>;
  resume(options: object): Promise<Handle>;
}

interface Presets {
  composedPreset(ctx: Context): string | undefined;
  composeFrom(ctx: Context, parent: Context): void;
  mount(ctx: Context, id?: string): Promise<unknown>;
}

interface Tools {
  guard(reasonToRefuse: (call: { name: string }) => string | undefined): void;
  presentAs(mode: "native"): void;
}

interface Policy {
  overrideOf(session: LoadedSession): string | undefined;
}

interface Logs {
  open(id: string, access: "write"): Promise<{ close(): Promise<void> }>;
}

export function kindOfFork(id: string): ForkKind {
  const kind = FORK_ID.exec(id)?.[1];
  if (!kind) throw new BridgeError("forbidden", "That session is not one of Shell Bridge's hidden forks.");
  return kind as ForkKind;
}

export function isHiddenFork({ id, origin }: Header): boolean {
  return FORK_ID.test(id) && origin === "subagent";
}

/** Desktop and `dsh web` can run in one home. */
export function isOpenInAnotherDsh(ctx: Context, id: string): Promise<boolean> {
  return service<Logs>(ctx, "sessionPersistence", "open")
    .open(id, "write")
    .then((log) => log.close())
    .then(
      () => false,
      (error: Error) => error.name === "SessionAlreadyOwnedError",
    );
}

export async function createFork(ctx: Context, id: string, parent: Agent, minder: Minder): Promise<Handle> {
  const presets = service<Presets>(ctx, "agentPresets", "composedPreset", "composeFrom");
  const seed = seedFrom(parent.session.snapshotEvents());
  const handle = await service<Agents>(ctx, "agents", "create").create({
    sessionId: id,
    seed,
    inheritedEventCount: seed.length,
    agentOptions: minder.model(),
    meta: {
      cwd: parent.session.header.cwd,
      parentSession: parent.id,
      agentPreset: presets.composedPreset(parent.ctx),
      isSeeded: true,
      origin: "subagent",
    },
    setup(own: Context, fork: Agent) {
      presets.composeFrom(own, parent.ctx);
      inheritPermissions(ctx, parent.session, fork.session);
      equip(own, fork, minder);
    },
  });
  return withEmptyInbox(handle);
}

export async function resumeFork(ctx: Context, header: Header, minder: Minder): Promise<Handle> {
  const handle = await service<Agents>(ctx, "agents", "resume").resume({
    resumeSessionId: header.id,
    agentOptions: minder.model(),
    async setup(own: Context, fork: Agent) {
      await service<Presets>(ctx, "agentPresets", "mount").mount(own, header.agentPreset);
      equip(own, fork, minder);
    },
  });
  return withEmptyInbox(handle);
}

export function prompt(agent: Agent, text: string): void {
  agent.followup({
    id: randomUUID(),
    role: "user",
    source: { kind: "user" },
    content: [{ type: "text", text }],
  });
}

export async function unload(ctx: Context, { agent, dispose }: Handle): Promise<void> {
  agent.cancel({ kind: "user" });
  await (
    ctx.get("subagents") as { drainDescendants(of: Agent[]): Promise<void> } | undefined
  )?.drainDescendants([agent]);
  await dispose();
}

/**
 * The finished turns. Each reply also has a recording of its stream, token by token, which is most of what DSH
 * would copy. Only the last is needed, to gauge the context.
 */
function seedFrom(events: LogEvent[]): object[] {
  const finished = events.slice(0, events.findLastIndex(({ type }) => type === "turn/end") + 1);
  const lastReply = finished.findLast(({ type }) => type === "assistant/message");
  return finished.map((event) =>
    event.type === "assistant/message" && event !== lastReply
      ? { ...event, data: { ...event.data, stream: [] } }
      : event,
  );
}

/** A prompt that was queued in the parent's last turn would otherwise run here too. */
function withEmptyInbox(handle: Handle): Handle {
  handle.agent.inbox.clear();
  return handle;
}

/** The panel has no control for permissions, so each question takes those that the parent has by then. */
export async function followParentPermissions(ctx: Context, { session }: Agent): Promise<void> {
  const parent = await agentOf<Agent>(ctx, session.header.parentSession ?? "");
  inheritPermissions(ctx, parent.session, session);
}

/** The seed holds the permissions of the parent's last turn, which the user may have changed since. */
function inheritPermissions(ctx: Context, parent: LoadedSession, fork: LoadedSession): void {
  const readOnly = kindOfFork(fork.id) === "btw";
  const inherited = (name: string) => service<Policy>(ctx, name, "overrideOf").overrideOf(parent);
  const mode = readOnly ? "read-only" : inherited("sandboxPolicy");
  const policy = readOnly ? "never" : inherited("approval");
  if (mode) fork.append("sandbox/mode", { mode, source: "delegation" });
  if (policy) fork.append("approval/policy", { policy, source: "delegation" });
  const presets = ctx.get("permissionPresets") as { current(of: LoadedSession): string } | undefined;
  const preset = readOnly ? "read-only" : presets?.current(parent);
  if (preset && preset !== "custom") fork.append("permission/preset", { preset });
}

function equip(own: Context, fork: Agent, minder: Minder): void {
  const readOnly = kindOfFork(fork.id) === "btw";
  service<{ context(note: object): void }>(own, "systemPrompt", "context").context({
    name: "shell-bridge:side",
    order: CONTEXT_ORDER,
    text: readOnly ? `${ASIDE} ${READ_ONLY}` : ASIDE,
    interpolate: false,
  });
  if (readOnly) {
    const tools = service<Tools>(own, "tools", "guard", "presentAs");
    // Some presets offer tools only through a program, which is refused here.
    tools.presentAs("native");
    tools.guard(({ name }) => (READING_TOOLS.includes(name) ? undefined : READ_ONLY));
  }
  own.on("agent/request", async (_step: unknown, next: () => Promise<Model>) => {
    const { reasoningEffort: _, ...rest } = await next();
    return { ...rest, ...minder.model() };
  });
  // DSH's own listeners would wait for a page that shows this session, and there never is one.
  own.on("approval/request", minder.approve, { prepend: true });
  own.on("user-questions/request", refuseForm, { prepend: true });
}

async function refuseForm(): Promise<never> {
  throw new Error("A side conversation shows no forms. Ask in your reply, and the user will answer.");
}
