import { ArrowLeft, ArrowRight, RotateCw, X } from "lucide-preact";
import { daemon } from "../link";
import { useShortcuts } from "../shortcuts";
import type { Session, Tab } from "../state";
import { defineStrings } from "../strings";
import { hueOf, IconButton } from "../widgets";
import { Address } from "./address";
import { Owner } from "./owner";
import type { Zoom } from "./zoom";

const t = defineStrings({
  en: { back: "Back", forward: "Forward", reload: "Reload", stop: "Stop", unzoom: "Reset zoom (Ctrl+0)" },
  zh: { back: "后退", forward: "前进", reload: "重新加载", stop: "停止", unzoom: "重置缩放 (Ctrl+0)" },
});

interface Props {
  /** With none, an address opens a tab of the user's own. */
  tab: Tab | undefined;
  sessions: Session[];
  zoom: Zoom;
  summons: number;
  onLeave(): void;
}

export function Toolbar({ tab, sessions, zoom, summons, onLeave }: Props) {
  const move = (way: string) => () => tab && daemon.notify("tab.move", { tab: tab.id, way });
  const loading = tab && tab.progress < 100;
  useShortcuts({
    "Ctrl+R": move("reload"),
    F5: move("reload"),
    [navigator.platform.startsWith("Mac") ? "Ctrl+[" : "Alt+Left"]: move("back"),
    [navigator.platform.startsWith("Mac") ? "Ctrl+]" : "Alt+Right"]: move("forward"),
  });
  return (
    <nav class={`toolbar of-session ${tab?.acting ? "acting" : ""}`} style={hueOf(tab?.session ?? null)}>
      <IconButton icon={ArrowLeft} label={t("back")} disabled={!tab?.canGoBack} onClick={move("back")} />
      <IconButton
        icon={ArrowRight}
        label={t("forward")}
        disabled={!tab?.canGoForward}
        onClick={move("forward")}
      />
      <IconButton
        icon={loading ? X : RotateCw}
        label={t(loading ? "stop" : "reload")}
        disabled={!tab}
        onClick={move(loading ? "stop" : "reload")}
      />
      <Address tab={tab} summons={summons} onLeave={onLeave} />
      {zoom.factor !== 1 && (
        <button type="button" class="chip" title={t("unzoom")} onClick={zoom.reset}>
          {Math.round(zoom.factor * 100)}%
        </button>
      )}
      {tab && <Owner key={tab.id} tab={tab} sessions={sessions} />}
      {loading && <progress max={100} value={Math.max(10, tab.progress)} />}
    </nav>
  );
}
