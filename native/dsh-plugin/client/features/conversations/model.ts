// What shell_bridge/conversations sends, and the page's copy of a conversation.

export type Status = "idle" | "running" | "waiting";

export interface Model {
  provider: string;
  model: string;
  reasoningEffort?: string;
}

export interface Entry {
  kind: "question" | "answer" | "reasoning" | "tool" | "notice";
  text: string;
  name?: string;
  output?: string;
  failed?: boolean;
}

export interface Heading {
  type: "heading";
  title: string;
  status: Status;
  model: Model;
  takesQuestions: boolean;
}

export type Patch =
  | Heading
  | { type: "splice"; start: number; end: number; entries: Entry[] }
  | { type: "append"; text: string };

export interface Conversation {
  id: string;
  kind: "chat" | "side" | "btw";
  session: string;
  passage: string;
  heading: Heading;
  entries: Entry[];
  /** The daemon no longer has it. It stays on show for the sake of its draft and partial reply. */
  ending?: "expired" | "lost";
}

export function patched(conversation: Conversation, patch: Patch): Conversation {
  const { entries } = conversation;
  if (patch.type === "heading") return { ...conversation, heading: patch };
  if (patch.type === "splice")
    return {
      ...conversation,
      entries: entries.toSpliced(patch.start, patch.end - patch.start, ...patch.entries),
    };
  const last = entries.at(-1);
  return last
    ? { ...conversation, entries: entries.with(-1, { ...last, text: last.text + patch.text }) }
    : conversation;
}

export function statusOf({ ending, heading }: Conversation): Status {
  return ending ? "idle" : heading.status;
}

/** The last question, if the model failed before it gave anything back. */
export function failedQuestion({ entries }: Conversation): string | undefined {
  const [question, notice] = entries.slice(-2);
  const failed = question?.kind === "question" && notice?.kind === "notice" && notice.name !== "stopped";
  return failed ? question.text : undefined;
}
