// Deletions that have begun and that the daemon has yet to hear of. On disk, so that they outlast a kill.
import { createHash } from "node:crypto";
import { mkdirSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { ignore } from "../../../shared/errors";

export class Ledger {
  private readonly folder: string;

  constructor(dshHome: string) {
    this.folder = join(dshHome, "shell-bridge-deletions");
  }

  /** Synchronous, as `remove` is, so that one deletion's end never takes the folder from under the next. */
  add(session: string): void {
    mkdirSync(this.folder, { recursive: true });
    writeFileSync(this.fileOf(session), JSON.stringify({ version: 1, session }), { flush: true });
  }

  remove(session: string): void {
    rmSync(this.fileOf(session), { force: true });
    try {
      rmdirSync(this.folder);
    } catch {
      // It holds another deletion.
    }
  }

  /** A file that was cut short is passed over: its deletion never began. */
  async sessions(): Promise<string[]> {
    const names = await readdir(this.folder).catch(() => []);
    const read = (name: string) => readFile(join(this.folder, name), "utf8").then(JSON.parse).catch(ignore);
    const entries = await Promise.all(names.map(read));
    return entries.filter((entry) => entry?.version === 1).map(({ session }) => String(session));
  }

  private fileOf(session: string): string {
    return join(this.folder, `${createHash("sha256").update(session).digest("hex")}.json`);
  }
}
