// Opens what the daemon sends in DSH's right sidebar. It keeps nothing, so a reload replays nothing.
import { BridgeError } from "../../../shared/errors";
import { sessionOnScreen } from "../../dsh/page";
import { type Opening, resultOpener } from "../../dsh/results";
import type { ClientFeature } from "../../feature";

/** DSH gives a session its sidebar a few renders after putting it on screen. */
const ATTEMPTS = 6;
const FIRST_RETRY_MS = 25;

export default {
  // It has no switch: the daemon reads that, and may call before this page has heard the settings.
  name: "reveal",
  inject: ["sidebarRight"],
  start(scope) {
    const open = resultOpener(scope.ctx);
    const onScreen = sessionOnScreen(scope.ctx);
    scope.serve("reveal.open", async (opening: Opening, { signal }) => {
      for (let attempt = 1; ; attempt++) {
        signal.throwIfAborted();
        if (onScreen.get() !== opening.session)
          throw new BridgeError("not_on_screen", "The user has gone to another session.");
        try {
          return open(opening);
        } catch (error) {
          if (attempt === ATTEMPTS) throw error;
          await new Promise((resolve) => setTimeout(resolve, FIRST_RETRY_MS * 2 ** attempt));
        }
      }
    });
  },
} satisfies ClientFeature;
