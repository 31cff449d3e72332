// Usage: node build.mjs ENGINE.wasm FOLDER
// Builds the site into FOLDER. Every address in it is relative, and every file that a page loads has a hash
// of its contents in its name, so the site works under any path and no cache can mix two versions.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { Resvg, initWasm } from "@resvg/resvg-wasm";
import esbuild from "esbuild";
import { HOME, PARTS, pageOf } from "./parts.mjs";
import { FRAME_SCRIPT } from "./write/sandbox/frame.mjs";

/** @typedef {import("./parts.mjs").Part} Part */

const SOURCES = path.dirname(fileURLToPath(import.meta.url));
const PACKAGES = path.join(SOURCES, "../node_modules");
const [engine, folder] = process.argv.slice(2).map((argument) => path.resolve(argument));
const SANDBOX_SCRIPTS = `'unsafe-eval' blob: 'sha256-${createHash("sha256").update(FRAME_SCRIPT).digest("base64")}'`;
const ICON_SIZES = [180, 192, 512];

/** The site's files, by path. @type {Map<string, string | Uint8Array>} */
const files = new Map();
/** The npm packages that went into them. @type {Set<string>} */
const packages = new Set();

/** @param {string} name */
function source(name) {
  return fs.readFileSync(path.join(SOURCES, name), "utf8");
}

/**
 * Bundles one entry point, and returns the paths of all that it made.
 * @param {string} entry @param {esbuild.BuildOptions} options
 */
async function bundle(entry, options) {
  /** @type {string[]} */
  const workers = [];
  const { outputFiles = [], metafile } = await esbuild.build({
    entryPoints: [path.join(SOURCES, entry)],
    absWorkingDir: SOURCES,
    outdir: folder,
    assetNames: "[name]-[hash]",
    alias: { "engine.wasm": engine },
    loader: { ".wasm": "file", ".woff2": "file", ".zip": "file", ".md": "text", ".py": "text" },
    target: ["es2022", "chrome105", "firefox110", "safari16.4"],
    format: "esm",
    bundle: true,
    minify: true,
    metafile: true,
    write: false,
    plugins: [workerPlugin(workers), FOLDER_PLUGIN],
    ...options,
  });
  for (const input of Object.keys(metafile?.inputs ?? {})) {
    const name = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input)?.[1];
    if (name) packages.add(name);
  }
  for (const file of outputFiles) files.set(path.relative(folder, file.path), file.contents);
  return [...outputFiles.map((file) => path.relative(folder, file.path)), ...workers];
}

/** A sandbox can start only a classic script. Pyodide has code for Node, which never runs here. */
const WORKER_OPTIONS = /** @type {esbuild.BuildOptions} */ ({
  entryNames: "[name]-[hash]",
  format: "iife",
  external: ["node:*", "ws"],
  define: { "import.meta.url": "self.location.href" },
});

/** `import files from "folder:../x"` gives the text of each file in x, by name. @type {esbuild.Plugin} */
const FOLDER_PLUGIN = {
  name: "folder",
  setup(build) {
    resolvePrefix(build, "folder");
    build.onLoad({ filter: /./, namespace: "folder" }, ({ path: home }) => {
      const names = fs.readdirSync(home).filter((name) => /\.(py|js|json)$/.test(name));
      const texts = names.map((name) => [name, fs.readFileSync(path.join(home, name), "utf8")]);
      return { contents: JSON.stringify(Object.fromEntries(texts)), loader: "json" };
    });
  },
};

/** @param {esbuild.PluginBuild} build @param {string} namespace */
function resolvePrefix(build, namespace) {
  build.onResolve({ filter: new RegExp(`^${namespace}:`) }, (asked) => ({
    path: path.resolve(asked.resolveDir, asked.path.slice(namespace.length + 1)),
    namespace,
  }));
}

/**
 * `import address from "worker:./x"` bundles x by itself, and gives its address.
 * @param {string[]} made Gets the paths of the files. @returns {esbuild.Plugin}
 */
function workerPlugin(made) {
  return {
    name: "worker",
    setup(build) {
      resolvePrefix(build, "worker");
      build.onLoad({ filter: /./, namespace: "worker" }, async (worker) => {
        const names = await bundle(path.relative(SOURCES, worker.path), WORKER_OPTIONS);
        made.push(...names);
        return { contents: JSON.stringify(names.find((name) => name.endsWith(".js"))), loader: "json" };
      });
    },
  };
}

/** Returns the paths of all that the part needs. @param {Part} part */
async function buildPart(part) {
  const made = await bundle(`${part.name}/main.tsx`, { entryNames: `${part.name}-[hash]` });
  /** @param {string} extension */
  const the = (extension) => made.find((name) => name.endsWith(extension)) ?? "";
  /** @type {Record<string, string>} */
  const blanks = {
    title: part.title,
    summary: part.summary,
    scripts: part.runsBots ? SANDBOX_SCRIPTS : "'wasm-unsafe-eval'",
    script: the(".js"),
    style: the(".css"),
  };
  files.set(
    pageOf(part),
    source("shell/page.html").replace(/\{(\w+)\}/g, (_, blank) => blanks[blank]),
  );
  return [pageOf(part), ...made];
}

/** What a phone needs to install the site. */
async function buildManifest() {
  await initWasm(fs.readFileSync(path.join(PACKAGES, "@resvg/resvg-wasm/index_bg.wasm")));
  const icon = source("shell/icon.svg");
  const icons = ICON_SIZES.map((value) => {
    const src = `icon-${value}.png`;
    files.set(src, new Resvg(icon, { fitTo: { mode: "width", value } }).render().asPng());
    return { src, sizes: `${value}x${value}`, type: "image/png", purpose: "any maskable" };
  });
  const colours = { theme_color: "#0f4f4c", background_color: "#0f4f4c" };
  const manifest = {
    name: "flip7",
    description: HOME.summary,
    start_url: "index.html",
    display: "standalone",
  };
  files.set("manifest.json", JSON.stringify({ ...manifest, ...colours, icons }));
  files.set("icon.svg", icon);
  return ["manifest.json", "icon.svg", ...icons.map(({ src }) => src)];
}

function buildLicences() {
  const texts = [...packages].sort().map((name) => {
    const home = path.join(PACKAGES, name);
    const file = fs.readdirSync(home).find((each) => /^licen[cs]e/i.test(each));
    const { license, homepage = "" } = JSON.parse(fs.readFileSync(path.join(home, "package.json"), "utf8"));
    return `${name} ${homepage}\n\n${file ? fs.readFileSync(path.join(home, file), "utf8") : license}`;
  });
  files.set("licences.txt", [`flip7\n\n${source("../LICENSE")}`, ...texts].join(`\n${"-".repeat(80)}\n`));
  return "licences.txt";
}

/** The files to keep offline: `always`, and those of each large part. @type {Record<string, string[]>} */
const kept = { always: await buildManifest() };
for (const part of [HOME, ...PARTS]) {
  (kept[part.isLarge ? part.name : "always"] ??= []).push(...(await buildPart(part)));
}
kept.always.push(buildLicences());
for (const part in kept) kept[part] = [...new Set(kept[part])];

const version = [...files.values()].reduce((hash, file) => hash.update(file), createHash("sha256"));
await bundle("shell/offline/service_worker.ts", {
  entryNames: "flip7-offline",
  format: "iife",
  define: { KEPT: JSON.stringify(kept), VERSION: JSON.stringify(version.digest("hex").slice(0, 16)) },
});

fs.rmSync(folder, { recursive: true, force: true });
for (const [name, contents] of files) {
  fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), contents);
}
