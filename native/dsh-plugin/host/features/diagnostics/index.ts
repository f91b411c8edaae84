// Tells the daemon how the plugin is doing, and passes its diagnostics to the pages that show them.
import type { Diagnostics } from "../../../shared/messages";
import { Store, select } from "../../../shared/store";
import { aborted } from "../../../shared/waiting";
import type { HostFeature, HostScope } from "../../feature";

/** The daemon refuses a longer list. */
const MAX_REPORTED = 32;

function keepReporting(scope: HostScope): void {
  const distinct = (items: string[]) => [...new Set(items)].slice(0, MAX_REPORTED);
  const report = () => {
    const pages = scope.pages.all.get();
    return {
      parts: distinct(pages.map(({ line }) => line)),
      problems: distinct([...scope.allProblems.get(), ...pages.flatMap(({ problems }) => problems)]),
    };
  };
  const send = () => scope.daemon.notify("report", report());
  scope.whileOnline(send);
  scope.watch(scope.allProblems, send);
  scope.watch(
    select(scope.pages.all, () => JSON.stringify(report())),
    send,
  );
}

function relayToFollowers(scope: HostScope): void {
  const latest = new Store<Diagnostics | undefined>(undefined);
  const followers = new Store(0);
  const followed = select(followers, Boolean);
  const ask = () => scope.daemon.notify("diagnostics.watch", { on: followed.get() });
  scope.whileOnline(ask);
  scope.watch(followed, ask);
  scope.serveDaemon("diagnostics", (diagnostics: Diagnostics) => latest.set(diagnostics));
  scope.publish("diagnostics", latest);
  // The request stays open for as long as the page wants to follow.
  scope.servePages("diagnostics.follow", async (_params, { signal }) => {
    followers.set(followers.get() + 1);
    await aborted(signal);
    followers.set(followers.get() - 1);
  });
}

export default {
  name: "diagnostics",
  start(scope) {
    keepReporting(scope);
    relayToFollowers(scope);
    scope.publish("problems", scope.allProblems);
    scope.publish("heartbeatAt", scope.daemon.heartbeatAt);
  },
} satisfies HostFeature;
