// A tab of our own in DSH's right sidebar, and what it can learn of the session beside it.
import type { ComponentType } from "react";
import { type Context, service } from "../../shared/cordis";
import type { Dispose, Readable } from "../../shared/store";
import { readable } from "./page";

const KIND = "shell-bridge-side";

export const TAB_SERVICES = ["slots", "sidebarRight", "sidebarRightTabs", "sessions"];
export const TAB_SLOT = { name: "sidebar.right.pane.tab", key: KIND };
export const TAB_TITLE_SLOT = { name: "sidebar.right.pane.tab.title", key: KIND };

export interface Goal {
  id: string;
  revision: number;
  objective: string;
  phase: "active" | "paused" | "blocked" | "complete";
}

export interface Subagent {
  id: string;
  label?: string;
  mode: string;
}

export interface TabProps {
  sessionId: string;
  useTabInfo(): { tab: { actions: { close(): void } } };
  useProjection(key: "goal"): { goal: Goal } | null | undefined;
  useProjection(key: "subagentCatalog"): Subagent[] | undefined;
}

export interface Summary {
  running?: boolean;
  projectionValues?: { subagentTiming?: { lastTurnCompleted?: boolean } };
}

interface Sidebar {
  openTab(kind: string): void;
  openResource(address: string): void;
  tabsIn(session: string): { kind: string }[];
  toggleExpanded(): void;
  registerCloseHandler(kind: string, closing: (session: string) => void): Dispose;
}

interface Card {
  title(): string;
  description(): string;
  icon: ComponentType | undefined;
}

function sidebar(ctx: Context, method: keyof Sidebar): Sidebar {
  return service<Sidebar>(ctx, "sidebarRight", method);
}

export function registerTab(ctx: Context, title: () => string, card: Card): Dispose {
  const tabs = service<{ register(type: object): Dispose }>(ctx, "sidebarRightTabs", "register");
  return tabs.register({ id: KIND, kind: KIND, title, guide: [{ id: KIND, order: 50, ...card }] });
}

/** Not called for a reload, nor when the sidebar collapses. */
export function onTabClosed(ctx: Context, closed: (session: string) => void): Dispose {
  return sidebar(ctx, "registerCloseHandler").registerCloseHandler(KIND, closed);
}

export function hasTab(ctx: Context, session: string): boolean {
  return sidebar(ctx, "tabsIn")
    .tabsIn(session)
    .some(({ kind }) => kind === KIND);
}

/** In the session on screen. */
export function openTab(ctx: Context): void {
  sidebar(ctx, "openTab").openTab(KIND);
}

export function toggleSidebar(ctx: Context): void {
  sidebar(ctx, "toggleExpanded").toggleExpanded();
}

export function openSubagent(ctx: Context, parent: string, { id, mode }: Subagent): void {
  const address = `session/${encodeURIComponent(id)}?${new URLSearchParams({ parent, mode })}`;
  sidebar(ctx, "openResource").openResource(`dsh-resource://subagentchat/${address}`);
}

export function sessionSummaries(ctx: Context): Readable<{ byId: Record<string, Summary | undefined> }> {
  return readable(service<{ list: never }>(ctx, "sessions", "list").list);
}
