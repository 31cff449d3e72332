// The page's side of a sandbox. Each is a new frame and worker, as each bot is a new process, and runs one
// job.
import engineAddress from "engine.wasm";
import pythonCode from "pyodide/pyodide.asm.wasm";
import pythonLibrary from "pyodide/python_stdlib.zip";
import * as v from "valibot";
import javascriptWorker from "worker:./javascript_worker.ts";
import pythonWorker from "worker:./python_worker.ts";
import { fetchBytes } from "../../engine/load";
import { html } from "../../felt/elements.js";
import { messageOf } from "../../shell/notices";
import type { Language } from "../files";
import { FRAME_PAGE } from "./frame.mjs";
import { type Job, LENIENCE, Report, STARTUP_MS, type Trouble, endedBy } from "./messages";

const NEEDS = {
  python: { script: pythonWorker, "pyodide.asm.wasm": pythonCode, "python_stdlib.zip": pythonLibrary },
  javascript: { script: javascriptWorker },
};
const TICK_MS = 250;
/** Beyond the bot's clock, so that the sandbox can stop it first, and say where. */
const GRACE_MS = 2500;
const LOADING_MS = 120_000;

export class Sandbox {
  /** It could not be fetched or started. */
  hasFailed = false;

  private readonly frame = html("iframe", { sandbox: "allow-scripts", hidden: "", srcdoc: FRAME_PAGE });
  private readonly channel = new MessageChannel();
  /** With null, or why it could not load. */
  private readonly loaded: Promise<Trouble | null>;
  private watchdog = 0;
  private isClosed = false;

  constructor(readonly language: Language) {
    this.loaded = this.load().catch((error) => {
      this.hasFailed = true;
      return {
        headline: `The sandbox could not be loaded: ${messageOf(error)}. Check the connection, and run it again.`,
      };
    });
  }

  private async load(): Promise<Trouble | null> {
    const needs = Object.entries({ engine: engineAddress, ...NEEDS[this.language] });
    const fetched = await Promise.all(
      needs.map(async ([name, file]) => [name, await fetchBytes(file)] as const),
    );
    const { script, ...supplies } = Object.fromEntries(fetched);
    if (this.isClosed) return null;
    await new Promise((resolve) => {
      this.frame.onload = resolve;
      document.body.append(this.frame);
    });
    const { port1, port2 } = this.channel;
    this.frame.contentWindow?.postMessage(script, "*", [port2, script]);
    port1.postMessage(supplies, Object.values(supplies));
    return new Promise((resolve, reject) => {
      this.watchdog = setTimeout(reject, LOADING_MS, "it did not start");
      port1.onmessage = ({ data }) => resolve(data?.ending ?? null);
    });
  }

  /** The last report has an ending. If the bot had to be killed, that is `onHang`'s to explain instead. */
  async run(
    job: Job,
    onReport: (report: Report) => void,
    onHang: (last: Report | null) => void,
  ): Promise<void> {
    const trouble = await this.loaded;
    clearTimeout(this.watchdog);
    if (this.isClosed) return;
    let [last, quietMs]: [Report | null, number] = [null, 0];
    const take = (report: Report): void => {
      if (report.answers !== last?.answers) quietMs = 0;
      last = report;
      if (report.ending) this.close();
      onReport(report);
    };
    if (trouble) return take(endedBy(trouble));
    this.channel.port1.onmessage = ({ data }) => {
      const parsed = v.safeParse(Report, data);
      take(parsed.success ? parsed.output : endedBy({ headline: "It tampered with its sandbox." }));
    };
    // It counts ticks and not the time of day, so that a laptop that sleeps does not stop the bot.
    this.watchdog = setInterval(() => {
      quietMs += TICK_MS;
      if (quietMs < GRACE_MS + (last?.answers ? LENIENCE * job.plan.moveMs : STARTUP_MS)) return;
      this.close();
      onHang(last);
    }, TICK_MS);
    this.channel.port1.postMessage(job);
  }

  /** Removing the frame ends its worker, even in a loop. */
  close(): void {
    this.isClosed = true;
    clearInterval(this.watchdog);
    this.channel.port1.onmessage = null;
    this.channel.port1.close();
    this.frame.remove();
  }
}

let spare: Sandbox | null = null;

/** Loads a sandbox ahead of need, since Python takes seconds to start. No bot is given to it yet. */
export function warmUp(language: Language): Sandbox {
  if (spare?.language !== language || spare.hasFailed) {
    spare?.close();
    spare = new Sandbox(language);
  }
  return spare;
}

export function takeSandbox(language: Language): Sandbox {
  const taken = warmUp(language);
  spare = null;
  return taken;
}
