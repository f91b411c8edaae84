// Version 4 of DSH's session log: outlines for the daemon, and the new log that one of its plans describes.
// A plan only picks among the source's own events, so it can bring in no text, path or permission.
import { BridgeError } from "../../shared/errors";
import type { Removal } from "../../shared/history";

export const LOG_VERSION = 4;

const CHARACTERS_PER_TOKEN = 4;
const PREVIEW_CHARACTERS = 400;
/** The new session has these as the source has them now, so a restart never loosens a permission. */
const SETTINGS = new Set([
  "permission/preset",
  "sandbox/mode",
  "approval/policy",
  "agent-preset/selected",
  "subagent/model-selection-policy",
]);
/** These go back in time with the conversation. */
const SITUATION = new Set(["working-directory/change", "plan/mode"]);

export interface Block {
  type: string;
  text?: string;
  id?: string;
  name?: string;
}

export interface Message {
  id: string;
  role: string;
  source: { kind: string; compactionId?: string; clientTimeZone?: string };
  content: Block[];
  toolCallId?: string;
}

/** The fields of all event types that matter here. */
interface Data extends Partial<Message> {
  turn?: number | null;
  step?: number;
  message?: Message;
  callId?: string;
  commandId?: string;
  compactionId?: string;
  jobId?: string;
  runId?: string;
  args?: string;
  contextWindow?: number;
  reason?: unknown;
  headerSeq?: number;
  sourceEventSeq?: number;
  messageSeqs?: number[];
  shadowedSeqs?: number[];
  shadowedRange?: { start: number; end: number };
  targets?: { seq: number }[];
  target?: string;
  start?: number;
  removedCount?: number;
  inserted?: Message[];
}

export interface LogEvent {
  type: string;
  seq: number;
  time: number;
  data: Data;
  surfaceOp?: "append" | { op: "replace"; startSeq: number; endSeq: number };
  sourceEventSeqs?: number[];
  ignorable?: true;
}

export type Log = readonly LogEvent[];

interface Splice {
  start: number;
  removed: number;
  inserted: string[];
}

/** shell_bridge/history/log.py */
export interface Plan {
  keep: number[];
  splices: Record<number, Splice>;
  removed: number[];
  resend: number[];
  closeTurn: number | null;
}

export interface Rewrite {
  log: Log;
  target: number;
  /** The last event whose situation the new session takes over. */
  through: number;
}

export function messageIn(event: LogEvent | undefined): Message | undefined {
  if (!event?.surfaceOp) return undefined;
  return event.type === "user/message" ? (event.data as Message) : event.data.message;
}

export function textOf(message: Message | undefined): string {
  return (message?.content ?? []).map((block) => (block.type === "text" ? block.text : "")).join("");
}

/** Whether the user has sent something or changed a setting, which a plan made earlier would lose. */
export function isUsersDoing({ type, data }: LogEvent): boolean {
  const sent = type === "agent/inbox/spliced" && data.inserted?.some(({ source }) => source.kind === "user");
  return sent || SETTINGS.has(type);
}

export function outline({ log, target, through }: Rewrite): object[] {
  const targetText = textOf(messageIn(log[target])).trim();
  return log.map((event) => {
    const { type, surfaceOp } = event;
    if (event.ignorable) return { type, opaque: true };
    const { data } = event;
    const message = messageIn(event);
    const cites = new Set<number>();
    renumbered(event, (seq) => {
      cites.add(seq);
      return seq;
    });
    return {
      type,
      turn: data.turn,
      step: data.step,
      ...(type === "user/message" && { id: data.id, source: data.source?.kind }),
      calls: callsOf(event),
      cites: cites.size ? [...cites] : undefined,
      replaces: typeof surfaceOp === "object" ? [surfaceOp.startSeq, surfaceOp.endSeq] : undefined,
      group: data.compactionId ?? data.source?.compactionId ?? data.commandId ?? data.jobId ?? data.runId,
      splice: type === "agent/inbox/spliced" ? spliceOf(data) : undefined,
      tokens: message
        ? Math.ceil(JSON.stringify(message.content).length / CHARACTERS_PER_TOKEN)
        : data.contextWindow,
      pinned: isPinned(event, through),
      repeatsTarget:
        (type === "command/run" && targetText !== "" && data.args?.trim() === targetText) || undefined,
    };
  });
}

/** Numbered from 0. Throws unless the plan leaves out the target, and keeps exactly the pinned events. */
export function carryOut({ log, target, through }: Rewrite, plan: Plan): LogEvent[] {
  const wanted = new Set(plan.keep);
  const kept = log.filter(({ seq }) => wanted.has(seq));
  const honoursPins = log.every((event) => isPinned(event, through) !== !wanted.has(event.seq));
  if (!honoursPins || wanted.has(target)) throw badPlan();
  const numbers = new Map(kept.map(({ seq }, index) => [seq, index]));
  const renumber = (seq: number) => {
    const number = numbers.get(seq);
    if (number === undefined) throw badPlan();
    return number;
  };
  const events = kept.map((event, seq) => {
    if (event.ignorable) return { ...event, seq };
    const edited = withForkedId(trimmed(event, wanted, plan.splices[event.seq]), renumber);
    return { ...renumbered(edited, renumber), seq };
  });
  if (plan.closeTurn === null) return events;
  const data = { turn: Number(plan.closeTurn), reason: { kind: "forked" } };
  return [...events, { type: "turn/end", seq: events.length, time: log[target]?.time ?? Date.now(), data }];
}

export function resent({ log, target }: Rewrite, plan: Plan): Message[] {
  const wanted = new Set(plan.resend);
  const events = log.filter(({ seq, type }) => seq < target && type === "user/message" && wanted.has(seq));
  return events.map(({ data }) => data as Message);
}

export function removals({ log }: Rewrite, plan: Plan): Removal[] {
  return plan.removed.flatMap((seq) => {
    const message = messageIn(log[seq]);
    if (!message) return [];
    const text = textOf(message).trim();
    return {
      seq,
      kind: kindOf(message),
      text: text.length > PREVIEW_CHARACTERS ? `${text.slice(0, PREVIEW_CHARACTERS)}…`.toWellFormed() : text,
      attachments: message.content.filter(({ type }) => type === "image" || type === "file").length,
      tools: toolCallsIn(message).map(({ name }) => String(name)),
    };
  });
}

function kindOf({ role, source }: Message): Removal["kind"] {
  if (role !== "user") return role === "tool" ? "result" : "assistant";
  if (source.kind === "user") return "user";
  return source.kind === "compact-checkpoint" ? "summary" : "context";
}

function isPinned({ type, seq }: LogEvent, through: number): boolean | undefined {
  return SITUATION.has(type) ? seq <= through : SETTINGS.has(type) || undefined;
}

function toolCallsIn(message: Message): Block[] {
  return message.content.filter(({ type }) => type === "tool-call");
}

function callsOf({ type, data }: LogEvent): unknown[] | undefined {
  if (type === "assistant/message" && data.message) return toolCallsIn(data.message).map(({ id }) => id);
  if (type === "tool/result") return [data.message?.toolCallId];
  return type === "tool/call" ? [data.callId] : undefined;
}

function spliceOf({ target, start, removedCount, inserted }: Data) {
  return { queue: target, start, removed: removedCount, inserted: inserted?.map(({ id }) => id) };
}

function trimmed(event: LogEvent, kept: Set<number>, splice: Splice | undefined): LogEvent {
  const { type, data } = event;
  if (type === "image/offload")
    return { ...event, data: { targets: (data.targets ?? []).filter(({ seq }) => kept.has(seq)) } };
  if (type !== "agent/inbox/spliced" || !splice) return event;
  const inserted = (data.inserted ?? []).filter(({ id }) => splice.inserted.includes(id));
  return {
    ...event,
    data: { ...data, start: Number(splice.start), removedCount: Number(splice.removed), inserted },
  };
}

/** The one list of the places where an event names an earlier one. */
function renumbered(event: LogEvent, to: (seq: number) => number): LogEvent {
  const { type, surfaceOp, sourceEventSeqs } = event;
  const { headerSeq, sourceEventSeq, messageSeqs, shadowedSeqs, shadowedRange: range, targets } = event.data;
  const data = {
    ...event.data,
    ...(headerSeq !== undefined && { headerSeq: to(headerSeq) }),
    ...(sourceEventSeq !== undefined && { sourceEventSeq: to(sourceEventSeq) }),
    ...(messageSeqs && { messageSeqs: messageSeqs.map(to) }),
    ...(shadowedSeqs && { shadowedSeqs: shadowedSeqs.map(to) }),
    ...(range && { shadowedRange: { ...range, start: to(range.start), end: to(range.end) } }),
    ...(type === "image/offload" && {
      targets: (targets ?? []).map((each) => ({ ...each, seq: to(each.seq) })),
    }),
  };
  return {
    ...event,
    data,
    ...(sourceEventSeqs && { sourceEventSeqs: sourceEventSeqs.map(to) }),
    ...(typeof surfaceOp === "object" && {
      surfaceOp: { ...surfaceOp, startSeq: to(surfaceOp.startSeq), endSeq: to(surfaceOp.endSeq) },
    }),
  };
}

/** The result that a fork makes up for an unfinished call ends its id with the number of its first form. */
function withForkedId(event: LogEvent, to: (seq: number) => number): LogEvent {
  const { message } = event.data;
  if (event.type !== "tool/result" || !message?.id.startsWith("forked-tool-result-")) return event;
  const id = message.id.replace(/\d+$/, (seq) => String(to(Number(seq))));
  return { ...event, data: { ...event.data, message: { ...message, id } } };
}

function badPlan(): BridgeError {
  return new BridgeError(
    "bad_plan",
    "Shell Bridge proposed a change that is not allowed. The session is unchanged.",
  );
}
