import { Hand, ShieldQuestionMark } from "lucide-preact";
import { daemon } from "../link";
import type { Prompt } from "../state";
import { defineStrings } from "../strings";
import { hueOf, nameOf } from "../widgets";
import { Question } from "./question";

const t = defineStrings({
  en: {
    read: "{agent} wants to read this page",
    find: "{agent} wants to search this page",
    act: "{agent} wants to click and type on this page",
    handoff: "{agent} asks for your help",
    subagent: "A subagent of {agent}",
    blank: "A blank page",
    workspace: "A file in the workspace",
    everySite: "For 10 minutes, it could read and act on any site in its own tabs.",
    oneSite: "For 10 minutes, it could read and act on this site with your saved logins.",
    shared: "This is a shared session: any program that you run can use it.",
    unseen: "It sees nothing of the page until you are done.",
    queued: "{count} more waiting",
    showTab: "Show the page",
    allow: "Allow this access",
    always: "Always allow (this session)",
    deny: "Deny",
    done: "Done",
    decline: "Decline and close the tab",
  },
  zh: {
    read: "{agent} 想读取此页面",
    find: "{agent} 想在此页面中查找",
    act: "{agent} 想在此页面上点击和输入",
    handoff: "{agent} 请你帮忙",
    subagent: "{agent} 的子智能体",
    blank: "空白页",
    workspace: "工作区中的文件",
    everySite: "允许后 10 分钟内，此会话可在自己的标签页中读取和操作任何网站。",
    oneSite: "允许后 10 分钟内，此会话可使用你保存的登录状态读取和操作此网站。",
    shared: "这是共享会话：你运行的任何程序都能使用它。",
    unseen: "在你完成之前，它看不到页面的任何内容。",
    queued: "还有 {count} 个在等待",
    showTab: "显示该页面",
    allow: "允许本次访问",
    always: "始终允许（本会话）",
    deny: "拒绝",
    done: "完成",
    decline: "拒绝并关闭标签页",
  },
});

interface Props {
  prompt: Prompt;
  queued: number;
  /** Given while the user looks at something else. */
  onShowTab: (() => void) | undefined;
}

export function ConsentPrompt({ prompt, queued, onShowTab }: Props) {
  const { session, purpose, site } = prompt;
  const handoff = purpose === "handoff";
  const choice = (label: Parameters<typeof t>[0], keys: string, answer: string) => ({
    label: t(label),
    keys,
    choose: () => daemon.notify("prompt.answer", { prompt: prompt.id, answer }),
  });
  // The asker picks its own name, which must not push the site out of view.
  const agent = `\u2068${session.agent.slice(0, 32)}\u2069`;
  return (
    <Question
      tone={handoff ? "handoff" : "consent"}
      icon={handoff ? Hand : ShieldQuestionMark}
      title={t(purpose, { agent: session.subagent ? t("subagent", { agent }) : agent })}
      onShown={() => daemon.request("prompt.shown", { prompt: prompt.id })}
      choices={
        handoff
          ? [choice("done", "Alt+1", "allow"), choice("decline", "Alt+3", "deny")]
          : [
              choice("allow", "Alt+1", "allow"),
              choice("always", "Alt+2", "always"),
              choice("deny", "Alt+3", "deny"),
            ]
      }
    >
      <p class="site wrapped">{site === "workspace" ? t("workspace") : site || t("blank")}</p>
      <p class="row asker">
        <span class="clipped of-session" style={hueOf(session)}>
          {nameOf(session)}
        </span>
        {queued > 0 && <span class="chip">{t("queued", { count: queued })}</span>}
        {onShowTab && (
          <button type="button" class="chip" onClick={onShowTab}>
            {t("showTab")}
          </button>
        )}
      </p>
      {session.shared && <p class="warn">{t("shared")}</p>}
      {handoff && <blockquote class="quoted">{prompt.text}</blockquote>}
      <p class="muted">{t(handoff ? "unseen" : prompt.perSite ? "oneSite" : "everySite")}</p>
    </Question>
  );
}
