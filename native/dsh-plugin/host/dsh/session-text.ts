// A session's log, read as text.
import { type Context, service } from "../../shared/cordis";
import { BridgeError } from "../../shared/errors";

export const LOG_SERVICES = ["sessions", "sessionQuery"];

export interface Model {
  provider: string;
  model: string;
  reasoningEffort?: string;
}

export interface Said {
  role: "user" | "assistant" | "tool";
  text: string;
}

export interface Block {
  type: string;
  text?: string;
  name?: string;
  arguments?: string;
}

export interface Ending {
  kind: string;
  error?: { message: string };
  failure?: { message: string };
}

export type LogEvent = { seq: number; surfaceOp?: string | object } & (
  | { type: "user/message"; data: { source: { kind: string }; content: Block[] } }
  | { type: "assistant/message"; data: { message: { content: Block[] } } }
  | { type: "tool/call"; data: { callId: string; name: string; arguments: string } }
  | { type: "tool/result"; data: { message: { toolCallId: string; content: Block[]; isError?: boolean } } }
  | { type: "request/header"; data: { header: { config: Model } } }
  | { type: "turn/end"; data: { turn: number; reason: Ending } }
);

export interface Header {
  id: string;
  cwd?: string;
  origin?: "subagent";
  parentSession?: string;
  agentPreset?: string;
}

export interface LoadedSession {
  id: string;
  header: Header;
  inheritedEventCount: number;
  snapshotEvents(): LogEvent[];
  append(type: string, data: object): void;
}

export interface Log {
  session: Header;
  inheritedEventCount: number;
  events: LogEvent[];
}

export function logOf(loaded: LoadedSession): Log {
  const { header, inheritedEventCount } = loaded;
  return { session: header, inheritedEventCount, events: loaded.snapshotEvents() };
}

/** Loads no agent. */
export async function readLog(ctx: Context, id: string): Promise<Log> {
  const loaded = service<{ get(id: string): LoadedSession | undefined }>(ctx, "sessions", "get").get(id);
  if (loaded) return logOf(loaded);
  return service<{ readSession(id: string): Promise<Log> }>(ctx, "sessionQuery", "readSession").readSession(
    id,
  );
}

export function throughTurn(events: LogEvent[], turn: number): LogEvent[] {
  const end = events.findIndex((event) => event.type === "turn/end" && event.data.turn === turn);
  if (end < 0) throw new BridgeError("turn_open", "That message's turn has not finished. Wait for it.");
  return events.slice(0, end + 1);
}

export function lastModel(events: LogEvent[]): Model | undefined {
  const config = events.findLast((event) => event.type === "request/header")?.data.header.config;
  return (
    config && { provider: config.provider, model: config.model, reasoningEffort: config.reasoningEffort }
  );
}

/** Compaction logs shortened copies of earlier messages, which the user never saw. */
export function isRewrite(event: LogEvent): boolean {
  return typeof event.surfaceOp === "object";
}

/** Leaves reasoning out, and only names an attachment. */
export function textOf(content: Block[]): string {
  const describe = ({ type, text, name, arguments: input }: Block) => {
    if (type === "reasoning") return [];
    if (type === "text") return text ?? [];
    return type === "tool-call" ? `[${name} ${input}]` : `[${type}]`;
  };
  return content.flatMap(describe).join("\n");
}

export function saidIn(event: LogEvent): Said | undefined {
  if (isRewrite(event)) return undefined;
  if (event.type === "user/message" && event.data.source.kind === "user")
    return { role: "user", text: textOf(event.data.content) };
  if (event.type === "assistant/message")
    return { role: "assistant", text: textOf(event.data.message.content) };
  if (event.type === "tool/result") return { role: "tool", text: textOf(event.data.message.content) };
  return undefined;
}
