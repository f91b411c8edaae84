import { useLayoutEffect, useState } from "preact/hooks";
import { FindBar } from "./bars/find";
import { Footer, type Panel } from "./bars/footer";
import { SignInBar, useSignIn } from "./bars/sign-in";
import { Toolbar } from "./bars/toolbar";
import { useZoom } from "./bars/zoom";
import { useStore } from "./hooks";
import { daemon, frame } from "./link";
import { DiagnosticsPanel } from "./panels/diagnostics";
import { Crashed, Welcome } from "./panels/notices";
import { SettingsPanel } from "./panels/settings";
import { Pane } from "./panes";
import { ConsentPrompt } from "./questions/consent";
import { Loosening } from "./questions/loosening";
import { DialogBar } from "./questions/page-dialog";
import { useShortcuts } from "./shortcuts";
import { Stage } from "./stage";
import { type Picture, picture, type Tab } from "./state";
import { TabStrip } from "./tab-strip";

export function App() {
  const state = useStore(picture);
  return state && <Sidebar state={state} />;
}

function Sidebar({ state }: { state: Picture }) {
  const { tabs, prompt } = state;
  /** What the user has put in front of the tabs. */
  const [panel, setPanel] = useState<Panel | "new" | null>(null);
  const [addressSummons, setAddressSummons] = useState(0);
  const [finding, setFinding] = useState<{ view: number; summons: number } | null>(null);
  const front = panel ? undefined : tabs.find((tab) => tab.id === state.front);
  const page = front && front.kind !== "pane" && !front.crashed ? front : undefined;
  const hasToolbar = front ? front.kind === "web" : panel === null || panel === "new";
  const loosened = Object.keys(state.loosening).length > 0;
  const zoom = useZoom(page?.view);
  const signIn = useSignIn(page?.view);

  // A prompt is about a page, so the user must see that page.
  useLayoutEffect(() => {
    if (prompt?.id) setPanel(null);
  }, [prompt?.id]);

  function show(next: typeof panel) {
    setPanel(next);
    setAddressSummons(next === "new" ? addressSummons + 1 : 0);
    if (next) frame.notify("focusInterface");
  }

  function select(tab: Tab | undefined) {
    show(null);
    if (tab) daemon.notify("tab.select", { tab: tab.id });
  }

  const step = (by: number) =>
    select(tabs.at((tabs.findIndex(({ id }) => id === state.front) + by) % tabs.length));
  const toggle = (next: Panel) => show(panel === next ? null : next);
  const summonAddress = () => (hasToolbar ? setAddressSummons(addressSummons + 1) : show("new"));

  useShortcuts({
    "Ctrl+Tab": () => step(1),
    "Ctrl+Shift+Tab": () => step(-1),
    F6: () => {
      frame.notify("focusInterface");
      if (page && document.hasFocus()) frame.notify("focusPage");
      else document.querySelector<HTMLElement>("[role=tab][tabindex='0']")?.focus();
    },
    // A terminal needs the rest for itself.
    ...(front?.pane?.kind !== "terminal" && {
      "Ctrl+T": () => show("new"),
      "Ctrl+W": () => (front ? daemon.notify("tab.close", { tab: front.id }) : show(null)),
      "Ctrl+L": summonAddress,
      "Ctrl+,": () => toggle("settings"),
      "Ctrl+Shift+D": () => toggle("diagnostics"),
    }),
    ...(panel && { Esc: () => show(null) }),
    ...(page && { "Ctrl+F": () => setFinding({ view: page.view, summons: (finding?.summons ?? 0) + 1 }) }),
  });

  return (
    <>
      <TabStrip
        tabs={tabs}
        front={front}
        asking={prompt?.tab}
        onSelect={select}
        onStep={step}
        onNew={() => show("new")}
      />
      <main class="content">
        {hasToolbar && (
          <Toolbar
            tab={front}
            sessions={state.sessions}
            zoom={zoom}
            summons={addressSummons}
            onLeave={() => show(null)}
          />
        )}
        {page && finding?.view === page.view && <FindBar {...finding} onClose={() => setFinding(null)} />}
        {signIn && <SignInBar key={`${signIn.view} ${signIn.asker}`} {...signIn} />}
        {page?.dialog && (
          <DialogBar key={JSON.stringify([page.id, page.dialog])} tab={page} dialog={page.dialog} />
        )}
        <Stage
          view={page?.view ?? null}
          held={prompt ? prompt.purpose !== "handoff" : loosened || !!page?.dialog}
        >
          {tabs
            .filter((tab) => tab.kind === "pane")
            .map((tab) => (
              <div key={tab.id} class="layer" hidden={tab !== front}>
                <Pane tab={tab} active={tab === front} />
              </div>
            ))}
          {!front && hasToolbar && <Welcome />}
          {front?.crashed && <Crashed tab={front} />}
          {panel === "settings" && (
            <SettingsPanel settings={state.settings} problem={state.settingsProblem} />
          )}
          {panel === "diagnostics" && <DiagnosticsPanel />}
        </Stage>
      </main>
      {prompt ? (
        <ConsentPrompt
          key={prompt.id}
          prompt={prompt}
          queued={state.queuedPrompts}
          onShowTab={
            front?.id === prompt.tab ? undefined : () => select(tabs.find(({ id }) => id === prompt.tab))
          }
        />
      ) : (
        loosened && (
          <Loosening key={JSON.stringify(state.loosening)} wanted={state.loosening} now={state.settings} />
        )
      )}
      <Footer panel={panel} onToggle={toggle} />
    </>
  );
}
