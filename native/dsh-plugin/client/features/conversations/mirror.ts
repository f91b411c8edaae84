// Keeps the page's copy of the conversations in step with the daemon.
import { ignore } from "../../../shared/errors";
import type { ClientScope } from "../../feature";
import { forget, show } from "./actions";
import { type Conversation, failedQuestion, type Patch, patched } from "./model";
import { conversations, drafts, restore, save, views } from "./state";

export function mirror(scope: ClientScope): void {
  restore();
  addEventListener("pagehide", save);
  scope.own(() => removeEventListener("pagehide", save));

  scope.serve("side.opened", adopt);
  scope.serve("side.changed", change);
  scope.serve("side.ended", end);
  scope.serve("side.show", ({ id }: { id: string }) => {
    const conversation = conversations.get(id);
    const typingInPanel = document.activeElement?.matches(".sb-side textarea:not(:placeholder-shown)");
    if (conversation && !typingInPanel) show(scope, conversation.session, { section: "side", id });
  });
  scope.whileOnline(() => {
    // If this fails, the link is down again, and its return asks afresh.
    refresh(scope).catch(ignore);
    return () => {
      for (const each of conversations.values) conversations.set(each.id, { ending: "lost", ...each });
    };
  });
}

export async function refresh({ bridge }: ClientScope): Promise<void> {
  for (const conversation of await bridge.request<Conversation[]>("side.list")) adopt(conversation);
}

function adopt(conversation: Conversation): void {
  conversations.set(conversation.id, conversation);
}

function change({ id, patch }: { id: string; patch: Patch }): void {
  const before = conversations.get(id);
  if (!before) return;
  const now = patched(before, patch);
  if (patch.type === "append") conversations.setByNextFrame(id, now);
  else conversations.set(id, now);
  const settled = before.heading.status !== "idle" && now.heading.status === "idle";
  if (settled && !drafts.get(id)) drafts.set(id, failedQuestion(now));
}

function end({ id, ending }: { id: string; ending: "closed" | "expired" }): void {
  const conversation = conversations.get(id);
  const missed = conversation && (drafts.get(id) || views.get(conversation.session)?.id === id);
  if (missed && ending === "expired") conversations.set(id, { ...conversation, ending, entries: [] });
  else forget(id);
}
