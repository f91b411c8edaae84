// Editing and deleting a message. Logs only grow, so both put a new session in the source's place.
import { isDeepStrictEqual } from "node:util";
import { BridgeError, messageOf } from "../../../shared/errors";
import type { DeletionPreview, Target } from "../../../shared/history";
import {
  carryOut,
  isUsersDoing,
  type LogEvent,
  messageIn,
  outline,
  type Plan,
  type Rewrite,
  removals,
  resent,
} from "../../dsh/log-format";
import { SessionList } from "../../dsh/session-list";
import { Forks, type LoadedAgent, newSessionId, withText } from "../../dsh/stored-sessions";
import type { HostScope } from "../../feature";
import { exclusively } from "./exclusive";

/** Their outline fits one frame. */
const MAX_EVENTS = 250_000;

interface Planned extends Rewrite {
  source: LoadedAgent;
  plan: Plan;
  stopsWork: boolean;
}

export class Rewriter {
  private readonly forks: Forks;
  private readonly list: SessionList;

  constructor(private readonly scope: HostScope) {
    this.forks = new Forks(scope.ctx);
    this.list = new SessionList(scope.ctx);
  }

  edit(request: Target & { text: string }, signal: AbortSignal): Promise<{ session: string }> {
    return exclusively(request.session, async () => {
      const planned = await this.plan("session.planEdit", request, signal);
      const original = messageIn(planned.log[planned.target]);
      const prompt = original && withText(original, request.text);
      if (!prompt?.content.length) throw new BridgeError("empty", "The message is empty.");
      const child = await this.fork(planned, isUsersDoing);
      for (const message of resent(planned, planned.plan)) child.inject(message);
      child.followup(prompt);
      return this.handOver(planned.source, child);
    });
  }

  async preview(request: Target, signal: AbortSignal): Promise<DeletionPreview> {
    const planned = await this.plan("session.planDeletion", request, signal);
    return { removed: removals(planned, planned.plan), stopsWork: planned.stopsWork };
  }

  /** `confirmed` is what the user was shown. */
  delete(request: Target & { confirmed: number[] }, signal: AbortSignal): Promise<{ session: string }> {
    return exclusively(request.session, async () => {
      const planned = await this.plan("session.planDeletion", request, signal);
      if (!isDeepStrictEqual(planned.plan.removed, request.confirmed)) throw changed();
      const wouldBeLost = (event: LogEvent) => isUsersDoing(event) || /^(turn|command)\//.test(event.type);
      return this.handOver(planned.source, await this.fork(planned, wouldBeLost));
    });
  }

  private async plan(method: string, request: Target, signal: AbortSignal): Promise<Planned> {
    if (this.list.isArchived(request.session))
      throw new BridgeError(
        "archived",
        "This session is archived. Perhaps another page has just changed it.",
      );
    const source = await this.forks.load(request.session);
    const activity = await this.list.activityOf(source.id);
    // Archiving would discard either for good.
    if (activity.includes("schedule"))
      throw new BridgeError(
        "scheduled",
        "This session has scheduled tasks, which would be lost. Remove them first.",
      );
    if (
      [...source.inbox.nextTurn, ...source.inbox.nextStep].some((message) => message.source.kind === "user")
    )
      throw new BridgeError("queued", "Messages are queued in this session. Send or remove them first.");

    const log = source.session.snapshotEvents();
    if (log.length > MAX_EVENTS)
      throw new BridgeError("limit", `Only logs of up to ${MAX_EVENTS} events can be rewritten.`);
    const target =
      "seq" in request ? request.seq : log.findIndex((event) => messageIn(event)?.id === request.messageId);
    const rewrite = { log, target, through: method === "session.planEdit" ? target : log.length };
    const plan = await this.scope.daemon.request<Plan>(method, { log: outline(rewrite), target }, signal);
    return { ...rewrite, source, plan, stopsWork: activity.length > 0 };
  }

  /** Leaves nothing behind if it fails, and never touches the source. */
  private async fork(planned: Planned, wouldBeLost: (event: LogEvent) => boolean): Promise<LoadedAgent> {
    const { source, log, plan } = planned;
    const seed = carryOut(planned, plan);
    const id = newSessionId();
    try {
      const child = await this.forks.create(id, source, seed);
      await this.list.placeBeside(id, source.id);
      if (source.session.snapshotEvents(log.length).some(wouldBeLost)) throw changed();
      return child;
    } catch (error) {
      await this.forks
        .remove(id)
        .then(() => this.list.forget(id))
        .catch(this.scope.failed);
      if (error instanceof BridgeError) throw error;
      throw new BridgeError(
        "not_created",
        `DSH refused the new session, so nothing changed: ${messageOf(error)}`,
      );
    }
  }

  private async handOver(source: LoadedAgent, child: LoadedAgent): Promise<{ session: string }> {
    try {
      await this.forks.flush(child);
      // The pinned board moves along.
      this.scope.daemon.notify("session.succeeded", { source: source.id, session: child.id });
      // First, since a page leaves a session as soon as it is archived.
      for (const { peer } of this.scope.pages.all.get())
        peer.notify("history.replaced", { session: source.id, by: child.id });
      await this.list.archive(source.id);
    } catch (error) {
      throw new BridgeError(
        "not_archived",
        `The new session exists, but the old one was not archived: ${messageOf(error)}`,
      );
    }
    return { session: child.id };
  }
}

function changed(): BridgeError {
  return new BridgeError("changed", "The session has changed meanwhile, so it was left as it is. Try again.");
}
