// Offers DSH's models, logs, forks and goals to side conversations.
import { service } from "../../../shared/cordis";
import {
  complete,
  defaultModel,
  isOffered,
  MODEL_SERVICES,
  modelGroups,
  pendingModel,
} from "../../dsh/completions";
import { ERASURE_SERVICES } from "../../dsh/erasure";
import { type Revision, setGoal } from "../../dsh/goals";
import { FORK_SERVICES } from "../../dsh/hidden-forks";
import { agentOf } from "../../dsh/session-lookup";
import {
  LOG_SERVICES,
  lastModel,
  type Model,
  readLog,
  type Said,
  saidIn,
  throughTurn,
} from "../../dsh/session-text";
import type { HostFeature, HostScope } from "../../feature";
import { Forks } from "./forks";

interface ModelQuery {
  session: string;
  turn: number | null;
  preferred: Model | null;
}

interface HistoryQuery {
  session: string;
  turn: number;
  enoughChars: number;
}

interface Completion {
  id: string;
  reply: number;
  model: Model;
  system: string;
  messages: Said[];
}

function serveModels(scope: HostScope): void {
  const { ctx, daemon } = scope;
  scope.servePages("side.models", () => modelGroups(ctx));

  scope.serveDaemon("dsh.model", async ({ session, turn, preferred }: ModelQuery) => {
    if (preferred && (await isOffered(ctx, preferred))) return preferred;
    const { events } = await readLog(ctx, session);
    const used =
      turn === null
        ? (pendingModel(ctx, session) ?? lastModel(events))
        : lastModel(throughTurn(events, turn));
    return used ?? defaultModel(ctx);
  });

  scope.serveDaemon("dsh.history", async ({ session, turn, enoughChars }: HistoryQuery) => {
    const history: Said[] = [];
    let units = 0;
    for (const event of throughTurn((await readLog(ctx, session)).events, turn)) {
      const said = saidIn(event);
      if (said?.text) history.push(said);
      units += said?.text.length ?? 0;
      // A character takes up to two UTF-16 units.
      if (units > 2 * enoughChars) break;
    }
    return history;
  });

  scope.serveDaemon("dsh.stream", async (completion: Completion, { signal }) => {
    const { id, reply } = completion;
    for await (const event of complete(ctx, completion, signal))
      daemon.notify("side.chunk", { id, reply, event });
  });
}

export default [
  {
    name: "DSH home",
    inject: ["dshHomePath"],
    webOnly: true,
    start(scope) {
      const path = service<() => string>(scope.ctx, "dshHomePath")();
      scope.whileOnline(() => scope.daemon.notify("side.home", { path }));
    },
  },
  { name: "side chat", inject: [...MODEL_SERVICES, ...LOG_SERVICES], webOnly: true, start: serveModels },
  {
    // It has no switch, since leftovers must go even when /side and /btw are off.
    name: "hidden forks",
    inject: [...FORK_SERVICES, ...ERASURE_SERVICES, ...MODEL_SERVICES, ...LOG_SERVICES],
    webOnly: true,
    start(scope) {
      const forks = new Forks(scope);
      scope.whileOnline(() => forks.offer());
    },
  },
  {
    name: "goal",
    inject: ["goals", "sessionController"],
    switches: ["workspace"],
    webOnly: true,
    start: (scope) =>
      scope.servePages("side.goal", async (wish: { session: string; objective: string; seen?: Revision }) =>
        setGoal(scope.ctx, await agentOf(scope.ctx, wish.session), wish.objective, wish.seen),
      ),
  },
] satisfies HostFeature[];
