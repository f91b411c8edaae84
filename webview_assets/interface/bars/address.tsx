import { useState } from "preact/hooks";
import { messageOf } from "../../../native/dsh-plugin/shared/errors";
import { useSummoned } from "../hooks";
import { daemon, frame } from "../link";
import type { Tab } from "../state";
import { defineStrings } from "../strings";

const t = defineStrings({
  en: { address: "Address", hint: "Type an address" },
  zh: { address: "地址", hint: "输入网址" },
});

export function Address({
  tab,
  summons,
  onLeave,
}: {
  tab: Tab | undefined;
  summons: number;
  onLeave(): void;
}) {
  /** What the user is typing, and for which tab: an agent may navigate or switch tabs meanwhile. */
  const [draft, setDraft] = useState<{ url: string; tab: number | null } | null>(null);
  const field = useSummoned(summons);

  function leave() {
    field.current?.setCustomValidity("");
    field.current?.blur();
    setDraft(null);
    onLeave();
    frame.notify("focusPage");
  }

  async function go(event: Event) {
    event.preventDefault();
    try {
      await daemon.request("tab.go", draft ?? { url: tab?.url ?? "", tab: tab?.id });
      leave();
    } catch (error) {
      field.current?.setCustomValidity(messageOf(error));
      field.current?.reportValidity();
    }
  }

  return (
    <form class="address grow" onSubmit={go}>
      <input
        ref={field}
        class="field"
        aria-label={t("address")}
        placeholder={t("hint")}
        spellcheck={false}
        autocomplete="off"
        value={draft?.url ?? displayed(tab?.url)}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onBlur={() => setDraft(null)}
        onKeyDown={({ key }) => key === "Escape" && leave()}
        onInput={({ currentTarget }) => {
          currentTarget.setCustomValidity("");
          setDraft({ url: currentTarget.value, tab: draft ? draft.tab : (tab?.id ?? null) });
        }}
      />
    </form>
  );
}

/** Without credentials, which could pose as the host. */
function displayed(address = ""): string {
  const url = URL.parse(address);
  return url && address !== "about:blank" ? Object.assign(url, { username: "", password: "" }).href : "";
}
