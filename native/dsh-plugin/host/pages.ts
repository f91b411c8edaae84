// The DSH pages that are open, and the relay between them and the daemon.
import { randomUUID } from "node:crypto";
import type { WebSocket } from "ws";
import { BridgeError, ignore, messageOf } from "../shared/errors";
import { checkLine } from "../shared/line";
import type { PageState } from "../shared/messages";
import { type Caller, type Incoming, Peer, Routes } from "../shared/peer";
import { type Dispose, type Readable, Store } from "../shared/store";
import { HOST_LINE } from "./daemon/dial";
import type { DaemonLink } from "./daemon/link";
import { sendOn } from "./sockets";

const PING_MS = 30_000;
const POLICY_VIOLATION = 1008;
const MAX_CLOSE_REASON_BYTES = 123;
/** A page must not act under the host half's key, as that would lend it any session's tab and grant. */
const HOST_ONLY = /^(hello|stop|heartbeat|report|pages|diagnostics\.watch|(tools|session)\..*)$/;
/** Nor may the daemon speak for the host half: pages believe its topics, and erase drafts at its word. */
const HOSTS_OWN_NEWS = /^(topic|history\..*)$/;

export interface Page {
  /** New at each connection, and so at each reload. */
  readonly id: string;
  readonly line: string;
  readonly peer: Caller;
  session: string | null;
  problems: string[];
}

export interface PageCall extends Incoming {
  page: Page;
}

interface Relayed {
  page: string | null;
  method: string;
  params: object;
}

export class Pages {
  readonly routes = new Routes<PageCall>();
  /** The page that the user was in last comes first. */
  readonly all = new Store<Page[]>([]);
  private readonly topics = new Map<string, Readable<unknown>>();

  constructor(private readonly daemon: DaemonLink) {
    this.routes.add("page.state", (state: PageState, { page }) => this.update(page, state));
    daemon.routes.add("page.request", (relayed: Relayed, { signal }) => {
      checkRelayed(relayed.method);
      const page = this.all.get().find(({ id }) => id === relayed.page);
      if (!page) throw pageGone();
      return page.peer.request(relayed.method, relayed.params, signal);
    });
    daemon.routes.add("page.notify", ({ page, method, params }: Relayed) => {
      checkRelayed(method);
      for (const { id, peer } of this.all.get())
        if (page === null || page === id) peer.notify(method, params);
    });
  }

  /** Keeps a value current in every page, including those that open later. */
  publish(topic: string, source: Readable<unknown>): Dispose {
    const send = (value: unknown) => {
      for (const { peer } of this.all.get()) peer.notify("topic", { topic, value });
    };
    const unsubscribe = source.subscribe(() => send(source.get()));
    this.topics.set(topic, source);
    send(source.get());
    return () => {
      unsubscribe();
      this.topics.delete(topic);
      send(undefined);
    };
  }

  /** Takes a socket that DSH has authenticated. */
  accept(socket: WebSocket): void {
    socket.on("error", ignore);
    dropWhenSilent(socket);
    socket.once("message", (data) => {
      try {
        checkLine(String(data), HOST_LINE);
        this.open(socket, String(data));
      } catch (error) {
        socket.close(POLICY_VIOLATION, messageOf(error).slice(0, MAX_CLOSE_REASON_BYTES));
      }
    });
  }

  private open(socket: WebSocket, line: string): void {
    const peer = new Peer(sendOn(socket), (method, params, call) =>
      this.serve(method, params, { ...call, page }),
    );
    const page: Page = { id: randomUUID(), line, peer, session: null, problems: [] };
    socket.on("message", (data) => peer.receive(String(data)));
    socket.once("close", () => {
      peer.close(pageGone());
      this.all.set(this.all.get().filter((each) => each !== page));
    });
    socket.send(HOST_LINE);
    for (const [topic, source] of this.topics) peer.notify("topic", { topic, value: source.get() });
    this.all.set([...this.all.get(), page]);
  }

  private serve(method: string, params: object, call: PageCall): unknown {
    if (this.routes.has(method)) return this.routes.dispatch(method, params, call);
    if (HOST_ONLY.test(method)) throw new BridgeError("forbidden", `A page may not call ${method}.`);
    const signed = { ...params, page: call.page.id };
    return call.isRequest
      ? this.daemon.request(method, signed, call.signal)
      : this.daemon.notify(method, signed);
  }

  private update(page: Page, { session, focused, problems }: PageState): void {
    page.problems = problems.map(String);
    page.session = typeof session === "string" ? session : null;
    this.all.set([...new Set([...(focused ? [page] : []), ...this.all.get()])]);
  }
}

function checkRelayed(method: string): void {
  if (HOSTS_OWN_NEWS.test(method)) throw new BridgeError("forbidden", `The daemon may not call ${method}.`);
}

function pageGone(): BridgeError {
  return new BridgeError("page_gone", "DSH's page was closed or reloaded.");
}

/** A browser on another machine can vanish without closing its socket. */
function dropWhenSilent(socket: WebSocket): void {
  let answered = true;
  const timer = setInterval(() => {
    if (answered) socket.ping();
    else socket.terminate();
    answered = false;
  }, PING_MS).unref();
  socket.on("pong", () => {
    answered = true;
  });
  socket.once("close", () => clearInterval(timer));
}
