// As much of Node as a bot needs: its standard streams, and reading its own files.
import { Buffer } from "buffer";
import { EventEmitter } from "events";
import path from "path-browserify";
import type { Job } from "./messages";
import type { Referee } from "./referee";

export const FOLDER = "/bot/";

/** What process.exit throws. */
export class Exit extends Error {}

/** A source of lines or chunks, for `on` and for `for await`. */
class Source extends EventEmitter {
  constructor(private readonly event: string) {
    super();
  }

  [Symbol.asyncIterator](): AsyncIterator<unknown> & AsyncIterable<unknown> {
    const queue: unknown[] = [];
    let wake = (): void => {};
    this.on(this.event, (item) => (queue.push(item), wake()));
    return (async function* () {
      for (;;) {
        while (queue.length) yield queue.shift();
        await new Promise<void>((resolve) => (wake = resolve));
      }
    })();
  }
}

export class Input extends Source {
  readonly fd = 0;
  private isText = false;

  constructor() {
    super("data");
  }

  setEncoding(): this {
    this.isText = true;
    return this;
  }

  resume(): this {
    return this;
  }

  /** Lines go to readline as they are, which spares each a trip through bytes. */
  give(text: string): void {
    this.emit("text", text);
    if (this.listenerCount("data")) this.emit("data", this.isText ? text : Buffer.from(text));
  }
}

function readline(stdin: Input): object {
  return {
    createInterface() {
      const lines = Object.assign(new Source("line"), { close() {} });
      stdin.on("text", (text: string) =>
        text
          .slice(0, -1)
          .split("\n")
          .forEach((line) => lines.emit("line", line)),
      );
      return lines;
    },
  };
}

function fileSystem(job: Job, referee: Referee, write: (stream: 1 | 2, chunk: unknown) => void): object {
  const find = (name: unknown): Uint8Array | undefined =>
    job.files[path.resolve(FOLDER, name instanceof URL ? name.pathname : String(name)).slice(FOLDER.length)];
  let unread = "";
  return {
    existsSync: (name: unknown) => find(name) !== undefined,
    readFileSync(name: unknown, encoding?: unknown) {
      if (name === 0 || name === "/dev/stdin") {
        throw new Error("A bot cannot wait for all its input: read it by line");
      }
      const bytes = find(name);
      if (!bytes) throw new Error(`ENOENT: no such file or directory, open '${name}'`);
      return encoding ? Buffer.from(bytes).toString() : Buffer.from(bytes);
    },
    readSync(_: number, room: Uint8Array, offset = 0, length = room.length - offset) {
      unread ||= referee.read();
      if (!unread) throw new Exit();
      const { written } = new TextEncoder().encodeInto(unread, room.subarray(offset, offset + length));
      unread = unread.slice(written);
      return written;
    },
    writeSync: (stream: 1 | 2, chunk: string) => (write(stream, chunk), chunk.length),
  };
}

function show(value: unknown): string {
  if (typeof value !== "object" || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value, (_, part) =>
      part instanceof Set || part instanceof Map ? [...part] : part,
    );
  } catch {
    return String(value);
  }
}

/** Sets Node's globals, and returns its modules by name. */
export function installNode(job: Job, referee: Referee, stdin: Input): Record<string, unknown> {
  const write = (stream: 1 | 2, chunk: unknown): boolean => {
    referee.write(stream, chunk instanceof Uint8Array ? new TextDecoder().decode(chunk) : String(chunk));
    if (referee.complaint) throw new Error(referee.complaint);
    return true;
  };
  const output = (fd: 1 | 2): object =>
    Object.assign(new EventEmitter(), { fd, write: write.bind(null, fd) });
  const print =
    (stream: 1 | 2) =>
    (...values: unknown[]) =>
      void write(stream, `${values.map(show).join(" ")}\n`);
  const process = Object.assign(new EventEmitter(), {
    stdin,
    stdout: output(1),
    stderr: output(2),
    argv: ["node", FOLDER + job.words[0], ...job.words.slice(1)],
    env: job.env,
    cwd: () => FOLDER,
    nextTick: (call: (...values: unknown[]) => void, ...values: unknown[]) =>
      queueMicrotask(() => call(...values)),
    exit() {
      throw new Exit();
    },
  });
  Object.assign(console, { log: print(1), info: print(1), debug: print(1), warn: print(2), error: print(2) });
  Object.assign(globalThis, { process, Buffer, global: globalThis, setImmediate: process.nextTick });
  const lines = readline(stdin);
  const fs = fileSystem(job, referee, write);
  return {
    buffer: { Buffer },
    events: EventEmitter,
    fs,
    path,
    process,
    readline: lines,
    "readline/promises": lines,
  };
}
