import "./styles/theme.css";
import "./styles/base.css";
import "./styles/tabs.css";
import { render } from "preact";
import { useStore } from "./hooks";
import { daemon } from "./link";
import { Pane } from "./panes";
import { Stage } from "./stage";
import { picture } from "./state";
import { TabStrip } from "./tab-strip";

function App() {
  const state = useStore(picture);
  if (!state) return null;
  const front = state.tabs.find((tab) => tab.id === state.front);
  return (
    <>
      <TabStrip
        tabs={state.tabs}
        front={front}
        asking={state.prompt?.tab}
        onSelect={(tab) => daemon.notify("tab.select", { tab: tab.id })}
        onStep={() => {}}
        onNew={() => {}}
      />
      <main class="content">
        <Stage view={front && front.kind !== "pane" ? front.view : null} held={false}>
          {state.tabs
            .filter((tab) => tab.kind === "pane")
            .map((tab) => (
              <div key={tab.id} class="layer" hidden={tab !== front}>
                <Pane tab={tab} active={tab === front} />
              </div>
            ))}
        </Stage>
      </main>
    </>
  );
}

render(<App />, document.body);
