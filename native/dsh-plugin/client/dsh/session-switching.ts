// Moves this page from one session to another.
import { type Context, service } from "../../shared/cordis";
import type { Readable } from "../../shared/store";
import { readable, sessionOnScreen } from "./page";

export const SWITCHING_SERVICES = ["sessions", "workspaces", "uiWorkspace", "sidebarRight"];

const ROW_PREFIX = "session:";

interface Known {
  byId: Record<string, { displayTitle?: string; title?: string; blank: boolean } | undefined>;
}

interface Navigation {
  openSession(id: string): void;
  startSession(): void;
}

export class SessionSwitch {
  readonly onScreen: Readable<string | undefined>;
  private readonly known: Readable<Known>;
  private readonly workspaces: Readable<{ items: { sessionIds: string[] }[]; archivedSessionIds: string[] }>;
  private readonly navigation: Navigation;

  constructor(ctx: Context) {
    this.onScreen = sessionOnScreen(ctx);
    this.known = listOf(ctx, "sessions");
    this.workspaces = listOf(ctx, "workspaces");
    this.navigation = service<Navigation>(ctx, "uiWorkspace", "openSession", "startSession");
  }

  titleOf(id: string): string | undefined {
    const summary = this.known.get().byId[id];
    return summary?.displayTitle ?? summary?.title;
  }

  /** DSH throws for a session that this page has yet to hear of. */
  async open(id: string): Promise<void> {
    await new Promise<void>((resolve) => {
      const check = () => {
        if (!this.known.get().byId[id]) return;
        unsubscribe();
        resolve();
      };
      const unsubscribe = this.known.subscribe(check);
      check();
    });
    this.navigation.openSession(id);
  }

  /** The rows below `id` in the left column, then those above it, each nearest first. */
  neighboursOf(id: string): string[] {
    const rows = [...document.querySelectorAll<HTMLElement>(`[data-row-key^="${ROW_PREFIX}"]`)];
    const shown = rows.map(({ dataset }) => (dataset.rowKey ?? "").slice(ROW_PREFIX.length));
    // A folded column has no rows, and its workspace's order stands in.
    const orders = [shown, ...this.workspaces.get().items.map(({ sessionIds }) => sessionIds)];
    const ids = orders.find((each) => each.includes(id)) ?? [];
    const place = ids.indexOf(id);
    return [...ids.slice(place + 1), ...ids.slice(0, place).reverse()];
  }

  /** Or a new session, if none of them is left. */
  openFirstOf(ids: string[]): void {
    const id = ids.find((each) => this.known.get().byId[each]?.blank === false && !this.isArchived(each));
    if (id) this.navigation.openSession(id);
    else this.navigation.startSession();
  }

  private isArchived(id: string): boolean {
    return this.workspaces.get().archivedSessionIds.includes(id);
  }
}

function listOf<T>(ctx: Context, name: string): Readable<T> {
  return readable(service<{ list: Parameters<typeof readable<T>>[0] }>(ctx, name, "list").list);
}

/** DSH keeps a session's unsent draft and its tabs in the browser, under keys that end with its id. */
export function forgetInBrowser(id: string): void {
  for (const key of Object.keys(localStorage))
    if (key.startsWith("dsh.") && key.endsWith(`.${id}`)) localStorage.removeItem(key);
}
