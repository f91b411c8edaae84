import {
  Activity,
  Check,
  Download,
  Settings,
  Shield,
  ShieldAlert,
  ShieldCheck,
  TriangleAlert,
} from "lucide-preact";
import { useState } from "preact/hooks";
import { useNow, useRoute, useStore } from "../hooks";
import { daemon, frame } from "../link";
import { type Grant, picture } from "../state";
import { defineStrings } from "../strings";
import { countdown, hueOf, IconButton, nameOf } from "../widgets";

const t = defineStrings({
  en: {
    asks: "Agents ask before they see a page",
    allows: "Agents use pages without asking",
    broken: "config.toml has an error",
    always: "always",
    revoke: "Revoke",
    revokeLong: "Revoke access for {name}",
    downloading: "Downloading {name}",
    saved: "Saved {name}. Show the folder",
    failed: "{name} was not saved: {failure}",
    settings: "Settings (Ctrl+,)",
    diagnostics: "Diagnostics (Ctrl+Shift+D)",
  },
  zh: {
    asks: "智能体查看页面前会先询问",
    allows: "智能体无需询问即可使用页面",
    broken: "config.toml 有错误",
    always: "始终",
    revoke: "撤销",
    revokeLong: "撤销 {name} 的访问权限",
    downloading: "正在下载 {name}",
    saved: "已保存 {name}。打开文件夹",
    failed: "未能保存 {name}：{failure}",
    settings: "设置 (Ctrl+,)",
    diagnostics: "诊断 (Ctrl+Shift+D)",
  },
});

export type Panel = "settings" | "diagnostics";

/** Its height never changes, so that a new grant lays no page out again. */
export function Footer({ panel, onToggle }: { panel: string | null; onToggle(panel: Panel): void }) {
  return (
    <footer class="footer">
      <Access />
      <LastDownload />
      {(["diagnostics", "settings"] as const).map((name) => (
        <IconButton
          key={name}
          icon={name === "settings" ? Settings : Activity}
          label={t(name)}
          pressed={panel === name}
          onClick={() => onToggle(name)}
        />
      ))}
    </footer>
  );
}

function Access() {
  const state = useStore(picture);
  const now = useNow(!!state?.grants.some((grant) => grant.secondsLeft !== null));
  if (!state) return null;
  const open = state.settings.browserPolicy === "allow";
  if (open || !state.grants.length) {
    const worrying = open || state.settingsProblem;
    return (
      <p class={`row grow ${worrying ? "warn" : "muted"}`}>
        {worrying ? <ShieldAlert size={14} /> : <Shield size={14} />}
        <span class="clipped">{t(open ? "allows" : worrying ? "broken" : "asks")}</span>
      </p>
    );
  }
  return (
    <ul class="grants grow" onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}>
      {state.grants.map((grant) => (
        <GrantChip key={`${grant.session.number} ${grant.site}`} grant={grant} age={now - state.receivedAt} />
      ))}
    </ul>
  );
}

function GrantChip({ grant: { session, site, secondsLeft }, age }: { grant: Grant; age: number }) {
  const name = [site, nameOf(session)].filter(Boolean).join(" · ");
  return (
    <li class="chip of-session" style={hueOf(session)} title={name}>
      <button
        type="button"
        aria-label={t("revokeLong", { name })}
        onClick={() => daemon.notify("grant.revoke", { session: session.number, site })}
      >
        {t("revoke")}
      </button>
      <ShieldCheck size={14} />
      <span class="clipped">{name}</span>
      <time>{secondsLeft === null ? t("always") : countdown(secondsLeft - age / 1000)}</time>
    </li>
  );
}

function LastDownload() {
  const [last, setLast] = useState<{ name: string; finished: boolean; failure: string | null }>();
  useRoute("download", setLast);
  if (!last) return null;
  const { name, finished, failure } = last;
  const Icon = failure ? TriangleAlert : finished ? Check : Download;
  const label = failure ? t("failed", { name, failure }) : t(finished ? "saved" : "downloading", { name });
  return (
    <button
      type="button"
      class={`chip download ${failure ? "bad" : ""}`}
      title={label}
      aria-label={label}
      onClick={() => frame.notify("showDownloads")}
    >
      <Icon size={14} />
      <span class="clipped">{name}</span>
    </button>
  );
}
