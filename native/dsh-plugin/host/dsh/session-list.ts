// Where sessions stand in DSH's left column: their workspace, and whether they are pinned or archived.
import { type Context, service } from "../../shared/cordis";

interface Workspace {
  sessionIds: string[];
  /** As stored. Unlike `sessionIds`, it has those whose log was gone when DSH started. */
  record?: { sessionIds: string[] };
  attachSession(id: string): Promise<void>;
  insertSessionBefore(id: string, before: string): Promise<void>;
  detachSession(id: string): Promise<void>;
}

interface Registry {
  archivedSessionIds: string[];
  pinnedSessionIds: string[];
  list(): Workspace[];
  archiveSession(id: string, options: { stopActivity: boolean }): Promise<void>;
  unarchiveSession(id: string): Promise<void>;
  pinSession(id: string): Promise<void>;
  unpinSession(id: string): Promise<void>;
}

interface Events {
  emit(event: string, id: string): void;
  parallel(event: string, request: object): Promise<void>;
  waterfall<T>(event: string, request: object, last: () => Promise<T>): Promise<T>;
}

export class SessionList {
  private readonly registry: Registry;
  private readonly events: Events;

  constructor(ctx: Context) {
    const methods = ["list", "archiveSession", "unarchiveSession", "pinSession", "unpinSession"] as const;
    this.registry = service<Registry>(ctx, "workspaceRegistry", ...methods);
    this.events = ctx as Context & Events;
  }

  isArchived(id: string): boolean {
    return this.registry.archivedSessionIds.includes(id);
  }

  /** What archiving would stop: "turn", "job", "subagent" or "schedule". */
  async activityOf(sessionId: string): Promise<string[]> {
    const none = async (): Promise<{ kind: string }[]> => [];
    const activity = await this.events.waterfall("workspace/session-activity", { sessionId }, none);
    return activity.map(({ kind }) => kind);
  }

  async placeBeside(id: string, source: string): Promise<void> {
    const workspace = this.workspaceOf(source);
    await workspace?.attachSession(id);
    await workspace?.insertSessionBefore(id, source);
    if (this.registry.pinnedSessionIds.includes(source)) await this.registry.pinSession(id);
  }

  archive(id: string): Promise<void> {
    return this.registry.archiveSession(id, { stopActivity: true });
  }

  /** For a session that no longer exists. */
  async forget(sessionId: string): Promise<void> {
    this.events.emit("api-session/removed", sessionId);
    await this.events.parallel("workspace/session-stop", { sessionId });
    await this.workspaceOf(sessionId)?.detachSession(sessionId);
    await this.registry.unpinSession(sessionId);
    await this.registry.unarchiveSession(sessionId);
  }

  private workspaceOf(id: string): Workspace | undefined {
    return this.registry.list().find((workspace) => (workspace.record ?? workspace).sessionIds.includes(id));
  }
}
