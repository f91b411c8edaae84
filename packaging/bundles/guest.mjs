// The guest view, and the scripts that run inside it.
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";

export default async function bundle({ root, out }) {
  await cp(join(root, "native/guest"), join(out, "guest"), {
    recursive: true,
    filter: (f) => !/(\.ts|tsconfig\.json)$/.test(f),
  });
  await build({
    absWorkingDir: root,
    entryPoints: {
      relay: "native/guest/relay.ts",
      watcher: "webview_assets/page/watcher/main.ts",
      agent: "webview_assets/page/agent/main.ts",
    },
    outdir: join(out, "guest"),
    bundle: true,
    minify: true,
    target: "chrome140",
  });
}
