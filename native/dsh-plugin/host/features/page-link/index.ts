// Lets DSH's pages connect, and keeps the daemon told of which are open and what they show.
import { WebSocketServer } from "ws";
import { PAGE_SOCKET_PATH } from "../../../shared/messages";
import { select } from "../../../shared/store";
import { onAuthenticatedUpgrade, WEB_SERVICES } from "../../dsh/web";
import type { HostFeature } from "../../feature";
import { SOCKET_OPTIONS } from "../../sockets";

export default {
  name: "page link",
  inject: WEB_SERVICES,
  webOnly: true,
  start(scope) {
    const { daemon, pages } = scope;
    const describe = () => pages.all.get().map(({ id, session }) => ({ id, session }));
    const announce = () => daemon.notify("pages", { pages: describe() });
    // Before pages hear that the daemon is back, so that it knows them by the time they call.
    scope.whileOnline(announce);
    scope.watch(
      select(pages.all, () => JSON.stringify(describe())),
      announce,
    );
    scope.publish("settings", scope.settings);
    scope.publish("presence", daemon.presence);

    const server = new WebSocketServer({ ...SOCKET_OPTIONS, noServer: true });
    scope.own(
      onAuthenticatedUpgrade(scope.ctx, PAGE_SOCKET_PATH, (request, socket, head) =>
        server.handleUpgrade(request, socket, head, (accepted) => pages.accept(accepted)),
      ),
    );
    scope.own(() => {
      for (const socket of server.clients) socket.terminate();
    });
  },
} satisfies HostFeature;
