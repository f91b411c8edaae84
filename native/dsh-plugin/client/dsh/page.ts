// The page as a whole: its connection, its language, the session on screen, and the plugin's places in it.
import { type Context, service } from "../../shared/cordis";
import { type Dispose, type Readable, select } from "../../shared/store";

interface Observable<T> {
  getSnapshot(): T;
  subscribe(listener: () => void): Dispose;
}

export const BADGE_SLOT = { name: "sidebar.footer.action", id: "shell-bridge" };
export const PLUGIN_PAGE_SLOT = { name: "plugins.bundle.config", key: PACKAGE_NAME };

export function readable<T>(source: Observable<T>): Readable<T> {
  return { get: () => source.getSnapshot(), subscribe: (listener) => source.subscribe(listener) };
}

/** In Desktop the page's address is not the host's, and only DSH knows where to dial. */
export function socketOpener(ctx: Context, path: string): () => WebSocket {
  const connection = service<{ openWebSocket(path: string): WebSocket }>(ctx, "connection", "openWebSocket");
  return () => connection.openWebSocket(path);
}

export function activeLocale(ctx: Context): Readable<string> {
  const locale = service<Observable<{ active: string }>>(ctx, "locale", "getSnapshot", "subscribe");
  return select(readable(locale), ({ active }) => active);
}

/** Undefined on pages that show no conversation. */
export function sessionOnScreen(ctx: Context): Readable<string | undefined> {
  return readable(
    service<{ mounted: Observable<string | undefined> }>(ctx, "sidebarRight", "mounted").mounted,
  );
}

export function openPluginPage(ctx: Context): void {
  service<{ openBundle(name: string): void }>(ctx, "pluginNavigation", "openBundle").openBundle(PACKAGE_NAME);
}
