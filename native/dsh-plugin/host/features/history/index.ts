// Control of history and models. Every method is served to pages alone, out of the daemon's reach.
import type { Target } from "../../../shared/history";
import { Store } from "../../../shared/store";
import { MODEL_SERVICES } from "../../dsh/model-settings";
import { SESSION_SERVICES } from "../../dsh/stored-sessions";
import type { HostFeature, HostScope } from "../../feature";
import { serveCapabilities } from "./capabilities";
import { Deleter } from "./deleting";
import { Rewriter } from "./rewriting";

/** Pages draw a feature's controls only while it is published as ready. */
function switched(
  name: string,
  key: string,
  inject: string[],
  serve: (scope: HostScope) => void,
): HostFeature {
  return {
    name,
    inject,
    switches: [key],
    webOnly: true,
    start(scope) {
      serve(scope);
      scope.publish(`history.${key}`, new Store(true));
    },
  };
}

export default [
  switched("edit message", "editMessage", SESSION_SERVICES, (scope) => {
    const rewriter = new Rewriter(scope);
    scope.servePages("history.edit", (request: Target & { text: string }, { signal }) =>
      rewriter.edit(request, signal),
    );
  }),
  switched("delete message", "deleteMessage", SESSION_SERVICES, (scope) => {
    const rewriter = new Rewriter(scope);
    scope.servePages("history.preview", (request: Target, { signal }) => rewriter.preview(request, signal));
    scope.servePages("history.deleteMessage", (request: Target & { confirmed: number[] }, { signal }) =>
      rewriter.delete(request, signal),
    );
  }),
  switched("delete session", "deleteSession", SESSION_SERVICES, (scope) => {
    const deleter = new Deleter(scope);
    scope.servePages("history.deleteSession", ({ session }: { session: string }) => deleter.delete(session));
  }),
  switched("model capabilities", "modelCapabilities", MODEL_SERVICES, serveCapabilities),
  {
    name: "unfinished deletions",
    inject: SESSION_SERVICES,
    webOnly: true,
    start(scope) {
      const deleter = new Deleter(scope);
      scope.whileOnline(() => deleter.resume());
    },
  },
] satisfies HostFeature[];
