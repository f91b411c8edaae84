// The rows of a conversation.
import { memo, useState } from "react";
import { BridgeError } from "../../../shared/errors";
import { useScope, useStore, useSwitch } from "../../hooks";
import { language } from "../../strings";
import { pin } from "./actions";
import { IconButton, Markdown } from "./controls";
import type { Entry } from "./model";
import { failures } from "./state";
import { explain, t } from "./strings";

/** Of a tool's arguments, the first of these that it has says most about the call. */
const TELLING_ARGUMENTS = ["command", "file_path", "path", "pattern", "url", "query", "description"];

interface RowProps {
  entry: Entry;
  conversation: string;
  session: string;
  /** The model or a tool may still add to it. */
  live: boolean;
  /** It only leads up to a tool call. */
  interim: boolean;
}

export const Row = memo((props: RowProps) => {
  useStore(language);
  const { entry, live } = props;
  const { kind, text, name = "" } = entry;
  if (kind === "question") return <p className="sb-question">{text}</p>;
  if (kind === "answer") return <Answer {...props} />;
  if (kind === "tool") return <ToolCall entry={entry} live={live} />;
  if (kind === "reasoning") {
    return (
      <details className="sb-step">
        <summary>{t(live ? "thinking" : "thought")}</summary>
        <pre>{text}</pre>
      </details>
    );
  }
  if (name === "stopped") return <p className="sb-hint">{t("stopped")}</p>;
  return (
    <p className="sb-failure" role="alert">
      {explain(new BridgeError(name, text))}
    </p>
  );
});

function Answer({ entry: { text }, conversation, session, live, interim }: RowProps) {
  const scope = useScope();
  const [pinned, setPinned] = useState(false);
  const pinAnswer = () => {
    setPinned(true);
    pin(scope, session, text).catch((error) => {
      setPinned(false);
      failures.set(conversation, error);
    });
  };
  return (
    <div className="sb-answer">
      <Markdown text={text} streaming={live} />
      {useSwitch("board") && !live && !interim && (
        <IconButton
          icon="pin"
          label={t(pinned ? "pinned" : "pinAnswer")}
          disabled={pinned}
          onClick={pinAnswer}
        />
      )}
    </div>
  );
}

function ToolCall({ entry: { name, text, output, failed }, live }: { entry: Entry; live: boolean }) {
  const state = failed ? "failed" : output !== undefined ? "done" : live ? "running" : "idle";
  return (
    <details className="sb-step sb-tool" data-state={state}>
      <summary>
        <Dot state={state} />
        <b>{name}</b>
        <span>{gistOf(text)}</span>
      </summary>
      <pre>{laidOut(text)}</pre>
      {output && <pre>{output}</pre>}
    </details>
  );
}

export function Dot({ state }: { state: "idle" | "running" | "waiting" | "done" | "failed" }) {
  return <span className="sb-dot" data-state={state} role="img" aria-label={t(state)} />;
}

function argumentsIn(json: string): Record<string, unknown> | undefined {
  try {
    return Object(JSON.parse(json));
  } catch {
    return undefined;
  }
}

function gistOf(json: string): string {
  const input = argumentsIn(json);
  return TELLING_ARGUMENTS.map((key) => input?.[key]).find((value) => typeof value === "string") ?? "";
}

export function laidOut(json: string): string {
  const input = argumentsIn(json);
  const line = ([key, value]: [string, unknown]) =>
    `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`;
  return input ? Object.entries(input).map(line).join("\n") : json;
}
