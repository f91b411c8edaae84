// What the panel holds in this page. It lives outside React, as DSH unmounts a tab that is out of sight.
import { useSyncExternalStore } from "react";
import type { Conversation } from "./model";

const SAVED_KEY = "shell-bridge.side.1";

/** Values by key, which components can follow. */
export class Table<T> {
  private readonly rows = new Map<string, T>();
  private readonly listeners = new Set<() => void>();
  private version = 0;
  private frame = 0;
  private behind = false;

  get(key: string): T | undefined {
    return this.rows.get(key);
  }

  get values(): T[] {
    return [...this.rows.values()];
  }

  get entries(): [string, T][] {
    return [...this.rows];
  }

  set(key: string, value: T | undefined): void {
    if (value === undefined) this.rows.delete(key);
    else this.rows.set(key, value);
    this.announce();
  }

  /** The first change in a frame shows at once, and the rest of a burst with the next frame. */
  setByNextFrame(key: string, value: T): void {
    this.rows.set(key, value);
    this.behind = true;
    if (this.frame) return;
    this.announce();
    this.frame = requestAnimationFrame(() => {
      this.frame = 0;
      if (this.behind) this.announce();
    });
  }

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  readonly getVersion = () => this.version;

  private announce(): void {
    this.behind = false;
    this.version++;
    for (const listener of [...this.listeners]) listener();
  }
}

export function useRow<T>(table: Table<T>, key: string): T | undefined {
  return useSyncExternalStore(table.subscribe, () => table.get(key));
}

export type Section = "side" | "subagents" | "goal" | "board";

export interface View {
  section: Section;
  /** The conversation on show. Without one, the Side section lists them. */
  id?: string;
  /** One has been asked for, and is on its way. */
  opening?: boolean;
  /** The user asked for this view, so the composer takes the keyboard. */
  wantsFocus?: boolean;
  /** The tab was opened for this conversation, and closes with it. */
  borrowed?: boolean;
}

export const conversations = new Table<Conversation>();
/** By session. */
export const views = new Table<View>();
/** These three go by place: a conversation's id, or `placeIn` a session. */
export const drafts = new Table<string>();
export const failures = new Table<unknown>();
export const pending = new Table<AbortController>();

export function placeIn(session: string, part: string): string {
  return `${session} ${part}`;
}

export function useConversationsOf(session: string): Conversation[] {
  useSyncExternalStore(conversations.subscribe, conversations.getVersion);
  return conversations.values.filter((each) => each.session === session);
}

/** Shows a failure at `place` and never rejects. Resolves to whether the work succeeded. */
export async function attempt(place: string, work: (signal: AbortSignal) => unknown): Promise<boolean> {
  const controller = new AbortController();
  failures.set(place, undefined);
  pending.set(place, controller);
  try {
    await work(controller.signal);
    return true;
  } catch (error) {
    if (!controller.signal.aborted) failures.set(place, error);
    return false;
  } finally {
    if (pending.get(place) === controller) pending.set(place, undefined);
  }
}

/** Hands over the draft at `place`. It is cleared only once taken, and what was typed meanwhile stays. */
export async function submitDraft(
  place: string,
  take: (text: string, signal: AbortSignal) => Promise<unknown>,
): Promise<boolean> {
  const text = drafts.get(place) ?? "";
  if (!text.trim() || pending.get(place)) return false;
  return attempt(place, async (signal) => {
    await take(text, signal);
    const now = drafts.get(place) ?? "";
    if (now.startsWith(text)) drafts.set(place, now.slice(text.length) || undefined);
  });
}

/** For a reload, which side chats do not survive. */
export function save(): void {
  const kept = ([place]: [string, unknown]) => conversations.get(place)?.kind !== "chat";
  const shown = views.entries.map(([session, { section, id }]) => [session, { section, id }]);
  sessionStorage.setItem(SAVED_KEY, JSON.stringify({ views: shown, drafts: drafts.entries.filter(kept) }));
}

export function restore(): void {
  const saved = JSON.parse(sessionStorage.getItem(SAVED_KEY) ?? "{}");
  sessionStorage.removeItem(SAVED_KEY);
  for (const [session, view] of saved.views ?? []) views.set(session, view);
  for (const [place, draft] of saved.drafts ?? []) drafts.set(place, draft);
}
