// Connects the page to the host half, says what the page shows, and follows DSH's language.
import { PAGE_SOCKET_PATH, type PageState } from "../../../shared/messages";
import { Store } from "../../../shared/store";
import { activeLocale, sessionOnScreen, socketOpener } from "../../dsh/page";
import type { ClientFeature } from "../../feature";
import { language } from "../../strings";

const session = new Store<string | null>(null);

export default [
  {
    name: "link",
    inject: ["connection"],
    start(scope) {
      const { bridge, allProblems } = scope;
      const describe = () => {
        const state: PageState = {
          session: session.get(),
          focused: document.hasFocus(),
          problems: allProblems.get(),
        };
        bridge.notify("page.state", state);
      };
      scope.own(bridge.stayConnected(socketOpener(scope.ctx, PAGE_SOCKET_PATH)));
      scope.watch(bridge.hostLine, describe);
      scope.watch(session, describe);
      scope.watch(allProblems, describe);
      addEventListener("focus", describe);
      scope.own(() => removeEventListener("focus", describe));
    },
  },
  {
    name: "session on screen",
    inject: ["sidebarRight"],
    start: (scope) => scope.watch(sessionOnScreen(scope.ctx), (id) => session.set(id ?? null)),
  },
  {
    name: "language",
    inject: ["locale"],
    start: (scope) =>
      scope.watch(activeLocale(scope.ctx), (locale) => language.set(locale.startsWith("zh") ? "zh" : "en")),
  },
] satisfies ClientFeature[];
