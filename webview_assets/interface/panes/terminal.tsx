// The user's terminal. It never takes the focus, and no shell runs before their first click or key in it.
import { SquareTerminal } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Emulator } from "./emulator";
import { usePainted } from "./painted";
import { Bar, Note, useActions } from "./parts";
import { t } from "./strings";
import type { PaneProps, TerminalPane } from "./types";

export function Terminal({ tab, pane, active }: PaneProps<TerminalPane>) {
  const screen = useRef<HTMLDivElement>(null);
  const [emulator, setEmulator] = useState<Emulator>();
  const [phase, setPhase] = useState<"start" | "running" | "restart">("start");
  const { act, failure } = useActions(tab);
  useLayoutEffect(() => {
    const loading = import("./emulator").then(({ Emulator }) => {
      const made = screen.current ? new Emulator(tab, screen.current) : undefined;
      setEmulator(made);
      return made;
    });
    return () => void loading.then((made) => made?.dispose());
  }, [tab]);
  usePainted(tab, pane.revision, active && Boolean(emulator));

  const start = async () => {
    if (!emulator || phase === "running") return;
    setPhase("running");
    emulator.wake();
    await act("terminal.run");
    setPhase("restart");
  };
  const onKeyDown = ({ key, ctrlKey, altKey, metaKey }: KeyboardEvent) => {
    if ((key.length === 1 || key === "Enter") && !(ctrlKey || altKey || metaKey)) start();
  };
  return (
    <div class="pane">
      <Bar>
        <span class="clipped" title={pane.path}>
          {pane.name}
        </span>
      </Bar>
      <Note>{failure}</Note>
      <div class="terminal-frame" data-phase={phase} onKeyDownCapture={onKeyDown}>
        <div ref={screen} class="terminal-screen" inert={phase === "start"} />
        {phase !== "running" && (
          <button type="button" class="pane-notice" onClick={start}>
            <SquareTerminal size={32} strokeWidth={1.5} class="muted" />
            <strong>{t(phase)}</strong>
            <span class="muted">{t("private")}</span>
          </button>
        )}
      </div>
    </div>
  );
}
