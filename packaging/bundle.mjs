// Builds everything under shell_bridge/bundles. Each module in bundles/ builds one part.
import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const out = join(root, "shell_bridge", "bundles");
await mkdir(out, { recursive: true });
const parts = await readdir(join(import.meta.dirname, "bundles"));
await Promise.all(parts.map(async (part) => (await import(`./bundles/${part}`)).default({ root, out })));
