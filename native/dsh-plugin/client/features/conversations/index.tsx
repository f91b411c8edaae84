// Side conversations and the side workspace. The daemon decides, and this draws.
import { useMemo } from "react";
import { OVERLAY } from "../../dsh/chat-selection";
import {
  ABOVE_COMPOSER,
  CHIP_SERVICES,
  registerChips,
  registerSent,
  SENT_SLOT,
} from "../../dsh/composer-chips";
import { sessionOnScreen } from "../../dsh/page";
import { dshIcon } from "../../dsh/side-parts";
import {
  onTabClosed,
  registerTab,
  TAB_SERVICES,
  TAB_SLOT,
  TAB_TITLE_SLOT,
  toggleSidebar,
} from "../../dsh/side-tab";
import { type Command, registerCommand } from "../../dsh/slash";
import type { ClientFeature, ClientScope } from "../../feature";
import { useScope, useStore } from "../../hooks";
import { close, open, show } from "./actions";
import { boards, type Note } from "./board";
import { findCapsule } from "./capsule-text";
import { Preview, SentCapsule } from "./capsules";
import controlsCss from "./controls.css";
import { mirror } from "./mirror";
import { Panel, SECTIONS } from "./panel";
import panelCss from "./panel.css";
import { SelectionBar } from "./selection-bar";
import { Activity } from "./side";
import { conversations, views } from "./state";
import { explain, t } from "./strings";

function startPanel(scope: ClientScope): void {
  const { ctx } = scope;
  const title = () => t("tab");
  const card = { title: () => t("panel"), description: () => t("panelCard"), icon: dshIcon("chat") };
  scope.style(panelCss);
  mirror(scope);
  scope.serve("board.changed", ({ session, notes }: { session: string; notes: Note[] }) =>
    boards.set(session, notes),
  );
  scope.own(registerTab(ctx, title, card));
  scope.slot(TAB_SLOT, Panel);
  scope.slot(TAB_TITLE_SLOT, title);
  scope.slot({ name: ABOVE_COMPOSER, id: "shell-bridge-side" }, Activity);
  const closeWithTab = (session: string) => {
    const view = views.get(session);
    const shown = view?.section === "side" ? view.id : undefined;
    for (const each of conversations.values)
      if (each.session === session && (each.kind === "chat" || each.id === shown)) void close(scope, each);
    views.set(session, undefined);
  };
  scope.own(onTabClosed(ctx, scope.guard(closeWithTab)));
}

function command(name: "side" | "btw", run: (scope: ClientScope, session: string, input: string) => unknown) {
  const describe = (scope: ClientScope): Command => ({
    name,
    icon: dshIcon("chat"),
    description: () => t(`${name}Command`),
    hint: () => t(`${name}Input`),
    runsBare: name === "side",
    run: (session, input) => (async () => run(scope, session, input))().then(() => undefined, explain),
  });
  return {
    name: `/${name}`,
    inject: [...TAB_SERVICES, "inputTriggers"],
    switches: [name],
    start: (scope) => scope.own(registerCommand(scope.ctx, describe(scope))),
  } satisfies ClientFeature;
}

function runSide(scope: ClientScope, session: string, question: string) {
  if (question === "list") return show(scope, session, { section: "side" });
  if (!question) return open(scope, session, "side.fork", { kind: "side" });
  return scope.bridge.request("side.fork", { session, kind: "side", question, background: true });
}

function runBtw(scope: ClientScope, session: string, question: string) {
  if (!question) throw new Error(t("btwUsage"));
  return open(scope, session, "side.fork", { kind: "btw", question });
}

function CollapseZone() {
  const scope = useScope();
  const session = useStore(useMemo(() => sessionOnScreen(scope.ctx), [scope]));
  const toggle = scope.guard(() => toggleSidebar(scope.ctx));
  return (
    session && (
      <button type="button" className="sb-zone" aria-label={t("zone")} title={t("zone")} onClick={toggle} />
    )
  );
}

export default [
  {
    // Without a switch, so that capsules already in a draft or a message keep working.
    name: "capsules",
    inject: CHIP_SERVICES,
    start(scope) {
      scope.style(controlsCss);
      scope.own(registerChips(scope.ctx));
      scope.own(registerSent(scope.ctx, findCapsule));
      scope.slot(SENT_SLOT, SentCapsule);
      scope.slot({ name: OVERLAY, id: "shell-bridge-preview" }, Preview);
    },
  },
  { name: "side panel", inject: TAB_SERVICES, switches: Object.values(SECTIONS).flat(), start: startPanel },
  {
    name: "selection actions",
    inject: [...TAB_SERVICES, "uiConversation"],
    switches: ["addToChat", "moreDetails", "askInSideChat", "board"],
    start: (scope) => scope.slot({ name: OVERLAY, id: "shell-bridge-selection" }, SelectionBar),
  },
  command("side", runSide),
  command("btw", runBtw),
  {
    name: "collapse zone",
    inject: ["slots", "sidebarRight"],
    switches: ["collapseZone"],
    start: (scope) => scope.slot({ name: OVERLAY, id: "shell-bridge-zone" }, CollapseZone),
  },
] satisfies ClientFeature[];
