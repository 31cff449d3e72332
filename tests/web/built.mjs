// The built program and engine, for tests in Node. FLIP7_BUILD names the build folder.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import esbuild from "esbuild";

export const SOURCE = path.resolve(fileURLToPath(import.meta.url), "../../..");
export const BUILD = path.resolve(process.env.FLIP7_BUILD ?? path.join(SOURCE, "build"));
export const PROGRAM = path.join(BUILD, "bin/flip7");
export const SCRATCH = fs.mkdtempSync(path.join(os.tmpdir(), "flip7-web-"));
process.on("exit", () => fs.rmSync(SCRATCH, { recursive: true, force: true }));

/** Runs the program in the scratch folder, and returns what it prints. */
export function flip7(...words) {
  const env = { ...process.env, XDG_CACHE_HOME: path.join(SCRATCH, "cache") };
  return execFileSync(PROGRAM, words.map(String), { cwd: SCRATCH, env, encoding: "utf8", stdio: "pipe" });
}

/** The exports of a TypeScript file of web/ that needs no page. */
export async function importSource(...names) {
  const contents = names.map((name) => `export * from "./web/${name}";`).join("");
  const { outputFiles } = await esbuild.build({
    stdin: { contents, resolveDir: SOURCE },
    bundle: true,
    format: "esm",
    write: false,
  });
  const file = path.join(SCRATCH, `${names.join().replace(/\W/g, "_")}.mjs`);
  fs.writeFileSync(file, outputFiles[0].contents);
  return import(file);
}

export const { Engine, Host, Refusal, Scorer } = await importSource("engine/engine", "engine/run");

export function startEngine() {
  return Engine.start(fs.readFileSync(path.join(BUILD, "web/wasm/engine.wasm")));
}

export function fixture(name) {
  return JSON.parse(fs.readFileSync(path.join(SOURCE, "tests/data/browser", name), "utf8"));
}
