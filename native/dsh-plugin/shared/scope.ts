import type { Context } from "./cordis";
import { BridgeError, kindOf } from "./errors";
import type { Settings } from "./messages";
import type { Handler, Routes } from "./peer";
import type { Problems } from "./problems";
import type { Readable } from "./store";

/** One run of a feature. What is registered through it ends with the run, and its failures go to diagnostics. */
export class Scope {
  constructor(
    readonly name: string,
    readonly ctx: Context,
    readonly settings: Readable<Settings | undefined>,
    private readonly problems: Problems,
  ) {
    this.own(() => problems.set(`${name} running`, undefined));
  }

  own(dispose: () => unknown): void {
    this.ctx.effect(() => this.guard(dispose));
  }

  /** Shows a sentence in diagnostics, in place of this feature's last. It is logged, so quote nobody. */
  problem(sentence: string | undefined): void {
    this.problems.set(`${this.name} running`, sentence);
  }

  readonly failed = (error: unknown): undefined => {
    console.error(`Shell Bridge, ${this.name}:`, error);
    this.problem(
      `The plugin's ${this.name} feature failed (${kindOf(error)}). DSH's console has the details.`,
    );
  };

  /** Wraps a callback, plain or async, so that it neither throws nor rejects. */
  guard<Arguments extends unknown[]>(
    work: (...parts: Arguments) => unknown,
  ): (...parts: Arguments) => unknown {
    return (...parts) => {
      try {
        const result = work(...parts);
        return result instanceof Promise ? result.catch(this.failed) : result;
      } catch (error) {
        return this.failed(error);
      }
    };
  }

  /** Listens to an event of DSH's. */
  on<Arguments extends unknown[]>(event: string, listener: (...parts: Arguments) => unknown): void {
    this.ctx.on(event, this.guard(listener));
  }

  /** Calls `follow` now and at each change. A function that it returns runs before the next call, and at the end. */
  watch<T>(source: Readable<T>, follow: (value: T) => unknown): void {
    let undo: unknown;
    const finish = this.guard(() => {
      const last = undo;
      undo = undefined;
      return typeof last === "function" && last();
    });
    const run = () => {
      finish();
      undo = this.guard(follow)(source.get());
    };
    this.ctx.effect(() => {
      const unsubscribe = source.subscribe(run);
      return () => {
        unsubscribe();
        finish();
      };
    });
    run();
  }

  /** A failure goes to the caller. One that is not a BridgeError goes to diagnostics too. */
  protected route<Params, Call extends { signal: AbortSignal }>(
    routes: Routes<Call>,
    method: string,
    handler: Handler<Params, Call>,
  ): void {
    const watched: Handler<Params, Call> = async (params, call) => {
      try {
        return await handler(params, call);
      } catch (error) {
        if (!(error instanceof BridgeError || call.signal.aborted)) this.failed(error);
        throw error;
      }
    };
    this.own(routes.add(method, watched));
  }
}
