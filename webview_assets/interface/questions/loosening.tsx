import { ShieldAlert } from "lucide-preact";
import { daemon } from "../link";
import type { Settings } from "../state";
import { defineStrings } from "../strings";
import { Question } from "./question";

const t = defineStrings({
  en: {
    title: "config.toml now asks for less safety",
    doubt: "If you did not make this change, a program did.",
    browserPolicy: "Agents use pages without asking",
    allowScripts: "Agents run scripts, which can read passwords",
    keepLogins: "Logins are kept on disk and shared by all sessions",
    everySite: "Every site is allowed",
    allowedSites: "Also allowed: {sites}",
    blockedSites: "No longer blocked: {sites}",
    keep: "Keep my settings",
    accept: "Apply the change",
  },
  zh: {
    title: "config.toml 要求降低安全性",
    doubt: "如果这不是你改的，那就是某个程序改的。",
    browserPolicy: "智能体无需询问即可使用页面",
    allowScripts: "智能体可运行脚本，脚本能读取密码",
    keepLogins: "登录状态保存在磁盘上，由所有会话共用",
    everySite: "允许所有网站",
    allowedSites: "新增允许：{sites}",
    blockedSites: "不再屏蔽：{sites}",
    keep: "保留我的设置",
    accept: "应用此更改",
  },
});

/** Accepting has no shortcut and is not the main button, so the habit of allowing cannot do it. */
export function Loosening({ wanted, now }: { wanted: Partial<Settings>; now: Settings }) {
  const answer = (accept: boolean) => () => daemon.notify("settings.answer", { shown: wanted, accept });
  return (
    <Question
      tone="caution"
      icon={ShieldAlert}
      title={t("title")}
      choices={[
        { label: t("keep"), keys: "Alt+3", choose: answer(false) },
        { label: t("accept"), choose: answer(true) },
      ]}
    >
      <ul class="changes wrapped">
        {changes(wanted, now).map((change) => (
          <li key={change}>{change}</li>
        ))}
      </ul>
      <p class="muted">{t("doubt")}</p>
    </Question>
  );
}

function changes(wanted: Partial<Settings>, now: Settings): string[] {
  const lines = (["browserPolicy", "allowScripts", "keepLogins"] as const)
    .filter((key) => key in wanted)
    .map((key) => t(key));
  const beyond = (sites: string[], others: string[]) =>
    sites.filter((site) => !others.includes(site)).join(", ");
  const { allowedSites, blockedSites } = wanted;
  if (allowedSites?.length === 0) lines.push(t("everySite"));
  const allowed = allowedSites && beyond(allowedSites, now.allowedSites);
  if (allowed) lines.push(t("allowedSites", { sites: allowed }));
  const unblocked = blockedSites && beyond(now.blockedSites, blockedSites);
  if (unblocked) lines.push(t("blockedSites", { sites: unblocked }));
  return lines;
}
