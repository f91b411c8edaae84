// The page's one link: to the host half, which passes on to the daemon whatever it does not serve itself.
import { BridgeError, messageOf } from "../shared/errors";
import { checkLine, lineFor } from "../shared/line";
import type { Topics } from "../shared/messages";
import { type Caller, Peer, Routes } from "../shared/peer";
import { type Dispose, type Readable, Store, select } from "../shared/store";
import { retryDelayMs } from "../shared/waiting";

const LONGEST_RETRY_MS = 3000;

export const CLIENT_LINE = lineFor("dsh-client");

export class Bridge implements Caller {
  readonly routes = new Routes();
  /** The host half's protocol line, while it is connected. */
  readonly hostLine = new Store<string | undefined>(undefined);
  /** Why the two halves cannot talk, if they said. */
  readonly refusal = new Store("");
  private readonly topics = new Map<string, Store<unknown>>();
  /** Whether the daemon can be reached from here. */
  readonly online = select(this.topic("presence"), (presence) => presence?.state === "online");
  private peer?: Peer;

  constructor() {
    this.routes.add("topic", ({ topic, value }: { topic: string; value: unknown }) =>
      this.store(topic).set(value),
    );
  }

  /** A value that the host half publishes. It keeps its last value while the link is down. */
  topic<Name extends keyof Topics>(name: Name): Readable<Topics[Name] | undefined>;
  topic<T>(name: string): Readable<T | undefined>;
  topic(name: string): Readable<unknown> {
    return this.store(name);
  }

  /** Starts the daemon if need be, even after `shell-bridge stop`: ask only for the user, or while online. */
  async request<Result = void>(method: string, params?: object, signal?: AbortSignal): Promise<Result> {
    if (!this.peer) throw hostLost();
    return this.peer.request<Result>(method, params, signal);
  }

  notify(method: string, params?: object): void {
    this.peer?.notify(method, params);
  }

  stayConnected(open: () => WebSocket): Dispose {
    let socket: WebSocket;
    let retry: number | undefined;
    let failures = 0;
    const connect = () => {
      socket = open();
      socket.onopen = () => socket.send(CLIENT_LINE);
      socket.onmessage = ({ data }) => this.greet(socket, data);
      socket.onclose = ({ reason }) => {
        failures = this.peer ? 0 : failures + 1;
        if (reason) this.refusal.set(reason);
        this.drop();
        retry = setTimeout(connect, retryDelayMs(failures, LONGEST_RETRY_MS));
      };
    };
    connect();
    return () => {
      clearTimeout(retry);
      socket.onclose = null;
      socket.close();
      this.drop();
    };
  }

  private greet(socket: WebSocket, line: string): void {
    try {
      checkLine(line, CLIENT_LINE);
    } catch (error) {
      this.refusal.set(messageOf(error));
      socket.close();
      return;
    }
    const peer = new Peer((text) => socket.send(text), this.routes.dispatch);
    socket.onmessage = ({ data }) => peer.receive(data);
    this.peer = peer;
    this.refusal.set("");
    this.hostLine.set(line);
  }

  private drop(): void {
    this.peer?.close(hostLost());
    this.peer = undefined;
    this.hostLine.set(undefined);
    this.store("presence").set(undefined);
  }

  private store(name: string): Store<unknown> {
    const store = this.topics.get(name) ?? new Store<unknown>(undefined);
    this.topics.set(name, store);
    return store;
  }
}

function hostLost(): BridgeError {
  return new BridgeError("connection_lost", "This page has lost its connection to DSH.");
}
