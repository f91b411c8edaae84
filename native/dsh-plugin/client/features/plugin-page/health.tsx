// The diagnostics line, what is wrong, and each part's protocol line.
import { useEffect, useState } from "react";
import type { Diagnostics } from "../../../shared/messages";
import { useScope, useStore, useTopic } from "../../hooks";
import type { Standing } from "../../standing";
import { t } from "./strings";

const SECOND_MS = 1000;

export interface HealthProps {
  standing: Standing;
  diagnostics: Diagnostics | undefined;
}

export function Headline({ standing, diagnostics }: HealthProps) {
  const heartbeatAt = useTopic("heartbeatAt") ?? Date.now();
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), SECOND_MS);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.round((now - heartbeatAt) / SECOND_MS));
  const state = diagnostics?.status.offline ? "offline" : standing.state;
  return (
    <p className="sb-page-headline" data-state={state}>
      {t(state, { seconds })}
    </p>
  );
}

export function Troubles({ standing, diagnostics, refusal }: HealthProps & { refusal: string }) {
  const here = useStore(useScope().allProblems);
  const inHost = useTopic("problems") ?? [];
  const { offline, problems = [] } = diagnostics?.status ?? {};
  const all = [
    refusal,
    standing.detail,
    offline?.detail,
    ...remedies(standing),
    ...problems,
    ...inHost,
    ...here,
  ];
  return [...new Set(all)].filter(Boolean).map((sentence) => (
    <p key={sentence} className="sb-page-trouble" role="alert">
      {sentence}
    </p>
  ));
}

function remedies({ parts }: Standing): string[] {
  const stale = parts.filter((each) => each.stale).map(({ part }) => part);
  const wholePlugin = stale.includes("dsh-client") && stale.includes("dsh-host");
  return wholePlugin ? [t("stale.plugin")] : stale.map((part) => t(`stale.${part}`));
}

export function Parts({ standing }: { standing: Standing }) {
  return (
    <dl className="sb-page-rows">
      {standing.parts.map(({ part, line, stale }) => (
        <div key={part} data-part={part} data-stale={stale}>
          <dt>{t(part)}</dt>
          <dd>{line ?? t("notConnected")}</dd>
        </div>
      ))}
    </dl>
  );
}
