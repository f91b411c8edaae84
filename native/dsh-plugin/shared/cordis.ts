// Cordis, the plugin framework that DSH runs in both halves.
import type { Dispose } from "./store";

export interface Context {
  get(service: string): unknown;
  /** Runs `apply` while all the services exist. What it registers ends with it. */
  inject(services: readonly string[], apply: (ctx: Context) => void): { dispose(): Promise<void> };
  effect(start: () => () => unknown): Dispose;
  on<Arguments extends unknown[]>(
    event: string,
    listener: (...parts: Arguments) => unknown,
    options?: { prepend: boolean },
  ): Dispose;
}

/** Thrown while a feature starts, this turns the feature off and tells diagnostics what is missing. */
export function need<T>(internal: T | null | undefined, name: string): T {
  if (internal === undefined || internal === null) throw new Error(`this DSH has no ${name}`);
  return internal;
}

/** A service, typed as the caller uses it. Each of `methods` must exist. */
export function service<T extends object>(ctx: Context, name: string, ...methods: (keyof T & string)[]): T {
  const found = need(ctx.get(name) as T | undefined, `${name} service`);
  for (const method of methods) need(found[method], `${name}.${method}`);
  return found;
}
