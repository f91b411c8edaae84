// Removes what DSH stores for one session. DSH has no call for this, so it rests on internals.
import { lstat, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type Context, service } from "../../shared/cordis";
import { BridgeError } from "../../shared/errors";

export const ERASURE_SERVICES = ["sessions", "sessionPersistence", "sessionProjectionCache"];

const LOCK_FILE = "session.lock";

interface Header {
  id: string;
  cwd?: string;
}

interface Logs {
  /** Throws unless the log that it finds has this id in its header, and lies where that header says. */
  stat(id: string): Promise<{ header: Header } | undefined>;
  locate(header: Header): { path: string };
  acquireLease(id: string, cwd: string | undefined): Promise<{ release(): Promise<void> }>;
  coldLogMemo: Map<string, unknown>;
}

interface Cache {
  requireTable(): { delete(id: string): Promise<boolean> };
}

/** Call it as a feature starts: it throws if this DSH lacks an internal. */
export class Eraser {
  private readonly loaded: { get(id: string): unknown };
  private readonly logs: Logs;
  private readonly cache: Cache;

  constructor(ctx: Context) {
    this.loaded = service(ctx, "sessions", "get");
    this.logs = service<Logs>(ctx, "sessionPersistence", "stat", "locate", "acquireLease", "coldLogMemo");
    this.cache = service<Cache>(ctx, "sessionProjectionCache", "requireTable");
  }

  /** Removes the log directory and cached text of a session that is not loaded. An unknown id is no error. */
  async erase(id: string): Promise<void> {
    if (this.loaded.get(id)) throw inUse();
    // First, so that a kill part-way leaves no text behind that has lost its session.
    await this.cache.requireTable().delete(id);
    const stored = await this.logs.stat(id);
    if (stored) await this.removeLog(stored.header);
    this.logs.coldLogMemo.delete(id);
    // Any reader of the log may have filled the cache again meanwhile.
    await this.cache.requireTable().delete(id);
  }

  private async removeLog(header: Header): Promise<void> {
    const folder = dirname(this.logs.locate(header).path);
    if ((await entryAt(folder))?.isSymbolicLink())
      throw new BridgeError("linked_log", `${folder} is a link, which is never followed. Remove it by hand.`);
    // DSH truncates the lock file as it locks, so that must not stand for another file.
    const lock = await entryAt(join(folder, LOCK_FILE));
    if (lock && (lock.isSymbolicLink() || lock.nlink > 1)) await rm(join(folder, LOCK_FILE));
    const lease = await this.logs.acquireLease(header.id, header.cwd).catch((error: Error) => {
      throw error.name === "SessionAlreadyOwnedError" ? inUse() : error;
    });
    try {
      await rm(folder, { recursive: true, force: true });
    } finally {
      await lease.release();
    }
  }
}

function entryAt(path: string) {
  return lstat(path).catch(() => undefined);
}

function inUse(): BridgeError {
  return new BridgeError(
    "session_in_use",
    "The session is still open, perhaps in another DSH. Close that first.",
  );
}
