import { Bot, MousePointerClick, Undo2 } from "lucide-preact";
import { daemon } from "../link";
import type { Session, Tab } from "../state";
import { defineStrings } from "../strings";
import { IconButton, nameOf } from "../widgets";

const t = defineStrings({
  en: {
    acting: "Acting",
    actingLong: "{name} is acting on this page",
    owned: "Agent",
    take: "Take this tab from {name}",
    give: "Give to…",
    giveLong: "Give this tab, with its logins, to a session",
  },
  zh: {
    acting: "操作中",
    actingLong: "{name} 正在操作此页面",
    owned: "智能体",
    take: "从 {name} 收回此标签页",
    give: "交给…",
    giveLong: "把此标签页连同其登录状态交给某个会话",
  },
});

/** Whose tab this is, whether they are acting, and the way to hand it over. */
export function Owner({ tab, sessions }: { tab: Tab; sessions: Session[] }) {
  const give = (session: number | null) => daemon.notify("tab.give", { tab: tab.id, session });
  if (tab.session) {
    const name = nameOf(tab.session);
    return (
      <>
        <span class="chip owner" role="status" title={tab.acting ? t("actingLong", { name }) : name}>
          {tab.acting ? <MousePointerClick size={14} /> : <Bot size={14} />}
          {t(tab.acting ? "acting" : "owned")}
        </span>
        <IconButton icon={Undo2} label={t("take", { name })} onClick={() => give(null)} />
      </>
    );
  }
  if (!sessions.length) return null;
  return (
    <select
      class="field give"
      title={t("giveLong")}
      aria-label={t("giveLong")}
      value=""
      // On a closed list these keys would choose at once, and give the tab away.
      onKeyDown={(event) => [" ", "Enter", "Tab"].includes(event.key) || event.preventDefault()}
      onChange={({ currentTarget }) => give(Number(currentTarget.value))}
    >
      <option value="" hidden>
        {t("give")}
      </option>
      {sessions.map((session) => (
        <option key={session.number} value={session.number}>
          {session.agent} · {nameOf(session)}
        </option>
      ))}
    </select>
  );
}
