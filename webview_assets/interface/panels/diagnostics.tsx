import { Check, Copy } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useNow, useRoute, useSummoned } from "../hooks";
import { daemon, frame } from "../link";
import { defineStrings } from "../strings";
import { countdown } from "../widgets";

const t = defineStrings({
  en: {
    title: "Diagnostics",
    online: "Browser bridge online · last heartbeat {seconds} s ago",
    offline: "Browser bridge offline · {detail} has stopped answering. Restart it.",
    daemon: "The daemon",
    copy: "Copy report",
    copied: "Copied",
    parts: "Connected parts",
    stale: "Another build: restart the older one",
    grants: "Active grants",
    always: "until revoked",
    calls: "Recent calls",
    none: "None",
    log: "Log",
    filter: "Filter",
  },
  zh: {
    title: "诊断",
    online: "浏览器桥接在线 · 上次心跳在 {seconds} 秒前",
    offline: "浏览器桥接离线 · {detail} 已停止响应，请重启它。",
    daemon: "守护进程",
    copy: "复制报告",
    copied: "已复制",
    parts: "已连接的组件",
    stale: "版本不同：请重启较旧的一方",
    grants: "有效授权",
    always: "直到撤销",
    calls: "最近的调用",
    none: "无",
    log: "日志",
    filter: "筛选",
  },
});

/** Several missed heartbeats, each of which brings a snapshot. */
const SILENT_SECONDS = 30;
const COPIED_MS = 1500;
const DATE_CHARS = "2000-01-01 ".length;

/** Mirrors `Diagnostics` in shell_bridge/protocol/messages.py. */
interface Snapshot {
  status: {
    offline: { detail: string } | null;
    heartbeatSecondsAgo: number;
    parts: { name: string; line: string; stale: boolean }[];
    grants: { session: string; secondsLeft: number | null }[];
    calls: { time: number; session: string; tool: string; outcome: string; milliseconds: number }[];
    problems: string[];
  };
  log: string[];
  report: string;
}

export function DiagnosticsPanel() {
  const [snapshot, setSnapshot] = useState<Snapshot & { at: number }>();
  const [copied, setCopied] = useState(false);
  const panel = useSummoned<HTMLDivElement>(snapshot ? 1 : 0);
  const now = useNow(true);
  useRoute("diagnostics", (next: Snapshot) => setSnapshot({ ...next, at: Date.now() }));
  useLayoutEffect(() => {
    daemon.notify("diagnostics.watch", { on: true });
    return () => daemon.notify("diagnostics.watch", { on: false });
  }, []);
  if (!snapshot) return null;

  const { status, report, log } = snapshot;
  const age = (now - snapshot.at) / 1000;
  const offline = age > SILENT_SECONDS ? { detail: t("daemon") } : status.offline;

  function copy() {
    frame.notify("copy", { text: report });
    setCopied(true);
    setTimeout(setCopied, COPIED_MS, false);
  }

  return (
    <div ref={panel} class="layer panel" tabIndex={-1}>
      <div class="row">
        <h1 class="grow">{t("title")}</h1>
        <button type="button" class="button" onClick={copy}>
          {copied ? <Check size={14} /> : <Copy size={14} />}
          {t(copied ? "copied" : "copy")}
        </button>
      </div>
      <p class={`health ${offline ? "bad" : "good"}`}>
        {offline
          ? t("offline", offline)
          : t("online", { seconds: Math.round(status.heartbeatSecondsAgo + age) })}
      </p>
      {status.problems.map((problem) => (
        <p key={problem} class="problem">
          {problem}
        </p>
      ))}
      <Rows title={t("parts")} items={status.parts}>
        {({ name, line, stale }) => (
          <>
            <span class="grow wrapped">
              {name}
              {stale && <small class="warn">{t("stale")}</small>}
            </span>
            <code class={stale ? "warn" : "muted"}>{line}</code>
          </>
        )}
      </Rows>
      <Rows title={t("grants")} items={status.grants}>
        {({ session, secondsLeft }) => (
          <>
            <span class="grow clipped">{session}</span>
            <time class="muted">{secondsLeft === null ? t("always") : countdown(secondsLeft - age)}</time>
          </>
        )}
      </Rows>
      <Rows title={t("calls")} items={status.calls.toReversed()}>
        {({ time, session, tool, outcome, milliseconds }) => (
          <>
            <span class="grow">
              {tool}
              <small class="clipped">
                {new Date(time * 1000).toTimeString().slice(0, 8)} · {session}
              </small>
            </span>
            <span class={outcome === "ok" ? "good" : "bad"}>{outcome}</span>
            <time class="muted duration">{Math.round(milliseconds)} ms</time>
          </>
        )}
      </Rows>
      <Log lines={log} />
    </div>
  );
}

function Rows<Item>(props: { title: string; items: Item[]; children(item: Item): ComponentChildren }) {
  return (
    <>
      <h2>{props.title}</h2>
      <ul class="card dense">
        {props.items.map((item) => (
          <li key={JSON.stringify(item)} class="row">
            {props.children(item)}
          </li>
        ))}
        {!props.items.length && <li class="muted">{t("none")}</li>}
      </ul>
    </>
  );
}

function Log({ lines }: { lines: string[] }) {
  const [filter, setFilter] = useState("");
  const matching = lines.filter((line) => line.toLowerCase().includes(filter.toLowerCase()));
  return (
    <>
      <div class="row log-heading">
        <h2 class="grow">{t("log")}</h2>
        <input
          type="search"
          class="field"
          aria-label={t("filter")}
          placeholder={t("filter")}
          onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        />
      </div>
      <div class="card log">
        <pre>{matching.map((line) => line.slice(DATE_CHARS)).join("\n") || t("none")}</pre>
      </div>
    </>
  );
}
