// Gives DSH's agents the tools that the daemon lists.
import { setTimeout as sleep } from "node:timers/promises";
import { ignore } from "../../../shared/errors";
import type { Topics } from "../../../shared/messages";
import { type Dispose, Store, select } from "../../../shared/store";
import { beforeEachAgent, onSessionEnd } from "../../dsh/agents";
import {
  addToSystemPrompt,
  type Execution,
  isToolTaken,
  otherPluginsLoaded,
  registerTool,
  TOOL_SERVICES,
} from "../../dsh/tools";
import type { HostFeature, HostScope } from "../../feature";
import { callTool } from "./call";

/** How long after DSH starts a first turn may wait for today's `toolPrefix`, before it takes the recorded one. */
const WELCOME_MS = 1500;

class Toolbox {
  readonly names = new Store<Topics["toolNames"]>({});
  readonly waiting = new Store<Topics["waitingCalls"]>([]);

  constructor(private readonly scope: HostScope) {}

  setWaiting(callId: string, waiting: boolean): void {
    const others = this.waiting.get().filter((each) => each !== callId);
    if (waiting || others.length < this.waiting.get().length)
      this.waiting.set(waiting ? [...others, callId] : others);
  }

  register(): Dispose {
    const { ctx, daemon } = this.scope;
    const { tools, instructions, settings } = daemon.welcome.get();
    const prefixed = (name: string) => settings.toolPrefix + name;
    const mentions = new RegExp(`\\b(${tools.map(({ name }) => name).join("|")})\\b`, "g");
    const free = tools.filter(({ name }) => !isToolTaken(ctx, prefixed(name)));
    const taken = tools.filter((tool) => !free.includes(tool)).map(({ name }) => prefixed(name));
    const disposers = free.map(({ name, description, inputSchema }) =>
      registerTool(ctx, {
        name: prefixed(name),
        description: description.replace(mentions, prefixed),
        parameters: inputSchema,
        execute: (input, execution) => this.execute(name, input, execution),
      }),
    );
    if (free.length) disposers.push(addToSystemPrompt(ctx, instructions.replace(mentions, prefixed)));
    this.names.set(Object.fromEntries(free.map(({ name }) => [name, prefixed(name)])));
    this.scope.problem(
      taken.length
        ? `Another DSH plugin holds ${taken.join(", ")}. Set toolPrefix in config.toml to have both.`
        : undefined,
    );
    return () => {
      for (const dispose of disposers) dispose();
    };
  }

  private execute(name: string, input: unknown, execution: Execution) {
    return callTool(this.scope, name, input, execution).finally(() =>
      this.setWaiting(execution.callId, false),
    );
  }
}

/** Names are claimed after other plugins have had their turn, because DSH fails whichever plugin comes second. */
function whenReady(scope: HostScope, register: () => void): Promise<void> {
  const welcomed = Promise.race([scope.daemon.firstAttempt, sleep(WELCOME_MS, undefined, { ref: false })]);
  const firstAgent = Promise.withResolvers<void>();
  const ready = Promise.race([otherPluginsLoaded(scope.ctx), firstAgent.promise])
    .then(() => welcomed)
    .then(register);
  beforeEachAgent(scope, () => {
    firstAgent.resolve();
    return ready.catch(ignore);
  });
  return ready;
}

export default {
  name: "tools",
  inject: TOOL_SERVICES,
  start(scope) {
    const toolbox = new Toolbox(scope);
    scope.publish("toolNames", toolbox.names);
    scope.publish("waitingCalls", toolbox.waiting);
    scope.serveDaemon("call.waiting", (call: { callId: string; waiting: boolean }) =>
      toolbox.setWaiting(call.callId, call.waiting),
    );
    onSessionEnd(scope, (id) => scope.daemon.notify("session.end", { id }));
    const listing = select(scope.daemon.welcome, ({ tools, instructions, settings }) =>
      JSON.stringify([tools, instructions, settings.toolPrefix]),
    );
    return whenReady(scope, () => scope.watch(listing, () => toolbox.register()));
  },
} satisfies HostFeature;
