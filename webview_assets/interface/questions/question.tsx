import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useShortcuts } from "../shortcuts";

/** The daemon's half second, and a little, so that it never refuses a button that looks ready. */
const ARMING_MS = 520;

export interface Choice {
  label: string;
  keys?: string;
  choose(): void;
}

interface Props {
  tone: "consent" | "handoff" | "caution";
  icon: LucideIcon;
  title: ComponentChildren;
  /** The first is the main one. */
  choices: Choice[];
  onShown?(): Promise<unknown>;
  children: ComponentChildren;
}

/**
 * A decision that only the user may make. Give it a new key when it changes, so that it arms afresh.
 * Its buttons stand on the footer, where nothing else on the screen can move them.
 */
export function Question({ tone, icon: Icon, title, choices, onShown, children }: Props) {
  const armed = useArmed(onShown);
  useShortcuts(
    Object.fromEntries(
      choices.flatMap(({ keys, choose }) => (keys ? [[keys, () => armed && choose()]] : [])),
    ),
  );
  return (
    <section
      class={`question ${tone}`}
      role="alertdialog"
      aria-labelledby="question-title"
      aria-live="assertive"
    >
      <div class="wording">
        <span class="emblem">
          <Icon size={18} />
        </span>
        <div class="grow">
          <h1 id="question-title">{title}</h1>
          {children}
        </div>
      </div>
      <div class="choices">
        {choices.map(({ label, keys, choose }, index) => (
          <button
            key={label}
            type="button"
            class={index ? "button" : "button primary"}
            disabled={!armed}
            aria-keyshortcuts={keys}
            onClick={choose}
          >
            {label}
            {keys && <kbd>{keys}</kbd>}
          </button>
        ))}
      </div>
    </section>
  );
}

/** Whether it has been on the screen for long enough. Hiding the window starts the wait again. */
function useArmed(onShown?: () => Promise<unknown>): boolean {
  const [armed, setArmed] = useState(false);
  const announce = useRef(onShown);
  useEffect(() => {
    let attempts = 0;
    async function arm() {
      const attempt = ++attempts;
      setArmed(false);
      if (document.hidden) return;
      await new Promise(requestAnimationFrame);
      await announce.current?.();
      setTimeout(() => attempt === attempts && setArmed(true), ARMING_MS);
    }
    void arm();
    document.addEventListener("visibilitychange", arm);
    return () => document.removeEventListener("visibilitychange", arm);
  }, []);
  return armed;
}
