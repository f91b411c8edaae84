// The DSH plugin: an npm package with a host half and a client half. `shell-bridge install` packs it.
import { mkdir, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { build } from "esbuild";

/** `all-features` lists a half's feature folders. Each loads on demand, so that one that throws fails alone. */
const allFeatures = {
  name: "all-features",
  setup(bundler) {
    bundler.onResolve({ filter: /^all-features$/ }, ({ resolveDir }) => ({
      path: join(resolveDir, "features"),
      namespace: "features",
    }));
    bundler.onLoad({ filter: /./, namespace: "features" }, async ({ path }) => {
      const entries = await readdir(path, { withFileTypes: true });
      const folders = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
      const loaders = folders.sort().map((name) => `"${name}": () => require("./${name}").default`);
      return { contents: `export default { ${loaders.join(", ")} }`, resolveDir: path };
    });
  },
};

/** An install may be packing these files while another command bundles, so each is replaced whole. */
async function replace(path, contents) {
  const draft = join(dirname(path), `.${process.pid}`);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(draft, contents);
  await rename(draft, path);
}

export default async function bundle({ root, out }) {
  const source = join(root, "native/dsh-plugin");
  const read = (path) => readFile(join(source, "package", path), "utf8");
  const [, version] = (await readFile(join(root, "shell_bridge/version.py"), "utf8")).match(/"(.+)"/);
  const manifest = { ...JSON.parse(await read("package.json")), version };

  async function compile(half, options) {
    const { outputFiles } = await build({
      absWorkingDir: root,
      entryPoints: [join(source, half, "index.ts")],
      bundle: true,
      write: false,
      target: "es2023",
      charset: "utf8",
      define: { BUILD_VERSION: JSON.stringify(version), PACKAGE_NAME: JSON.stringify(manifest.name) },
      plugins: [allFeatures],
      ...options,
    });
    return outputFiles[0].contents;
  }

  const files = {
    "package.json": JSON.stringify(manifest, null, 2),
    "cordis.patch.yml": read("cordis.patch.yml"),
    "locale/en.json": read("locale/en.json"),
    "locale/zh.json": read("locale/zh.json"),
    "host.js": compile("host", {
      platform: "node",
      format: "esm",
      // ws is CommonJS, and requires Node's own modules.
      banner: { js: 'const require = process.getBuiltinModule("module").createRequire(import.meta.url);' },
    }),
    "client.js": compile("client", {
      format: "cjs",
      loader: { ".css": "text" },
      external: ["react", "react-dom", "@deepseek-ai/*"],
      banner: {
        js: `window.__ModuleLoader__.load({ id: "${manifest.name}", factory(require) { const module = {};`,
      },
      footer: { js: "return module.exports; } });" },
    }),
  };
  for (const [name, contents] of Object.entries(files)) {
    await replace(join(out, "dsh-plugin", name), await contents);
  }
}
