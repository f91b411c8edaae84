// The host half: runs in DSH's process, and joins its agents and its pages to the daemon.
import folders from "all-features";
import type { Context } from "../shared/cordis";
import { runFeatures } from "../shared/features";
import { Problems } from "../shared/problems";
import { select } from "../shared/store";
import { DaemonLink } from "./daemon/link";
import { servesPages } from "./dsh/web";
import { type Host, type HostFeature, HostScope } from "./feature";
import { readInstallation } from "./installation";
import { Pages } from "./pages";

export const name = "shell-bridge";

export function apply(ctx: Context): void {
  const daemon = new DaemonLink(readInstallation());
  const settings = select(daemon.welcome, (welcome) => welcome.settings);
  const host: Host = { daemon, settings, pages: new Pages(daemon), problems: new Problems() };
  ctx.effect(() => () => daemon.close());
  runFeatures<HostScope, HostFeature>(
    ctx,
    {
      ...host,
      scopeFor: (feature, own) => new HostScope(feature.name, own, host),
      expects: (feature) => !feature.webOnly || servesPages(ctx),
    },
    folders,
  );
}
