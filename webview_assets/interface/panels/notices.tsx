import { PanelRight, TriangleAlert } from "lucide-preact";
import { daemon } from "../link";
import type { Tab } from "../state";
import { defineStrings } from "../strings";

const t = defineStrings({
  en: {
    welcome: "Pages that your agents open appear here",
    own: "Or type an address above. That tab is yours alone, until you give it to a session.",
    crashed: "This page crashed",
    others: "Your other tabs are not affected.",
    reload: "Reload",
  },
  zh: {
    welcome: "智能体打开的页面会显示在这里",
    own: "也可以在上方输入网址。在你把它交给某个会话之前，该标签页只属于你。",
    crashed: "此页面已崩溃",
    others: "其他标签页不受影响。",
    reload: "重新加载",
  },
});

export function Welcome() {
  return (
    <div class="layer notice">
      <span class="emblem">
        <PanelRight size={26} />
      </span>
      <h1>{t("welcome")}</h1>
      <p class="muted">{t("own")}</p>
    </div>
  );
}

export function Crashed({ tab }: { tab: Tab }) {
  return (
    <div class="layer notice caution" role="alert">
      <span class="emblem">
        <TriangleAlert size={26} />
      </span>
      <h1>{t("crashed")}</h1>
      <p class="muted">{t("others")}</p>
      <button
        type="button"
        class="button"
        onClick={() => daemon.notify("tab.move", { tab: tab.id, way: "reload" })}
      >
        {t("reload")}
      </button>
    </div>
  );
}
