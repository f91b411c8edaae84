// Runs hidden forks for the daemon. It names a fork and a model; every permission comes from the parent.
import { BridgeError, ignore } from "../../../shared/errors";
import { defaultModel, routeOf } from "../../dsh/completions";
import { Eraser } from "../../dsh/erasure";
import type { Frame } from "../../dsh/fork-events";
import {
  type Agent,
  createFork,
  followParentPermissions,
  type Handle,
  isHiddenFork,
  isOpenInAnotherDsh,
  kindOfFork,
  resumeFork,
  unload,
} from "../../dsh/hidden-forks";
import { agentOf, storedHeader, storedHeaders, subagentsIn } from "../../dsh/session-lookup";
import { type Header, type LogEvent, lastModel, logOf, type Model, readLog } from "../../dsh/session-text";
import type { HostScope } from "../../feature";
import { Approvals } from "./approvals";
import { eventsIn, Fork } from "./fork";

interface Question {
  id: string;
  session: string;
  model: Model;
  text: string;
}

export class Forks {
  private readonly loaded = new Map<string, Fork>();
  private readonly queues = new Map<string, Promise<unknown>>();
  private readonly approvals: Approvals;
  private readonly eraser: Eraser;

  constructor(private readonly scope: HostScope) {
    this.approvals = new Approvals(scope);
    this.eraser = new Eraser(scope.ctx);
    this.serve("fork.ask", (question: Question, signal) => this.ask(question, signal));
    this.serve("fork.stop", ({ id }) => this.loaded.get(id)?.handle?.agent.cancel({ kind: "user" }));
    this.serve("fork.recall", ({ id }) => this.recall(id));
    this.serve("fork.erase", ({ id }) => this.erase(id));
    scope.on("session/event", ({ id }: { id: string }, event: LogEvent) =>
      this.loaded.get(id)?.hearLog(event),
    );
    scope.on("session/disposed", ({ id }: { id: string }) => this.letGo(id));
    scope.on("agent/status", ({ agent }: { agent: Agent }) => this.loaded.get(agent.id)?.reportStatus());
    scope.on("agent/assistant-stream", ({ agent, frame }: { agent: Agent; frame: Frame }) =>
      this.loaded.get(agent.id)?.hearFrame(frame),
    );
  }

  /** Tells a daemon that has just connected which forks there are. */
  async offer(): Promise<void> {
    const stored = await storedHeaders(this.scope.ctx);
    const live = [...this.loaded.values()].flatMap(({ handle }) => handle?.agent.session.header ?? []);
    const headers = new Map([...stored, ...live].map((header) => [header.id, header]));
    const forks = [...headers.values()].filter(isHiddenFork).map(({ id, parentSession = "" }) => {
      const loaded = this.loaded.has(id);
      return { id, loaded, orphaned: !loaded && !headers.has(parentSession) };
    });
    this.scope.daemon.notify("side.forks", { forks });
  }

  /** Orders for one fork run one after another, so that none meets it half made. */
  private serve<Order extends { id: string }>(
    method: string,
    work: (order: Order, signal: AbortSignal) => unknown,
  ) {
    this.scope.serveDaemon(method, (order: Order, { signal }) => {
      const { id } = order;
      kindOfFork(id);
      const result = (this.queues.get(id) ?? Promise.resolve()).then(() => work(order, signal));
      const done: Promise<unknown> = result
        .catch(ignore)
        .then(() => this.queues.get(id) === done && this.queues.delete(id));
      this.queues.set(id, done);
      return result;
    });
  }

  private async ask({ id, session, model, text }: Question, signal: AbortSignal): Promise<void> {
    const route = routeOf(model);
    const fork = this.loaded.get(id) ?? new Fork(id, route, this.scope.daemon, this.approvals);
    fork.handle ??= await this.load(id, session, fork);
    this.loaded.set(id, fork);
    await followParentPermissions(this.scope.ctx, fork.handle.agent);
    signal.throwIfAborted();
    if (fork.handle.agent.status !== "idle") throw new BridgeError("busy", "A reply is under way.");
    fork.ask(fork.handle, route, text);
  }

  private async load(id: string, session: string, fork: Fork): Promise<Handle> {
    const { ctx } = this.scope;
    const stored = await this.storedFork(id);
    return stored ? resumeFork(ctx, stored, fork) : createFork(ctx, id, await agentOf(ctx, session), fork);
  }

  private async recall(id: string): Promise<void> {
    const { ctx, daemon } = this.scope;
    const fork = this.loaded.get(id);
    // A loaded fork is read without waiting, so that no event falls between this and the next report.
    const log = fork?.handle ? logOf(fork.handle.agent.session) : await readLog(ctx, id);
    daemon.notify("side.recalled", {
      id,
      kind: kindOfFork(id),
      session: log.session.parentSession,
      model: fork?.model() ?? lastModel(log.events) ?? defaultModel(ctx),
      events: [...eventsIn(log), ...(fork ? [...fork.unlogged, fork.became] : [])],
    });
  }

  private async erase(id: string): Promise<void> {
    const handle = this.loaded.get(id)?.handle;
    this.letGo(id);
    if (handle) await unload(this.scope.ctx, handle);
    else if (!(await this.storedFork(id))) return;
    else if (await isOpenInAnotherDsh(this.scope.ctx, id))
      throw new BridgeError("session_in_use", "Another DSH is running that fork.");
    // The fork goes last, so that after a crash it still leads to the rest.
    for (const each of [...subagentsIn(await storedHeaders(this.scope.ctx), id), id])
      await this.eraser.erase(each);
  }

  /** Deleting its parent unloads a fork too. */
  private letGo(id: string): void {
    this.approvals.cancelAll(id);
    this.loaded.get(id)?.end();
    this.loaded.delete(id);
  }

  private async storedFork(id: string): Promise<Header | undefined> {
    const header = await storedHeader(this.scope.ctx, id);
    if (header && !isHiddenFork(header)) throw new BridgeError("forbidden", "That is an ordinary session.");
    return header;
  }
}
