// Runs in an isolated world of each document, which the page's scripts can neither see nor change.
import { commands } from "./commands";
import { countDeliveries, endDelivery } from "./delivery";
import { Failure } from "./failure";
import { installGuard } from "./guard";
import { adoptRoot, frameIds, listenForHints, pointerListeners, syncHints } from "./hints";
import { forgetLabels } from "./labels";
import { type Numbering, nextNumber, resumeNumbering } from "./refs";
import { report } from "./report";
import { isSecret, watchSecrets } from "./secrets";
import { headedFor } from "./settle";
import { focused } from "./tree";

function noteSecrets(event: Event): void {
  forgetLabels();
  for (const field of [event.composedPath()[0], focused()]) if (field instanceof Element) isSecret(field);
}

/** Repeated at each command, since `document.open()` removes every listener. Adding one twice does nothing. */
function listen(): void {
  countDeliveries();
  installGuard();
  listenForHints();
  for (const type of ["focusin", "input", "change"]) addEventListener(type, noteSecrets, true);
}

type Request = [command: keyof typeof commands, given: never];

interface Extras {
  numbering?: Numbering;
  /** Names this call in an early answer. */
  ticket?: number;
  /** What the daemon expects to ask next. Answering it now saves a round trip. */
  sequel?: Request | null;
}

async function run([command, given]: Request, { numbering, ticket = 0, sequel }: Extras = {}) {
  listen();
  syncHints();
  forgetLabels();
  if (numbering) resumeNumbering(numbering);
  const numbered = (answer: object) => ({ ...answer, next: nextNumber() });
  const answerEarly = (answer: object) => report("answer", ticket, numbered(answer));
  try {
    const value = await commands[command](given, (part) => answerEarly({ value: part }));
    if (!sequel || headedFor() === "away") return numbered({ value });
    return numbered({
      value,
      sequel: await commands[sequel[0]](sequel[1], (part) => answerEarly({ value, sequel: part })),
    });
  } catch (error) {
    if (error instanceof Failure) return numbered({ failure: error });
    throw error;
  }
}

if (!Object.hasOwn(globalThis, "agent")) {
  Object.assign(globalThis, {
    agent: {
      run,
      endDelivery,
      adoptRoot,
      adoptFrame: frameIds.set.bind(frameIds),
      adoptListener: pointerListeners.add.bind(pointerListeners),
    },
  });
  listen();
  watchSecrets();
}
