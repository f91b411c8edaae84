// Runs in an isolated world of each document, which the page's scripts can neither see nor change.
import { commands } from "./commands";
import { countDeliveries, endDelivery } from "./delivery";
import { Failure } from "./failure";
import { installGuard } from "./guard";
import { adoptRoot, frameIds, listenForHints, pointerListeners, syncHints } from "./hints";
import { forgetLabels } from "./labels";
import { type Numbering, nextNumber, resumeNumbering } from "./refs";
import { isSecret, watchSecrets } from "./secrets";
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

async function run(name: keyof typeof commands, given: never, numbering: Numbering | null) {
  listen();
  syncHints();
  forgetLabels();
  if (numbering) resumeNumbering(numbering);
  try {
    return { value: await commands[name](given), next: nextNumber() };
  } catch (error) {
    if (error instanceof Failure) return { failure: error, next: nextNumber() };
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
