// The trusted interface.
import { cp } from "node:fs/promises";
import { join } from "node:path";

export default async function bundle({ root, out }) {
  await cp(join(root, "webview_assets/interface/index.html"), join(out, "interface/index.html"));
}
