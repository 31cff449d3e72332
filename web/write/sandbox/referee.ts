// The other end of a bot's standard streams. It runs in the bot's own worker, so that reading a line can play
// the game on to the next question without waiting for anybody.
import { Engine } from "../../engine/engine";
import { Host } from "../../engine/run";
import {
  type Job,
  LENIENCE,
  type Report,
  STARTUP_MS,
  type Supplies,
  type Trouble,
  endedBy,
} from "./messages";

const REPORT_EVERY_MS = 200;
/** The first lines that a bot prints are sent at once, so that a hang cannot lose them. */
const PROMPT_LINES = 100;
const MOST_UNSENT_LINES = 500;
const LONGEST_LINE = 65536;
const LONGEST_SHOWN = 2000;

export class Referee {
  /** Set when the bot has broken the protocol or the clock. Its language should stop it, and say where. */
  complaint: string | null = null;
  /** The line whose answer is due. */
  question: string | null = null;

  private isGreeted = false;
  private isEnded = false;
  private answers = 0;
  private deadline = performance.now() + STARTUP_MS;
  private reportedAt = 0;
  private printed: string[] = [];
  private printedCount = 0;
  private readonly partial = { 1: "", 2: "" };

  constructor(
    private readonly host: Host,
    private readonly job: Job,
    private readonly send: (report: Report) => void,
  ) {}

  /** The bot's next input, which is empty once there is no more. */
  read(): string {
    if (this.complaint) this.end();
    if (this.question !== null) {
      this.complaint ??=
        "It waited for the next line without answering this one. Print one whole line for it.";
    }
    if (this.complaint || this.isEnded) return "";
    const lines = this.isGreeted ? this.host.next() : this.host.greeting;
    if (!lines) this.finish("done");
    const last = lines.slice(lines.lastIndexOf("\n", lines.length - 2) + 1, -1);
    // A bot may say that it is ready before it has read the greeting.
    const needsNoAnswer =
      !lines || last.startsWith('{"type":"event"') || (!this.isGreeted && this.answers > 0);
    this.question = needsNoAnswer ? null : last;
    const now = performance.now();
    const isPrompt = this.job.tracedGame !== undefined || this.answers <= 1;
    if (isPrompt || now > this.reportedAt + REPORT_EVERY_MS) this.report();
    if (this.isGreeted) this.deadline = now + LENIENCE * this.job.plan.moveMs;
    this.isGreeted = true;
    return lines;
  }

  write(stream: 1 | 2, text: string): void {
    const lines = (this.partial[stream] + text).split("\n");
    this.partial[stream] = lines.pop() ?? "";
    for (const line of lines) {
      if (stream === 1 && !this.complaint) this.hear(line);
      else this.log(line);
    }
    if (this.partial[stream].length <= LONGEST_LINE) return;
    if (stream === 1) this.complaint ??= "It printed a line of over 64 KiB.";
    this.write(stream, "\n");
  }

  /** Whether the bot should be stopped now. */
  hasFaulted(): boolean {
    if (!this.complaint && performance.now() > this.deadline) {
      const seconds = (this.answers ? LENIENCE * this.job.plan.moveMs : STARTUP_MS) / 1000;
      this.complaint = `It gave no answer for ${seconds} s, so it was stopped. Is it in an endless loop?`;
    }
    return this.complaint !== null;
  }

  /** The program has ended or been stopped, perhaps by an error. */
  end(error?: Trouble): void {
    for (const rest of Object.values(this.partial)) if (rest) this.log(rest);
    const early = "It ended before the games were over. A bot reads lines until its input ends.";
    const place = { file: error?.file, line: error?.line };
    this.finish(this.complaint ? { ...place, headline: this.complaint } : (error ?? { headline: early }));
  }

  private hear(line: string): void {
    if (this.question === null && this.isGreeted && /^\s*\{.*"move"/.test(line)) {
      this.complaint = "It gave an answer when none was due. Answer each question once, and no event.";
      return;
    }
    const reply = this.question === null && this.isGreeted ? null : this.host.reply(line);
    if (reply?.kind === "invalid") this.complaint = `Its answer is not valid: ${reply.why}`;
    else if (reply?.kind !== "good") this.log(line);
    else [this.answers, this.question] = [this.answers + 1, null];
  }

  private log(line: string): void {
    if (this.printed.length >= 2 * MOST_UNSENT_LINES) this.printed = this.printed.slice(-MOST_UNSENT_LINES);
    this.printed.push(line.length > LONGEST_SHOWN ? `${line.slice(0, LONGEST_SHOWN)}…` : line);
    if (this.printedCount++ < PROMPT_LINES) this.report();
  }

  private report(ending?: Report["ending"]): void {
    if (this.isEnded) return;
    const { answers, question, printed } = this;
    this.send({ ...this.host.report(), answers, question, printed, ending });
    this.printed = [];
    this.reportedAt = performance.now();
  }

  private finish(ending: Report["ending"]): void {
    this.report(ending);
    this.isEnded = true;
  }
}

/** Runs a sandbox's worker. `prepare` loads a language, and returns what runs a program in it. */
export function serve(prepare: (supplies: Supplies) => Promise<(job: Job, referee: Referee) => void>): void {
  onmessage = async ({ ports: [port] }) => {
    const receive = <T>(): Promise<T> =>
      new Promise((resolve) => (port.onmessage = ({ data }) => resolve(data)));
    try {
      const supplies = await receive<Supplies>();
      const [engine, run] = await Promise.all([Engine.start(supplies.engine), prepare(supplies)]);
      port.postMessage(null);
      const job = await receive<Job>();
      const host = new Host(engine, job.plan, job.guest, job.tracedGame);
      run(job, new Referee(host, job, (report) => port.postMessage(report)));
    } catch (error) {
      port.postMessage(endedBy({ headline: `It could not be run: ${error}` }));
    }
  };
}
