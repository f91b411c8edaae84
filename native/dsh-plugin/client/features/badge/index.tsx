// The bridge's state at the foot of DSH's left column. It opens the plugin page.
import { BADGE_SLOT, openPluginPage } from "../../dsh/page";
import type { ClientFeature } from "../../feature";
import { useScope, useTopic } from "../../hooks";
import { useStanding } from "../../standing";
import { defineStrings } from "../../strings";
import css from "./style.css";

const t = defineStrings({
  en: {
    online: "Online",
    starting: "Starting…",
    stopped: "Stopped",
    offline: "Offline",
    hostLost: "Not connected",
    stale: "Restart needed",
    waiting: "Waiting for you",
  },
  zh: {
    online: "在线",
    starting: "正在启动…",
    stopped: "已停止",
    offline: "离线",
    hostLost: "未连接",
    stale: "需要重启",
    waiting: "等待你的答复",
  },
});

function Badge({ wide }: { wide: boolean }) {
  const scope = useScope();
  const { state, parts } = useStanding();
  const waiting = Boolean(useTopic("waitingCalls")?.length);
  const stale = parts.some((part) => part.stale);
  const shown = state !== "online" ? state : waiting ? "waiting" : stale ? "stale" : state;
  const label = `Shell Bridge · ${t(shown)}`;
  return (
    <button
      type="button"
      className="sb-badge"
      data-state={shown}
      data-wide={wide}
      aria-label={label}
      title={label}
      onClick={scope.guard(() => openPluginPage(scope.ctx))}
    >
      <span className="sb-badge-dot" />
      {wide && <span className="sb-badge-name">Shell Bridge</span>}
      {wide && <span className="sb-badge-state">{t(shown)}</span>}
    </button>
  );
}

export default {
  name: "badge",
  inject: ["slots"],
  start(scope) {
    scope.style(css);
    scope.slot(BADGE_SLOT, Badge);
  },
} satisfies ClientFeature;
