// A sandbox for Python, which is Pyodide.
import "./no_imports";
import { type Lockfile, loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import type { Supplies } from "./messages";
import { type Referee, serve } from "./referee";
import runner from "./runner.py";

type Pyodide = Awaited<ReturnType<typeof loadPyodide>>;

const SIGINT = 2;

/** Pyodide fetches its files, and here there is no network. So for a while, `fetch` gives the supplies. */
async function load(supplies: Supplies): Promise<Pyodide> {
  const realFetch = fetch;
  globalThis.fetch = async (address) =>
    new Response(supplies[String(address).split("/").pop() ?? ""], {
      headers: { "Content-Type": "application/wasm" },
    });
  const lockFileContents = { info, packages: {} } as Lockfile;
  const pyodide = await loadPyodide({ indexURL: "supplies:/", lockFileContents, createPyodideModule });
  globalThis.fetch = realFetch;
  return pyodide;
}

function connect(pyodide: Pyodide, referee: Referee): void {
  const encoder = new TextEncoder();
  let unread = "";
  pyodide.setStdin({
    // The referee's lines are ASCII.
    read(room: Uint8Array): number {
      unread ||= referee.read();
      const { written } = encoder.encodeInto(unread, room);
      unread = unread.slice(written);
      return written;
    },
  });
  const writer = (stream: 1 | 2): { write: (bytes: Uint8Array) => number } => {
    const decoder = new TextDecoder();
    return {
      write: (bytes) => (referee.write(stream, decoder.decode(bytes, { stream: true })), bytes.length),
    };
  };
  pyodide.setStdout(writer(1));
  pyodide.setStderr(writer(2));

  // Python looks here for a signal as it runs. One Ctrl-C at a fault gives a traceback from where the bot is.
  let [looks, isRaised] = [0, false];
  const signals = {
    get 0() {
      if (isRaised || !(referee.complaint || (++looks % 64 === 0 && referee.hasFaulted()))) return 0;
      isRaised = true;
      return SIGINT;
    },
    set 0(_) {},
  };
  pyodide.setInterruptBuffer(signals as unknown as Uint8Array);
}

serve(async (supplies) => {
  const pyodide = await load(supplies);
  const run = pyodide.runPython(`${runner}\nrun`, { globals: pyodide.toPy({}), filename: "runner.py" });
  return ({ files, words, env }, referee) => {
    for (const [name, bytes] of Object.entries(files)) {
      pyodide.FS.mkdirTree(`/bot/${name}`.replace(/\/[^/]*$/, ""));
      pyodide.FS.writeFile(`/bot/${name}`, bytes);
    }
    connect(pyodide, referee);
    try {
      referee.end(JSON.parse(run(JSON.stringify([words, env]))) ?? undefined);
    } catch (error) {
      referee.end({ headline: `Python stopped: ${error instanceof Error ? error.message : error}` });
    }
  };
});
