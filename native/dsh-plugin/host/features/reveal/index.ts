// Tells the daemon what it needs to know to choose where, and when, a reveal opens.
import { followTurns, isListed, turnDiff } from "../../dsh/changes";
import { WEB_SERVICES } from "../../dsh/web";
import type { HostFeature } from "../../feature";

export default {
  name: "reveal",
  start(scope) {
    const { ctx, daemon } = scope;
    const runningTurn = followTurns(scope, (end) => daemon.notify("reveal.turnEnded", end));
    scope.serveDaemon("reveal.situation", ({ session }: { session: string }) => ({
      hasSidebar: WEB_SERVICES.every((name) => ctx.get(name)) && isListed(ctx, session),
      turn: runningTurn(session),
    }));
    scope.serveDaemon("reveal.turnDiff", ({ session, seq }: { session: string; seq: number }, { signal }) =>
      turnDiff(ctx, session, seq, signal),
    );
  },
} satisfies HostFeature;
