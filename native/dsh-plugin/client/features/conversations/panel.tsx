// The tab in DSH's right sidebar.
import type { TabProps } from "../../dsh/side-tab";
import { useTopic } from "../../hooks";
import { Board } from "./board";
import { Side } from "./side";
import { type Section, useRow, views } from "./state";
import { t } from "./strings";
import { Goal, Subagents } from "./workspace";

/** A section is there while any of its switches is on. */
export const SECTIONS: Record<Section, string[]> = {
  side: ["side", "btw", "moreDetails", "askInSideChat"],
  subagents: ["workspace"],
  goal: ["workspace"],
  board: ["board"],
};

export function Panel(props: TabProps) {
  const session = props.sessionId;
  const { close } = props.useTabInfo().tab.actions;
  const features = useTopic("settings")?.features ?? {};
  const view = useRow(views, session) ?? { section: "side" };
  const offered = (Object.keys(SECTIONS) as Section[]).filter((each) =>
    SECTIONS[each].some((key) => features[key]),
  );
  const section = offered.includes(view.section) ? view.section : offered[0];
  return (
    <div className="sb-side">
      {offered.length > 1 && (
        <nav aria-label={t("panel")}>
          {offered.map((each) => (
            <button
              key={each}
              type="button"
              aria-current={each === section}
              onClick={() =>
                views.set(session, { section: each, id: each === section ? undefined : view.id })
              }
            >
              {t(`${each}Section`)}
            </button>
          ))}
        </nav>
      )}
      {section === "side" && <Side session={session} view={view} closeTab={close} />}
      {section === "subagents" && <Subagents {...props} />}
      {section === "goal" && <Goal {...props} />}
      {section === "board" && <Board session={session} />}
    </div>
  );
}
