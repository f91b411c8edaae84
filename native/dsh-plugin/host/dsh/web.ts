// DSH's web server, which Desktop runs too.
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { type Context, service } from "../../shared/cordis";
import type { Dispose } from "../../shared/store";

type Upgrade = (request: IncomingMessage, socket: Duplex, head: Buffer) => void;

interface WebServer {
  registerUpgrade(route: { path: string; handler: Upgrade }): Dispose;
}

interface Connection {
  requestRejection(request: IncomingMessage): number | undefined;
}

export const WEB_SERVICES = ["webServer", "connection"];

export function servesPages(ctx: Context): boolean {
  return WEB_SERVICES.some((name) => ctx.get(name) !== undefined);
}

/** The web server authenticates nothing itself, so this asks for DSH's cookie, Host and Origin checks. */
export function onAuthenticatedUpgrade(ctx: Context, path: string, upgrade: Upgrade): Dispose {
  const connection = service<Connection>(ctx, "connection", "requestRejection");
  return service<WebServer>(ctx, "webServer", "registerUpgrade").registerUpgrade({
    path,
    handler(request, socket, head) {
      const status = connection.requestRejection(request);
      if (status === undefined) upgrade(request, socket, head);
      else socket.end(`HTTP/1.1 ${status} Refused\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`);
    },
  });
}
