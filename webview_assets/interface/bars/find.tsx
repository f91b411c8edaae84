import { ChevronDown, ChevronUp, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useRoute, useSummoned } from "../hooks";
import { frame } from "../link";
import { defineStrings } from "../strings";
import { IconButton } from "../widgets";

const t = defineStrings({
  en: {
    find: "Find in page",
    previous: "Previous (Shift+Enter)",
    next: "Next (Enter)",
    close: "Close (Esc)",
  },
  zh: { find: "在页面中查找", previous: "上一个 (Shift+Enter)", next: "下一个 (Enter)", close: "关闭 (Esc)" },
});

export function FindBar({ view, summons, onClose }: { view: number; summons: number; onClose(): void }) {
  const field = useSummoned(summons);
  const [matches, setMatches] = useState({ current: 0, total: 0 });
  const find = (backward = false) => frame.notify("find", { view, text: field.current?.value, backward });
  useRoute("found", (found: typeof matches & { view: number }) => found.view === view && setMatches(found));
  useEffect(() => () => frame.notify("find", { view, text: "", backward: false }), [view]);

  function close() {
    onClose();
    frame.notify("focusPage");
  }

  return (
    <search class="bar row">
      <input
        ref={field}
        class="field grow"
        aria-label={t("find")}
        placeholder={t("find")}
        onInput={() => find()}
        onKeyDown={({ key, shiftKey, isComposing }) => {
          if (key === "Enter" && !isComposing) find(shiftKey);
          if (key === "Escape" && !isComposing) close();
        }}
      />
      <output class="muted">{field.current?.value && `${matches.current}/${matches.total}`}</output>
      <IconButton icon={ChevronUp} label={t("previous")} onClick={() => find(true)} />
      <IconButton icon={ChevronDown} label={t("next")} onClick={() => find()} />
      <IconButton icon={X} label={t("close")} onClick={close} />
    </search>
  );
}
