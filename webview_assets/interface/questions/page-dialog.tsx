import { MessageSquare } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { daemon, frame } from "../link";
import type { PageDialog, Tab } from "../state";
import { defineStrings } from "../strings";

const t = defineStrings({
  en: {
    says: "{site} says",
    page: "This page",
    leaving: "Leave this page? Changes that you made may not be saved.",
    answer: "Your answer",
    ok: "OK",
    leave: "Leave",
    cancel: "Cancel",
  },
  zh: {
    says: "{site} 显示",
    page: "此页面",
    leaving: "要离开此页面吗？你所做的更改可能不会保存。",
    answer: "你的回答",
    ok: "确定",
    leave: "离开",
    cancel: "取消",
  },
});

/** A page's alert, confirm or prompt. It stands above the page, far from where our own questions go. */
export function DialogBar({ tab, dialog }: { tab: Tab; dialog: PageDialog }) {
  const form = useRef<HTMLFormElement>(null);
  const leaving = dialog.kind === "beforeunload";
  const byAgent = useRef(tab.acting);

  // The keyboard moves here only from the page, which now stands still.
  useLayoutEffect(() => {
    if (byAgent.current || document.hasFocus()) return;
    frame.notify("focusInterface");
    form.current?.querySelector("input")?.select();
    form.current?.querySelector<HTMLElement>("input, [type=submit]")?.focus();
  }, []);

  function answer(accept: boolean) {
    daemon.notify("dialog.answer", {
      tab: tab.id,
      accept,
      text: form.current?.querySelector("input")?.value,
    });
    frame.notify("focusPage");
  }

  return (
    <form
      ref={form}
      class="bar stack"
      aria-labelledby="dialog-title"
      onKeyDown={({ key, isComposing }) => key === "Escape" && !isComposing && answer(false)}
      onSubmit={(event) => {
        event.preventDefault();
        answer(true);
      }}
    >
      <div class="row muted">
        <MessageSquare size={16} />
        <span id="dialog-title" class="wrapped">
          {t("says", { site: dialog.site || t("page") })}
        </span>
      </div>
      <blockquote class="quoted">{leaving ? t("leaving") : dialog.message}</blockquote>
      <div class="row end">
        {dialog.kind === "prompt" && (
          <input class="field grow" aria-label={t("answer")} defaultValue={dialog.default} />
        )}
        {dialog.kind !== "alert" && (
          <button type="button" class="button" onClick={() => answer(false)}>
            {t("cancel")}
          </button>
        )}
        <button type="submit" class="button primary">
          {t(leaving ? "leave" : "ok")}
        </button>
      </div>
    </form>
  );
}
