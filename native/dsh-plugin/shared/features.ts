// Runs features apart from one another, each while its switch is on and DSH has what it needs.
import type { Context } from "./cordis";
import { ignore, messageOf } from "./errors";
import type { Settings } from "./messages";
import type { Problems } from "./problems";
import { type Readable, select } from "./store";

/** DSH's services appear one by one as it starts. */
const SERVICE_GRACE_MS = 10_000;

export interface Feature<Scope> {
  /** Unique in its half. Diagnostics shows it. */
  name: string;
  /** Services of DSH's. The feature runs while all exist. */
  inject?: readonly string[];
  /** Keys of `features` in the settings. The feature runs while any is on; with none, always. */
  switches?: readonly string[];
  /** Throwing turns the feature off, and diagnostics says why. */
  start(scope: Scope): unknown;
}

export interface Half<Scope, Kind extends Feature<Scope>> {
  settings: Readable<Settings | undefined>;
  problems: Problems;
  scopeFor(feature: Kind, ctx: Context): Scope;
  /** False where this kind of DSH is known to lack the feature's services. */
  expects?(feature: Kind): boolean;
}

export function runFeatures<Scope, Kind extends Feature<Scope>>(
  ctx: Context,
  half: Half<Scope, Kind>,
  folders: Record<string, () => Kind | Kind[]>,
): void {
  for (const [folder, load] of Object.entries(folders)) {
    try {
      for (const feature of [load()].flat() as Kind[]) followSwitches(ctx, half, feature);
    } catch (error) {
      half.problems.set(folder, offBecause(folder, messageOf(error)));
    }
  }
}

function offBecause(name: string, reason: string): string {
  return `The plugin's ${name} feature is off: ${reason}`;
}

function followSwitches<Scope, Kind extends Feature<Scope>>(
  ctx: Context,
  half: Half<Scope, Kind>,
  feature: Kind,
) {
  const wanted = select(half.settings, (now) => feature.switches?.some((key) => now?.features[key]) ?? true);
  let stop = wanted.get() ? run(ctx, half, feature) : undefined;
  // A run must have released its names before the next one claims them.
  let turn = Promise.resolve();
  const step = async () => {
    await stop?.();
    stop = wanted.get() ? run(ctx, half, feature) : undefined;
  };
  ctx.effect(() =>
    wanted.subscribe(() => {
      turn = turn.then(step).catch(ignore);
    }),
  );
}

function run<Scope, Kind extends Feature<Scope>>(ctx: Context, half: Half<Scope, Kind>, feature: Kind) {
  const { name, inject = [] } = feature;
  const off = (reason?: string) => half.problems.set(name, reason && offBecause(name, reason));
  const endGrace = ctx.effect(() => {
    const timer = setTimeout(() => {
      const missing = inject.filter((each) => ctx.get(each) === undefined).join(", ");
      if (missing && (half.expects?.(feature) ?? true)) off(`this DSH has no ${missing} service`);
    }, SERVICE_GRACE_MS);
    return () => clearTimeout(timer);
  });
  const fiber = ctx.inject(inject, (own) => {
    off(undefined);
    const start = async () => feature.start(half.scopeFor(feature, own));
    start()
      .catch((error) => {
        off(messageOf(error));
        return fiber.dispose();
      })
      .catch(ignore);
  });
  return async () => {
    endGrace();
    await fiber.dispose();
    off(undefined);
  };
}
