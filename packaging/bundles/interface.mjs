// The trusted interface. What it imports on demand becomes a chunk of its own.
import { join } from "node:path";
import { build } from "esbuild";

export default async function bundle({ root, out }) {
  await build({
    absWorkingDir: root,
    entryPoints: ["webview_assets/interface/index.html", "webview_assets/interface/main.tsx"],
    outdir: join(out, "interface"),
    loader: { ".html": "copy" },
    bundle: true,
    splitting: true,
    format: "esm",
    minify: true,
    charset: "utf8",
    target: "chrome140",
  });
}
