// The link to the daemon. It starts one when needed, and reconnects by itself.
import { randomBytes } from "node:crypto";
import { existsSync, type FSWatcher, watch } from "node:fs";
import { basename, dirname } from "node:path";
import type { WebSocket } from "ws";
import { BridgeError, ignore, messageOf } from "../../shared/errors";
import type { Presence, Settings } from "../../shared/messages";
import { type Caller, Peer, Routes } from "../../shared/peer";
import { Store, select } from "../../shared/store";
import { retryDelayMs, unlessAborted } from "../../shared/waiting";
import type { Installation, Welcome } from "../installation";
import { sendOn } from "../sockets";
import { type Dialled, dial, isStale } from "./dial";
import { launchDaemon } from "./launch";

const HEARTBEAT_MS = 5000;
/** Counted in beats rather than by the clock, so that waking from sleep is not taken for 30 s of silence. */
const MAX_SILENT_BEATS = 6;
const LONGEST_RETRY_MS = 60_000;
const LOST =
  "The connection to Shell Bridge was lost, so the outcome is unknown. Check the state before trying again.";

export class DaemonLink implements Caller {
  readonly routes = new Routes();
  readonly presence = new Store<Presence>({ state: "starting" });
  readonly online = select(this.presence, ({ state }) => state === "online");
  readonly heartbeatAt = new Store(0);
  readonly welcome: Store<Welcome>;
  /** Resolves when the first try to connect has succeeded or failed. */
  readonly firstAttempt: Promise<void>;

  private readonly key = randomBytes(32).toString("base64url");
  private socket?: WebSocket;
  private peer?: Peer;
  private attempt?: Promise<Peer>;
  private failures = 0;
  private retry?: NodeJS.Timeout;
  private addressWatcher?: FSWatcher;
  private stoppedByUser = false;
  private readonly unloading = new AbortController();

  constructor(private readonly installation: Installation) {
    this.welcome = new Store(installation.welcome);
    this.routes.add("settings", (settings: Settings) =>
      this.welcome.set({ ...this.welcome.get(), settings }),
    );
    this.routes.add("stopping", () => {
      this.stoppedByUser = true;
    });
    this.firstAttempt = this.tryOnce().then(ignore, ignore);
  }

  /** Starts the daemon if need be, even after `shell-bridge stop`: ask only for a tool call or the user. */
  async request<Result = void>(method: string, params?: object, signal?: AbortSignal): Promise<Result> {
    const peer = this.peer ?? (await unlessAborted(this.connect(), signal));
    return peer.request<Result>(method, params, signal);
  }

  notify(method: string, params?: object): void {
    this.peer?.notify(method, params);
  }

  connect(): Promise<Peer> {
    this.stoppedByUser = false;
    return this.peer ? Promise.resolve(this.peer) : this.tryOnce();
  }

  close(): void {
    this.unloading.abort();
    this.stopWaiting();
    this.socket?.terminate();
  }

  private tryOnce(): Promise<Peer> {
    this.attempt ??= this.reach()
      .then((dialled) => this.greet(dialled))
      .catch((error) => {
        const remedy = `Shell Bridge cannot be reached: ${messageOf(error)}. Run \`shell-bridge doctor\`.`;
        const failure = error instanceof BridgeError ? error : new BridgeError("not_running", remedy);
        this.wentOffline(failure.message);
        throw failure;
      })
      .finally(() => {
        this.attempt = undefined;
      });
    return this.attempt;
  }

  private async reach(): Promise<Dialled> {
    try {
      if (await isStale(this.installation.addressFile)) throw new Error("it is not running");
      return await dial(this.installation.addressFile, this.unloading.signal);
    } catch (error) {
      if (error instanceof BridgeError || this.stoppedByUser || this.unloading.signal.aborted) throw error;
    }
    if (this.presence.get().state === "stopped") this.presence.set({ state: "starting" });
    await launchDaemon(this.installation, this.unloading.signal);
    return dial(this.installation.addressFile, this.unloading.signal);
  }

  private async greet({ socket, line }: Dialled): Promise<Peer> {
    const peer = new Peer(sendOn(socket), this.routes.dispatch);
    this.socket = socket;
    this.keepAlive(socket, peer);
    socket.on("message", (data) => peer.receive(String(data)));
    socket.once("close", () => {
      peer.close(new BridgeError("connection_lost", LOST));
      if (this.peer !== peer) return;
      this.peer = undefined;
      this.wentOffline("The connection to Shell Bridge was lost.");
    });
    try {
      const shown = this.installation.screenVariables.filter((name) => process.env[name]);
      const screen = Object.fromEntries(shown.map((name) => [name, process.env[name]]));
      this.welcome.set(await peer.request<Welcome>("hello", { key: this.key, name: "DSH", screen }));
    } catch (error) {
      socket.terminate();
      throw error;
    }
    this.stopWaiting();
    this.stoppedByUser = false;
    this.peer = peer;
    this.heartbeatAt.set(Date.now());
    this.presence.set({ state: "online", line });
    return peer;
  }

  private keepAlive(socket: WebSocket, peer: Peer): void {
    let silentBeats = 0;
    const answered = () => {
      // Only now is the daemon known to stay up: one that dies as it starts is retried ever more slowly.
      this.failures = 0;
      this.heartbeatAt.set(Date.now());
    };
    const timer = setInterval(() => {
      if (++silentBeats > MAX_SILENT_BEATS) socket.terminate();
      else if (this.peer === peer) peer.request("heartbeat").then(answered, ignore);
    }, HEARTBEAT_MS).unref();
    socket.on("message", () => {
      silentBeats = 0;
    });
    socket.once("close", () => clearInterval(timer));
  }

  private wentOffline(detail: string): void {
    this.presence.set(this.stoppedByUser ? { state: "stopped" } : { state: "offline", detail });
    if (this.unloading.signal.aborted) return;
    this.watchForDaemon();
    clearTimeout(this.retry);
    if (this.stoppedByUser) return;
    this.retry = setTimeout(this.tryQuietly, retryDelayMs(this.failures++, LONGEST_RETRY_MS)).unref();
  }

  private readonly tryQuietly = (): void => {
    if (!this.peer && !this.unloading.signal.aborted) this.tryOnce().catch(ignore);
  };

  /** Joins at once a daemon that another program starts. */
  private watchForDaemon(): void {
    const file = this.installation.addressFile;
    const changed = (_event: string, name: string | null) => {
      if (name === basename(file) && existsSync(file))
        Promise.allSettled([this.attempt]).then(this.tryQuietly);
    };
    try {
      this.addressWatcher ??= watch(dirname(file), { persistent: false }, changed).on("error", ignore);
    } catch {
      // The folder is gone. The next call starts a daemon, which makes it again.
    }
  }

  private stopWaiting(): void {
    clearTimeout(this.retry);
    this.addressWatcher?.close();
    this.addressWatcher = undefined;
  }
}
