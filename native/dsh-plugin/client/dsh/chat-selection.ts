// Text that the user has selected in DSH's transcript.
import { type Context, service } from "../../shared/cordis";

const MESSAGE_KINDS = ["user", "steering", "assistant-step"];

export const OVERLAY = "shell.overlay";

export interface Selected {
  session: string;
  turn: number;
  text: string;
  range: Range;
}

interface ChatNode {
  kind: string;
  location: { turn?: { turn: number; status: string } };
}

interface Conversations {
  binding(session: string): { target(name: "chat"): { getSnapshot(): { nodes: Map<string, ChatNode> } } };
}

/** Undefined unless it lies within one message of a finished turn. */
export function selectedPassage(ctx: Context): Selected | undefined {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0).cloneRange();
  const start = range.startContainer;
  const row = (start instanceof Element ? start : start.parentElement)?.closest("[data-chat-node-key]");
  const session = row?.closest("[data-conversation-session]")?.getAttribute("data-conversation-session");
  if (!row || !session || !clamp(range, row)) return undefined;
  const chat = service<Conversations>(ctx, "uiConversation", "binding").binding(session).target("chat");
  const node = chat.getSnapshot().nodes.get(row.getAttribute("data-chat-node-key") ?? "");
  const turn = node?.location.turn;
  const text = selection.toString().trim();
  if (!text || turn?.status !== "closed" || !MESSAGE_KINDS.includes(node?.kind ?? "")) return undefined;
  return { session, turn: turn.turn, text, range };
}

/** A triple click on a message's last paragraph ends at the start of the next row. */
function clamp(range: Range, row: Element): boolean {
  if (row.contains(range.endContainer)) return true;
  const beyond = range.cloneRange();
  beyond.setStartAfter(row);
  range.setEnd(row, row.childNodes.length);
  return !beyond.toString().trim();
}
