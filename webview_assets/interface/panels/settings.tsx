import { useState } from "preact/hooks";
import { messageOf } from "../../../native/dsh-plugin/shared/errors";
import { useSummoned } from "../hooks";
import { daemon } from "../link";
import type { Settings } from "../state";
import { defineStrings } from "../strings";

const t = defineStrings({
  en: {
    title: "Settings",
    agents: "Agents",
    browserPolicy: "Ask before an agent sees a page",
    browserPolicyHint: "When off, any agent reads and acts in its own tabs at once.",
    allowScripts: "Let agents run scripts",
    allowScriptsHint: "A script can read passwords and other masked fields.",
    keepLogins: "Keep logins",
    keepLoginsHint: "New tabs share one profile on disk, and agents ask for each site.",
    sites: "Sites",
    allowedSites: "Allow only these",
    allowedSitesHint: "One host a line, subdomains included. Empty allows every site.",
    blockedSites: "Block these",
    blockedSitesHint: "This also holds for redirects, frames and pop-ups.",
    appearance: "Appearance",
    theme: "Theme",
    language: "Language",
    system: "System",
    light: "Light",
    dark: "Dark",
    en: "English",
    zh: "简体中文",
  },
  zh: {
    title: "设置",
    agents: "智能体",
    browserPolicy: "智能体查看页面前先询问",
    browserPolicyHint: "关闭后，任何智能体都可直接读取和操作自己的标签页。",
    allowScripts: "允许智能体运行脚本",
    allowScriptsHint: "脚本能读取密码和其他被遮盖的字段。",
    keepLogins: "保留登录状态",
    keepLoginsHint: "新标签页共用磁盘上的一份配置，智能体需逐个网站询问。",
    sites: "网站",
    allowedSites: "仅允许这些网站",
    allowedSitesHint: "每行一个主机名，包含其子域名。留空则允许所有网站。",
    blockedSites: "屏蔽这些网站",
    blockedSitesHint: "对重定向、框架和弹出窗口同样有效。",
    appearance: "外观",
    theme: "主题",
    language: "语言",
    system: "跟随系统",
    light: "浅色",
    dark: "深色",
    en: "English",
    zh: "简体中文",
  },
});

const CHOICES = { theme: ["system", "light", "dark"], language: ["system", "en", "zh"] } as const;

export function SettingsPanel({ settings, problem }: { settings: Settings; problem: string | null }) {
  const panel = useSummoned<HTMLDivElement>(1);
  const [refusal, setRefusal] = useState("");
  const change = (key: keyof Settings, value: unknown) =>
    daemon.request("settings.change", { key, value }).then(
      () => setRefusal(""),
      (error) => setRefusal(messageOf(error)),
    );

  const toggle = (key: "browserPolicy" | "allowScripts" | "keepLogins", on: boolean, opposite: unknown) => (
    <label class="row">
      <span class="grow">
        {t(key)}
        <small>{t(`${key}Hint`)}</small>
      </span>
      <button type="button" role="switch" aria-checked={on} onClick={() => change(key, opposite)} />
    </label>
  );

  const sites = (key: "allowedSites" | "blockedSites") => (
    <label class="stack">
      <span>
        {t(key)}
        <small>{t(`${key}Hint`)}</small>
      </span>
      <textarea
        key={settings[key].join()}
        class="field"
        placeholder="example.com"
        spellcheck={false}
        defaultValue={settings[key].join("\n")}
        onChange={({ currentTarget }) => change(key, currentTarget.value.match(/[^\s,，]+/g) ?? [])}
      />
    </label>
  );

  const choice = (key: keyof typeof CHOICES) => (
    <div class="row">
      <span class="grow">{t(key)}</span>
      <fieldset class="segments" aria-label={t(key)}>
        {CHOICES[key].map((value) => (
          <button
            key={value}
            type="button"
            aria-pressed={settings[key] === value}
            onClick={() => change(key, value)}
          >
            {t(value)}
          </button>
        ))}
      </fieldset>
    </div>
  );

  const asks = settings.browserPolicy === "ask";
  return (
    <div ref={panel} class="layer panel" tabIndex={-1}>
      <h1>{t("title")}</h1>
      <h2>{t("agents")}</h2>
      <div class="card">
        {toggle("browserPolicy", asks, asks ? "allow" : "ask")}
        {toggle("allowScripts", settings.allowScripts, !settings.allowScripts)}
        {toggle("keepLogins", settings.keepLogins, !settings.keepLogins)}
      </div>
      <h2>{t("appearance")}</h2>
      <div class="card">
        {choice("theme")}
        {choice("language")}
      </div>
      <h2>{t("sites")}</h2>
      <div class="card">
        {sites("allowedSites")}
        {sites("blockedSites")}
      </div>
      {(problem || refusal) && (
        <p class="problem pinned" role="alert">
          {problem || refusal}
        </p>
      )}
    </div>
  );
}
