// What the user can do with side conversations.
import type { Selected } from "../../dsh/chat-selection";
import { sessionOnScreen } from "../../dsh/page";
import { hasTab, openTab } from "../../dsh/side-tab";
import type { ClientScope } from "../../feature";
import type { Conversation } from "./model";
import { attempt, conversations, drafts, failures, placeIn, submitDraft, type View, views } from "./state";

export function show({ ctx }: ClientScope, session: string, view: View): void {
  const before = views.get(session);
  const borrowed = !hasTab(ctx, session) || (before?.opening && before.borrowed);
  views.set(session, { ...view, borrowed });
  if (sessionOnScreen(ctx).get() === session) openTab(ctx);
}

/** The panel opens at once, and the conversation appears in it when the daemon has answered. */
export async function open(
  scope: ClientScope,
  session: string,
  method: string,
  params: object,
): Promise<string> {
  show(scope, session, { section: "side", opening: true });
  try {
    const id = await scope.bridge.request<string>(method, { session, ...params });
    views.set(session, { section: "side", id, wantsFocus: true, borrowed: views.get(session)?.borrowed });
    return id;
  } catch (error) {
    views.set(session, { section: "side" });
    failures.set(placeIn(session, "side"), error);
    throw error;
  }
}

export function askAbout(scope: ClientScope, { session, turn, text }: Selected, question?: string) {
  return attempt(placeIn(session, "side"), async () => {
    const id = await open(scope, session, "side.chat", { turn, passage: text });
    if (!question) return;
    drafts.set(id, question);
    await send(scope, id);
  });
}

export function send({ bridge }: ClientScope, id: string): Promise<boolean> {
  return submitDraft(id, (text, signal) => bridge.request("side.send", { id, text }, signal));
}

export function close(
  { bridge }: ClientScope,
  { id, session, kind, ending }: Conversation,
): Promise<boolean> {
  forget(id);
  const gone = ending === "expired" || (ending && kind === "chat");
  return attempt(placeIn(session, "side"), () => gone || bridge.request("side.close", { id }));
}

export function forget(id: string): void {
  for (const table of [conversations, drafts, failures]) table.set(id, undefined);
}

export function pin(scope: ClientScope, session: string, text: string): Promise<void> {
  return scope.bridge.request("board.add", { session, text });
}
