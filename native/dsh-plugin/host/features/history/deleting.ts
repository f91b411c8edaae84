// Deleting a session for good. Until its log goes it is whole, and all that follows can be done again.
import { BridgeError, ignore } from "../../../shared/errors";
import { SessionList } from "../../dsh/session-list";
import { StoredSessions } from "../../dsh/stored-sessions";
import type { HostScope } from "../../feature";
import { exclusively, isBusy } from "./exclusive";
import { Ledger } from "./ledger";

export class Deleter {
  private readonly sessions: StoredSessions;
  private readonly list: SessionList;
  private readonly ledger: Ledger;

  constructor(private readonly scope: HostScope) {
    this.sessions = new StoredSessions(scope.ctx);
    this.list = new SessionList(scope.ctx);
    this.ledger = new Ledger(this.sessions.home);
  }

  delete(session: string): Promise<void> {
    return exclusively(session, async () => {
      const header = await this.sessions.headerOf(session).catch((error) => {
        throw new BridgeError("unavailable", `DSH cannot tell which log is this session's: ${error.message}`);
      });
      if (!header || header.origin === "subagent")
        throw new BridgeError("no_session", "This session no longer exists.");
      this.ledger.add(session);
      this.tellPages("history.deleting", session);
      await this.sessions.remove(session).catch((error) => this.spareIfWhole(session, error));
      this.tellPages("history.deleted", session);
      await this.clearAway(session);
      // If the daemon cannot be started, it hears at the next connection.
      this.tellDaemon(session).catch(ignore);
    });
  }

  /** Completes deletions that a kill or a lost connection cut short. It never removes a session's own log. */
  async resume(): Promise<void> {
    for (const session of await this.ledger.sessions()) {
      if (isBusy(session) || (await this.sessions.headerOf(session))) continue;
      await this.clearAway(session);
      await this.tellDaemon(session).catch(ignore);
    }
  }

  /** Rethrows, unless the failure came after the log had gone: then the rest must go too. */
  private async spareIfWhole(session: string, error: unknown): Promise<void> {
    if (!(await this.sessions.headerOf(session).catch(() => true))) return this.scope.failed(error);
    this.ledger.remove(session);
    // Unloading took it off every page's list.
    await this.sessions.load(session).catch(ignore);
    this.tellPages("history.spared", session);
    throw error;
  }

  private async clearAway(session: string): Promise<void> {
    await this.list.forget(session);
    for (const subagent of await this.sessions.subagentsOf(session)) await this.sessions.remove(subagent);
  }

  private async tellDaemon(session: string): Promise<void> {
    await this.scope.daemon.request("session.deleted", { session });
    this.ledger.remove(session);
  }

  private tellPages(method: string, session: string): void {
    for (const { peer } of this.scope.pages.all.get()) peer.notify(method, { session });
  }
}
