// Builds shell_bridge/bundles, or the folder given as an argument. Each module in bundles/ builds one part.
import { cp, mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";

const here = import.meta.dirname;
const root = join(here, "..");
const out = process.argv[2] ?? join(root, "shell_bridge", "bundles");
await mkdir(out, { recursive: true });
await cp(join(here, "desktop"), join(out, "desktop"), { recursive: true });
await cp(join(here, "debian", "window.txt"), join(out, "desktop", "debian-packages.txt"));
const parts = await readdir(join(here, "bundles"));
await Promise.all(parts.map(async (part) => (await import(`./bundles/${part}`)).default({ root, out })));
