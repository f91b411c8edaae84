// Unloads a session. DSH discards the handles of its agents, but each one's life is a labelled Cordis effect.
import { type Context, need } from "../../shared/cordis";

const EFFECT = Symbol.for("cordis.effect");

type Effect = (() => unknown) & { [EFFECT]?: { label: string } };

interface Registry {
  values(): Iterable<{ fibers: Iterable<{ _disposables?: Iterable<Effect> }> }>;
}

/** Throws if this DSH is built otherwise. The result stops a session's turn, closes its log and unloads it. */
export function unloader(ctx: Context): (id: string) => Promise<void> {
  const registry = need((ctx as Context & { registry?: Registry }).registry, "plugin registry");
  const effect = (label: string) =>
    [...registry.values()]
      .flatMap(({ fibers }) => [...fibers])
      .flatMap((fiber) => [...(fiber._disposables ?? [])])
      .find((each) => each[EFFECT]?.label === label);
  need(effect("agentLoop.transactions()"), "way to unload a session");
  return async (id) => {
    await (effect(`agentLoop.lifecycle(${id})`) ?? effect(`agentLoop.scope(${id})`))?.();
  };
}
