// The client half: runs in DSH's page. It injects nothing itself, as a missing service would blank the page.
import folders from "all-features";
import type { Context } from "../shared/cordis";
import { runFeatures } from "../shared/features";
import { Problems } from "../shared/problems";
import { Bridge } from "./bridge";
import { type ClientFeature, ClientScope } from "./feature";

export function apply(ctx: Context): void {
  const bridge = new Bridge();
  const problems = new Problems();
  runFeatures<ClientScope, ClientFeature>(
    ctx,
    {
      problems,
      settings: bridge.topic("settings"),
      scopeFor: (feature, own) => new ClientScope(feature.name, own, bridge, problems),
    },
    folders,
  );
}
