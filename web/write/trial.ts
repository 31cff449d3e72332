// One press of Run or Compare. Each version plays in a sandbox, and the adviser's engine counts the games.
// The first fault stops it, as with `flip7 run --strict`.
import { type RunPlan, Scorer, type Standings, type Verdict } from "../engine/run";
import { ask } from "../game/adviser";
import { messageOf } from "../shell/notices";
import { randomId } from "../shell/storage";
import { type Files, bytesByName, commandOf } from "./files";
import type { Settings } from "./project";
import type { Job, Report, Trouble } from "./sandbox/messages";
import { type Sandbox, takeSandbox } from "./sandbox/sandbox";

/** As `flip7 compare` has them. */
const COMPARISON = { compare: { low: 0, high: 10 }, games: 200_000 };
/** The first so many lines are kept, and the last. */
const KEPT_LINES = 300;
const REFRESH_MS = 400;

export const scorer = new Scorer((name, request) => ask("call", name, request) as Promise<never>);

export interface Guest {
  name: string;
  files: Files;
}

export interface Fault extends Trouble, Pick<Report, "question" | "open"> {
  guest: number;
}

export class Trial {
  readonly plan: Job["plan"];
  state: "loading" | "playing" | "stopped" | "faulted" | "done" = "loading";
  played = 0;
  planned = 0;
  standings: Standings | null = null;
  verdict: Verdict | null = null;
  fault: Fault | null = null;
  /** What the first guest printed. */
  printed: string[] = [];
  linesLeftOut = 0;
  onChange = (): void => {};
  /** Once it has ended, and its figures are final. */
  readonly ended: Promise<void>;

  private readonly sandboxes: Sandbox[] = [];
  private isEnding = false;
  private refreshedAt = 0;
  private announceEnd = (): void => {};

  /** One guest is a run, and two are a comparison of the first with the second. It may throw a Refusal. */
  constructor(
    readonly guests: Guest[],
    { setup, rivals, games, seed, moveMs }: Settings,
  ) {
    const house = rivals.map((command) => ({ name: command.replace(" ", "-"), command }));
    const bots: RunPlan["bots"] = [...guests.map(({ name }) => ({ name })), ...house];
    this.plan = {
      setup,
      games,
      seed: seed || randomId(),
      bots,
      moveMs,
      ...(guests.length > 1 && COMPARISON),
    };
    for (const { files } of guests) commandOf(files);
    this.ended = new Promise((resolve) => (this.announceEnd = resolve));
    void this.begin();
  }

  get isRunning(): boolean {
    return this.state === "loading" || this.state === "playing";
  }

  /** To watch and to review. */
  get hasGames(): boolean {
    return !this.isRunning && this.played > 0;
  }

  stop(): void {
    void this.end("stopped");
  }

  private async begin(): Promise<void> {
    try {
      this.planned = (await scorer.start(this.plan)).planned;
    } catch (error) {
      return this.finish("faulted", { headline: messageOf(error), guest: 0, question: null, open: null });
    }
    if (!this.isEnding) this.guests.forEach((_, guest) => this.host(guest));
  }

  private jobOf(guest: number): [Sandbox, Job] {
    const { files } = this.guests[guest];
    const { language, words, env } = commandOf(files);
    const sandbox = takeSandbox(language);
    this.sandboxes.push(sandbox);
    return [sandbox, { plan: this.plan, guest, files: bytesByName(files), words, env }];
  }

  private host(guest: number): void {
    const [sandbox, job] = this.jobOf(guest);
    void sandbox.run(
      job,
      (report) => void this.take(guest, report),
      (last) => this.trace(guest, last),
    );
  }

  /**
   * A killed bot cannot say what it was asked. So it plays on from its last report, with each question sent.
   */
  private trace(guest: number, known: Report | null): void {
    const headline = "It stopped answering, so it was ended. Is it in an endless loop?";
    const blame = (last: Report | null): void =>
      void this.end("faulted", {
        headline,
        guest,
        question: last?.question ?? null,
        open: last?.open ?? null,
      });
    if (!known?.open) return blame(null);
    const [sandbox, job] = this.jobOf(guest);
    const giveUpAt = performance.now() + 30_000;
    const watch = (report: Report): void => {
      if (report.ending || performance.now() > giveUpAt) blame(null);
    };
    void sandbox.run({ ...job, tracedGame: known.open.game }, watch, blame);
  }

  private async take(guest: number, { games, printed, ending, question, open }: Report): Promise<void> {
    if (guest === 0) this.keep(printed);
    if (this.state === "loading") this.state = "playing";
    const counting = scorer.add(games);
    if (ending && ending !== "done") void this.end("faulted", { ...ending, guest, question, open });
    const { played, isOver } = await counting;
    this.played = played;
    if (isOver) return this.end("done");
    if (this.isEnding || performance.now() < this.refreshedAt + REFRESH_MS) return;
    this.refreshedAt = performance.now();
    await this.refresh();
    this.onChange();
  }

  private keep(lines: string[]): void {
    this.printed = this.printed.concat(lines);
    this.linesLeftOut += this.printed.splice(KEPT_LINES, this.printed.length - 2 * KEPT_LINES).length;
  }

  private async refresh(): Promise<void> {
    this.played = (await scorer.add([])).played;
    if (this.plan.compare) this.verdict = await scorer.verdict();
    else if (this.played > 0) this.standings = await scorer.standings();
  }

  private async end(state: Trial["state"], fault: Fault | null = null): Promise<void> {
    if (this.isEnding) return;
    this.isEnding = true;
    for (const sandbox of this.sandboxes.splice(0)) sandbox.close();
    await this.refresh();
    this.finish(state, fault);
  }

  private finish(state: Trial["state"], fault: Fault | null): void {
    this.isEnding = true;
    [this.state, this.fault] = [state, fault];
    this.announceEnd();
    this.onChange();
  }

  /** The lines that it printed, with a note of any that were left out. */
  get output(): string {
    const gap = this.linesLeftOut ? ["… some lines are left out …"] : [];
    return [...this.printed.slice(0, KEPT_LINES), ...gap, ...this.printed.slice(KEPT_LINES)].join("\n");
  }
}
