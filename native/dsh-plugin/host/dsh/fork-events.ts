// What a hidden fork does, in the terms of shell_bridge/conversations/host.py.
import { type Chunk, problemIn, type Wrote, wroteIn } from "./completions";
import { isRewrite, type LogEvent, saidIn, textOf } from "./session-text";

export type ForkEvent =
  | Wrote
  | { type: "asked"; text: string }
  | { type: "began"; step: string }
  | { type: "called"; call: string; name: string; input: string }
  | { type: "returned"; call: string; text: string; failed: boolean }
  | { type: "failed"; code: string; message: string }
  | { type: "became"; status: "idle" | "running" | "waiting" };

export type Frame =
  { type: "start"; turn: number; step: number } | { type: "chunk"; chunk: Chunk } | { type: "end" };

export function streamed(frame: Frame): ForkEvent | undefined {
  if (frame.type === "start") return { type: "began", step: `${frame.turn}.${frame.step}` };
  return frame.type === "chunk" ? wroteIn(frame.chunk) : undefined;
}

/** What only the log tells of. */
export function logged(event: LogEvent): ForkEvent | undefined {
  if (isRewrite(event)) return undefined;
  if (event.type === "tool/call") {
    const { callId, name, arguments: input } = event.data;
    return { type: "called", call: callId, name, input };
  }
  if (event.type === "tool/result") {
    const { toolCallId, content, isError = false } = event.data.message;
    return { type: "returned", call: toolCallId, text: textOf(content), failed: isError };
  }
  const problem = event.type === "turn/end" && problemIn(event.data.reason);
  return problem ? { type: "failed", code: problem.code, message: problem.message } : undefined;
}

/** The same, with the questions and replies that a live fork reports as they are written. */
export function replayed(event: LogEvent): ForkEvent[] {
  const said = saidIn(event);
  if (said?.role === "user") return [{ type: "asked", text: said.text }];
  if (said && event.type === "assistant/message") {
    return event.data.message.content.flatMap(
      ({ type, text }) => wroteIn({ type: `${type}-delta`, text }) ?? [],
    );
  }
  const other = logged(event);
  return other ? [other] : [];
}
