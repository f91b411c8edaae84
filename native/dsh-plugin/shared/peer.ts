// JSON-RPC 2.0 in both directions, with cancellation. It knows nothing of sockets.
import { BridgeError, messageOf } from "./errors";
import type { Dispose } from "./store";
import { unlessAborted } from "./waiting";

const CANCEL = "$/cancel";
const MAX_CALLS_IN_FLIGHT = 256;
const APPLICATION_ERROR = -32000;
const ERROR_NUMBERS: Record<string, number> = {
  parse_error: -32700,
  invalid_request: -32600,
  unknown_method: -32601,
  internal: -32603,
};

type Id = number | string;

interface Frame {
  id?: Id | null;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { code: number; message: string; data?: { code?: string } };
}

export interface Incoming {
  /** Aborts when the caller cancels or goes away. */
  signal: AbortSignal;
  isRequest: boolean;
}

export type Handler<Params, Call = Incoming> = (params: Params, call: Call) => unknown;

/** The calling side of a link. */
export interface Caller {
  /** Rejects with a BridgeError. Aborting `signal` cancels the work on the other side. */
  request<Result = void>(method: string, params?: object, signal?: AbortSignal): Promise<Result>;
  /** Dropped while the link is down. */
  notify(method: string, params?: object): void;
}

/** Feed it with `receive`, and `close` it when the transport ends. Handlers start in the order of arrival. */
export class Peer implements Caller {
  private lastId = 0;
  private readonly asked = new Map<Id, { resolve(result: unknown): void; reject(error: Error): void }>();
  private readonly serving = new Map<Id | symbol, AbortController>();
  private requestsInFlight = 0;
  private closed?: BridgeError;

  constructor(
    private readonly send: (text: string) => void,
    private readonly dispatch: (method: string, params: object, call: Incoming) => unknown,
  ) {}

  notify(method: string, params: object = {}): void {
    this.write({ method, params });
  }

  async request<Result = void>(method: string, params: object = {}, signal?: AbortSignal): Promise<Result> {
    if (this.closed) throw this.closed;
    signal?.throwIfAborted();
    const id = ++this.lastId;
    const answer = new Promise((resolve, reject) => this.asked.set(id, { resolve, reject }));
    try {
      this.write({ id, method, params });
      return (await unlessAborted(answer, signal)) as Result;
    } finally {
      if (this.asked.delete(id)) this.notify(CANCEL, { id });
    }
  }

  receive(text: string): void {
    if (this.closed) return;
    let frame: Frame | null;
    try {
      frame = JSON.parse(text);
    } catch {
      this.refuse(null, new BridgeError("parse_error", "Not usable JSON."));
      return;
    }
    if (frame?.method === CANCEL) this.serving.get(Object(frame.params).id)?.abort();
    else if (typeof frame?.method === "string") void this.serve(frame.method, frame);
    else if (frame?.id !== undefined) this.settle(frame);
    else this.refuse(null, new BridgeError("invalid_request", "Not a JSON-RPC 2.0 message."));
  }

  /** Fails what was asked with `reason`, and cancels what is being served. */
  close(reason: BridgeError): void {
    this.closed ??= reason;
    for (const { reject } of this.asked.values()) reject(reason);
    for (const work of this.serving.values()) work.abort(reason);
  }

  private settle({ id, result, error }: Frame): void {
    const answer = this.asked.get(id ?? 0);
    this.asked.delete(id ?? 0);
    if (error) answer?.reject(new BridgeError(error.data?.code ?? "remote_error", error.message));
    else answer?.resolve(result);
  }

  private async serve(method: string, { id, params }: Frame): Promise<void> {
    const isRequest = id !== undefined && id !== null;
    const key = id ?? Symbol();
    const work = new AbortController();
    this.serving.set(key, work);
    this.requestsInFlight += Number(isRequest);
    try {
      if (isRequest && this.requestsInFlight > MAX_CALLS_IN_FLIGHT) {
        throw new BridgeError("limit", `${MAX_CALLS_IN_FLIGHT} calls are already in flight.`);
      }
      const result = await this.dispatch(method, Object(params), { signal: work.signal, isRequest });
      if (isRequest) this.write({ id, result: result ?? null });
    } catch (error) {
      const cancelled = new BridgeError("cancelled", "The call was cancelled.");
      if (isRequest) this.refuse(id, work.signal.aborted ? cancelled : error);
    } finally {
      this.serving.delete(key);
      this.requestsInFlight -= Number(isRequest);
    }
  }

  private refuse(id: Id | null, error: unknown): void {
    const code = error instanceof BridgeError ? error.code : "internal";
    const number = ERROR_NUMBERS[code] ?? APPLICATION_ERROR;
    this.write({ id, error: { code: number, message: messageOf(error), data: { code } } });
  }

  private write(frame: Frame): void {
    if (!this.closed) this.send(JSON.stringify({ jsonrpc: "2.0", ...frame }, wellFormed));
  }
}

/** A selection or a model can cut an emoji in half, and the daemon refuses a frame with a lone surrogate. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.toWellFormed() : value;
}

/** The methods that one side serves. They outlive any one connection. */
export class Routes<Call = Incoming> {
  private readonly handlers = new Map<string, Handler<never, Call>>();

  add<Params>(method: string, handler: Handler<Params, Call>): Dispose {
    if (this.has(method)) throw new Error(`${method} already has a handler`);
    this.handlers.set(method, handler);
    return () => void this.handlers.delete(method);
  }

  has(method: string): boolean {
    return this.handlers.has(method);
  }

  readonly dispatch = (method: string, params: object, call: Call): unknown => {
    const handler = this.handlers.get(method);
    if (handler) return handler(params as never, call);
    throw new BridgeError("unknown_method", `Nothing serves ${method.slice(0, 80)}. Its feature may be off.`);
  };
}
