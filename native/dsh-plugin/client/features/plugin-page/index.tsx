// The plugin's page under Plugins: diagnostics, the feature switches and the log.
import { useEffect, useState } from "react";
import { ignore, messageOf } from "../../../shared/errors";
import controlsCss from "../../controls.css";
import { PLUGIN_PAGE_SLOT } from "../../dsh/page";
import type { ClientFeature } from "../../feature";
import { useScope, useStore, useTopic } from "../../hooks";
import { useStanding } from "../../standing";
import { Headline, Parts, Troubles } from "./health";
import { Log } from "./log";
import { t } from "./strings";
import css from "./style.css";

const COPIED_MS = 2000;

function useDiagnostics() {
  const { bridge } = useScope();
  const online = useStore(bridge.online);
  useEffect(() => {
    const following = new AbortController();
    if (online) bridge.request("diagnostics.follow", {}, following.signal).catch(ignore);
    return () => following.abort();
  }, [bridge, online]);
  return useTopic("diagnostics");
}

function PluginPage() {
  const { bridge } = useScope();
  const standing = useStanding();
  const last = useDiagnostics();
  const online = standing.state === "online";
  const health = { standing, diagnostics: online ? last : undefined };
  const [refusal, setRefusal] = useState("");
  const [copied, setCopied] = useState(false);
  const attempt = (work: () => Promise<unknown>) =>
    work().then(
      () => setRefusal(""),
      (error) => setRefusal(messageOf(error)),
    );
  const copy = async () => {
    await navigator.clipboard.writeText(last?.report ?? "");
    setCopied(true);
    setTimeout(() => setCopied(false), COPIED_MS);
  };
  const change = (key: string, value: boolean) =>
    attempt(() => bridge.request("settings.change", { key: `features.${key}`, value }));
  return (
    <div className="sb-page">
      <header>
        <Headline {...health} />
        <button
          type="button"
          disabled={standing.state === "hostLost"}
          onClick={() => attempt(() => bridge.request(online ? "open" : "status"))}
        >
          {t(online ? "showWindow" : "start")}
        </button>
        <button type="button" disabled={!last} onClick={() => attempt(copy)}>
          {t(copied ? "copied" : "copyReport")}
        </button>
      </header>
      <Troubles {...health} refusal={refusal} />
      <h4>{t("parts")}</h4>
      <Parts standing={standing} />
      <Log lines={last?.log ?? []} />
      <h4>{t("features")}</h4>
      <Switches change={change} />
    </div>
  );
}

function Switches({ change }: { change(key: string, on: boolean): void }) {
  const features = Object.entries(useTopic("settings")?.features ?? {});
  return (
    <div className="sb-page-rows">
      {features.map(([key, on]) => {
        const label = `switch.${key}`;
        return (
          <label key={key} data-feature={key}>
            {t.has(label) ? t(label) : key}
            <input
              type="checkbox"
              role="switch"
              checked={on}
              aria-checked={on}
              onChange={() => change(key, !on)}
            />
          </label>
        );
      })}
    </div>
  );
}

export default {
  name: "plugin page",
  inject: ["slots"],
  start(scope) {
    scope.style(controlsCss + css);
    scope.slot(PLUGIN_PAGE_SLOT, PluginPage);
  },
} satisfies ClientFeature;
