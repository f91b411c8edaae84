// Where a control can sit on a message. DSH has a slot only under a turn's last answer.
import {
  type ComponentType,
  createElement,
  Fragment,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { createPortal } from "react-dom";
import { type Context, need, service } from "../../shared/cordis";
import type { Dispose } from "../../shared/store";
import type { SlotEntry } from "./slots";

export const MESSAGE_SERVICES = ["slots", "sessions", "uiConversation"];
export const ANSWER_ACTIONS_SLOT = "conversation.chat.assistant-actions";

const NODE_SLOT = "conversation.chat.node";
const STEP_ROW =
  ':is([data-chat-flow-kind="assistant-step"], [data-chat-flow-kind="tool-call"])[data-chat-node-key]';

export interface PromptProps {
  sessionId: string;
  node: { data: { seq: number; content: { type: string; text?: string }[] } };
}

interface Slots {
  inject(name: string, register: () => Dispose): Dispose;
  subscribe(name: string, listener: () => void): Dispose;
  register(entry: SlotEntry, view: unknown): Dispose;
  entries(name: string): { options: SlotEntry; locale?: string; component: ComponentType<PromptProps> }[];
}

interface StepNode {
  anchorSeq: number;
  location: { turn?: { status: string } };
  data: { finalNode?: { seq: number; messageId?: string }; root?: { seq?: number } };
}

interface Conversations {
  binding(session: string): { target(name: "chat"): { getSnapshot(): { nodes: Map<string, StepNode> } } };
}

export interface Step {
  row: HTMLElement;
  session: string;
  seq: number;
}

type Wrapper = (Original: ComponentType<PromptProps>) => ComponentType<PromptProps>;

/** Draws the user's messages with `wrap(DSH's own view)`, whichever of the two plugins loads first. */
export function wrapPrompts(ctx: Context, wrap: Wrapper): Dispose {
  const slots = service<Slots>(ctx, "slots", "inject", "subscribe", "register", "entries");
  return slots.inject(NODE_SLOT, () => {
    const wrapped = new Map<string, Dispose>();
    const wrapNewViews = () => {
      for (const key of ["user", "steering"]) {
        const original = slots.entries(NODE_SLOT).find(({ options }) => options.key === key);
        if (!original || wrapped.has(key)) continue;
        // The lowest priority is the one drawn.
        const priority = (original.options.priority ?? 0) - 1;
        wrapped.set(
          key,
          slots.register(
            { name: NODE_SLOT, key, priority, locale: original.locale },
            wrap(original.component),
          ),
        );
      }
    };
    const unsubscribe = slots.subscribe(NODE_SLOT, wrapNewViews);
    wrapNewViews();
    return () => {
      unsubscribe();
      for (const dispose of wrapped.values()) dispose();
    };
  });
}

/** Beside the Copy button of the prompt that is drawn just before this, or else below that prompt. */
export function InPromptActions({ children }: { children: ReactNode }) {
  const marker = useRef<HTMLSpanElement>(null);
  const [row, setRow] = useState<Element | null>();
  useLayoutEffect(() => setRow(marker.current?.parentElement?.querySelector("[data-clock]")), []);
  const placed = row ? createPortal(children, row) : children;
  return createElement(Fragment, null, createElement("span", { ref: marker, hidden: true }), placed);
}

/** The reply or tool call of a finished turn that the pointer or the focus was last on, bar a turn's answer. */
export function useStepInReach(ctx: Context): Step | undefined {
  const [step, setStep] = useState<Step>();
  useEffect(() => {
    const follow = ({ target }: Event) => {
      const row = target instanceof Element ? target.closest<HTMLElement>(STEP_ROW) : null;
      setStep((last) => (row && last?.row === row ? last : (row && stepAt(ctx, row)) || undefined));
    };
    const listening = new AbortController();
    for (const type of ["pointerover", "focusin"]) document.addEventListener(type, follow, listening);
    return () => listening.abort();
  }, [ctx]);
  return step;
}

function stepAt(ctx: Context, row: HTMLElement): Step | undefined {
  const session = row.closest<HTMLElement>("[data-conversation-session]")?.dataset.conversationSession;
  if (!session || isSubagent(ctx, session)) return undefined;
  const { nodes } = service<Conversations>(ctx, "uiConversation")
    .binding(session)
    .target("chat")
    .getSnapshot();
  const node = nodes.get(row.dataset.chatNodeKey ?? "");
  if (node?.location.turn?.status !== "closed") return undefined;
  const { finalNode, root } = node.data;
  if (root) return { row, session, seq: root.seq ?? node.anchorSeq };
  if (
    !finalNode?.messageId ||
    document.querySelector(`[data-sb-answer="${CSS.escape(finalNode.messageId)}"]`)
  )
    return undefined;
  return { row, session, seq: finalNode.seq };
}

export function isSubagent(ctx: Context, session: string): boolean {
  type Sessions = { list: { getSnapshot(): { byId: Record<string, { origin?: string }> } } };
  return (
    need(service<Sessions>(ctx, "sessions").list, "session list").getSnapshot().byId[session]?.origin ===
    "subagent"
  );
}
