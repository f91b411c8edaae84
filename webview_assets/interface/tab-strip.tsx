import { Bot, Globe, Hand, MessageSquare, MousePointerClick, Plus, TriangleAlert, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { daemon } from "./link";
import { paneLabel } from "./panes";
import type { Tab } from "./state";
import { defineStrings } from "./strings";
import { hueOf, IconButton, nameOf } from "./widgets";

const t = defineStrings({
  en: { tabs: "Tabs", blank: "New tab", open: "New tab (Ctrl+T)", close: "Close tab (Ctrl+W)" },
  zh: { tabs: "标签页", blank: "新标签页", open: "新建标签页 (Ctrl+T)", close: "关闭标签页 (Ctrl+W)" },
});

const MIDDLE_BUTTON = 1;
const ARROW_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

interface Props {
  tabs: Tab[];
  front: Tab | undefined;
  /** The tab that a prompt is about. */
  asking: number | undefined;
  onSelect(tab: Tab): void;
  onStep(by: number): void;
  onNew(): void;
}

export function TabStrip({ tabs, front, asking, onSelect, onStep, onNew }: Props) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (front?.id === undefined) return;
    const chosen = list.current?.querySelector<HTMLElement>(".front [role=tab]");
    chosen?.parentElement?.scrollIntoView({ inline: "nearest" });
    if (list.current?.contains(document.activeElement)) chosen?.focus();
  }, [front?.id]);
  return (
    <header class="tab-strip">
      <div
        ref={list}
        class="tabs"
        role="tablist"
        aria-label={t("tabs")}
        onKeyDown={({ key }) => ARROW_STEPS[key] && onStep(ARROW_STEPS[key])}
        onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
      >
        {tabs.map((tab) => {
          const { icon: Icon, title } = labelOf(tab, tab.id === asking);
          const close = () => daemon.notify("tab.close", { tab: tab.id });
          return (
            <div
              key={tab.id}
              class={`tab of-session ${tab === front ? "front" : ""}`}
              style={hueOf(tab.session)}
            >
              <button
                type="button"
                role="tab"
                class="grow"
                title={title}
                aria-selected={tab === front}
                tabIndex={tab === (front ?? tabs[0]) ? 0 : -1}
                onClick={() => onSelect(tab)}
                onAuxClick={({ button }) => button === MIDDLE_BUTTON && close()}
              >
                <Icon size={15} style={tab.session ? { color: "var(--session)" } : {}} />
                <span class="grow">
                  <span class="clipped">{title}</span>
                  {tab.session && <small class="clipped">{nameOf(tab.session)}</small>}
                </span>
              </button>
              <IconButton icon={X} label={t("close")} onClick={close} />
            </div>
          );
        })}
      </div>
      <IconButton icon={Plus} label={t("open")} onClick={onNew} />
    </header>
  );
}

function labelOf(tab: Tab, asking: boolean) {
  if (tab.kind !== "web") return paneLabel(tab);
  const title = tab.title && tab.title !== "about:blank" ? tab.title : t("blank");
  if (asking) return { icon: Hand, title };
  if (tab.crashed) return { icon: TriangleAlert, title };
  if (tab.dialog) return { icon: MessageSquare, title };
  if (tab.acting) return { icon: MousePointerClick, title };
  return { icon: tab.session ? Bot : Globe, title };
}
