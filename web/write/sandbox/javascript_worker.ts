// A sandbox for JavaScript that was written for Node, as CommonJS or as ES modules.
import { parse } from "acorn";
import path from "path-browserify";
import { transform } from "sucrase";
import type { Job, Trouble } from "./messages";
import { Exit, FOLDER, Input, installNode } from "./node_library";
import { type Referee, serve } from "./referee";

interface Module {
  exports: unknown;
}

/** An error that is known to be at a line, though it has no stack that says so. */
class Misplaced extends Error {
  constructor(readonly trouble: Trouble) {
    super(trouble.headline);
  }
}

/** Imports become requires, and every line keeps its number. Only the main file may await at its top. */
function compile(name: string, source: string, isMain: boolean): (...values: unknown[]) => unknown {
  try {
    const plain = source.replace(/^\uFEFF?(#!.*)?/, "").replaceAll("import.meta", "__meta");
    // The browser's own parser would not say on which line an error is.
    const { body: statements } = parse(plain, {
      ecmaVersion: "latest",
      allowImportExportEverywhere: true,
      allowReturnOutsideFunction: true,
      allowAwaitOutsideFunction: isMain,
    });
    const isModule = statements.some(({ type }) => /^(Import|Export)/.test(type));
    const body = isModule
      ? transform(plain, { transforms: ["imports"], disableESTransforms: true }).code
      : plain;
    // The inner function may declare these names again, as ES modules often do.
    const outer = "(module, exports, require, __filename, __dirname, __meta) =>";
    const inner = `(${isMain ? "async " : ""}function () {${body}\n})()`;
    // eslint-disable-next-line no-eval -- Running the bot is this worker's job.
    return (0, eval)(`${outer} ${inner}\n//# sourceURL=${encodeURI(FOLDER + name)}`);
  } catch (error) {
    const line = (error as { loc?: { line: number } }).loc?.line;
    throw new Misplaced({ headline: String(error), file: name, line });
  }
}

function start(job: Job, builtIn: Record<string, unknown>): unknown {
  const loaded = new Map<string, Module>();
  const load = (name: string): unknown => {
    const module: Module = { exports: {} };
    const source = new TextDecoder().decode(job.files[name]);
    loaded.set(name, module);
    if (name.endsWith(".json")) return (module.exports = JSON.parse(source));
    const [filename, dirname] = [FOLDER + name, path.dirname(FOLDER + name)];
    const require = (wanted: string): unknown => {
      if (Object.hasOwn(builtIn, wanted.replace(/^node:/, ""))) return builtIn[wanted.replace(/^node:/, "")];
      const stem = path.resolve(dirname, wanted).slice(FOLDER.length);
      const found = ["", ".js", ".json", "/index.js"]
        .map((end) => stem + end)
        .find((each) => each in job.files);
      if (!found || !/^[./]/.test(wanted)) {
        const modules = Object.keys(builtIn).join(", ");
        throw new Error(
          `Cannot find module '${wanted}'. Here a bot can use only its own files, and ${modules}.`,
        );
      }
      if (!loaded.has(found)) load(found);
      return loaded.get(found)?.exports;
    };
    require.main = loaded.get(job.words[0]);
    const meta = { url: `file://${filename}`, filename, dirname };
    return compile(name, source, loaded.size === 1)(module, module.exports, require, filename, dirname, meta);
  };
  return load(job.words[0]);
}

function describe(error: unknown): Trouble | undefined {
  if (error instanceof Exit) return undefined;
  if (error instanceof Misplaced) return error.trouble;
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const places = [...stack.matchAll(/\/bot\/([^\s:]+):(\d+):\d+/g)].map(([, file, line]) => ({
    file: decodeURI(file),
    line: Number(line),
  }));
  const detail = places.map(({ file, line }) => `at ${file}, line ${line}`).join("\n");
  return { headline: String(error), detail, ...places[0] };
}

/** Lets the bot's promises run, and then its timers, until `isMet` or the clock runs out. */
async function until(referee: Referee, isMet: () => boolean): Promise<void> {
  const PROMISE_TURNS = 50;
  for (let turn = 0; !isMet() && !referee.hasFaulted(); turn++) {
    await (turn < PROMISE_TURNS ? null : new Promise((resolve) => setTimeout(resolve)));
  }
}

async function run(job: Job, referee: Referee): Promise<void> {
  const fail = (error: unknown): void => referee.end(describe(error));
  addEventListener("error", (event) => (event.preventDefault(), fail(event.error)));
  addEventListener("unhandledrejection", (event) => (event.preventDefault(), fail(event.reason)));
  try {
    const stdin = new Input();
    const isListening = (): boolean => stdin.eventNames().length > 0;
    let isIdle = false;
    const main = Promise.resolve(start(job, installNode(job, referee, stdin)));
    // A program that has run to its end without asking for its input is given a moment more.
    main.then(() => setTimeout(() => (isIdle = true), 500), fail);
    await until(referee, () => isListening() || isIdle);
    await new Promise((resolve) => setTimeout(resolve));
    for (let lines; (lines = isListening() && referee.read());) {
      stdin.give(lines);
      await until(referee, () => referee.question === null);
    }
    referee.end();
  } catch (error) {
    fail(error);
  }
}

serve(async () => (job, referee) => void run(job, referee));
