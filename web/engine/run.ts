// A run or a comparison, played as `flip7 run --subtract-luck` and `flip7 compare` play it. An engine holds
// one at a time. A bot with no command is a guest, whose lines the caller carries:
//
//   send(run.greet(guest)), and then, until `null` comes, send(run.next(guest));
//   for each line that the guest prints, run.reply(guest, line).
import type { Engine } from "./engine";
import type { Move, Setup } from "./types";

export interface RunPlan {
  setup: Setup;
  seed: string;
  /** Rounded up to whole blocks. For a comparison's test, the most. */
  games: number;
  /** For a comparison: NEW, OLD, and then any field. */
  bots: { name: string; command?: string }[];
  /** With bounds in whole Elo it is a test, and with none it measures. */
  compare?: { low: number; high: number } | Record<string, never>;
  /** How many games are open together (1). Two guests that cannot run together can take turns over many. */
  atOnce?: number;
  /** What guests are told. The engine has no clock. */
  moveMs?: number;
}

export interface StandingsRow {
  bot: number;
  name: string;
  elo: number;
  /** Infinite where the games set no bound. */
  margin: number;
  chanceAboveNext: number;
  games: number;
  wins: number;
  winShare: number;
  meanScore: number;
  bustShare: number;
  faults: number;
}

export interface BotReview {
  games: number;
  decisions: number;
  mistakes: number;
  /** In wins of 100 games. */
  cost: number;
  habits: { words: string; occasions: number; mistakes: number; cost: number }[];
  costliest: { game: number; at: number; played: Move; better: Move; playedWin: number; betterWin: number }[];
}

export interface Verdict {
  verdict: "undecided" | "pass" | "fail" | "fault" | "measured" | "untrusted";
  sentence: string;
  pairs: number;
  pairsDiffering: number;
  /** NEW's gain, and its 95% interval. */
  elo: number;
  low: number;
  high: number;
}

export type Reply = { kind: "good" | "aside" } | { kind: "invalid"; why: string };

const FAULTS = ["timeout", "crash", "invalid"] as const;

export class Run {
  readonly planned: number;

  constructor(
    private readonly engine: Engine,
    plan: RunPlan,
  ) {
    this.planned = engine.call<{ planned: number }>("run_start", plan).planned;
  }

  get played(): number {
    return this.engine.exports.run_played();
  }

  get isOver(): boolean {
    return this.engine.exports.run_is_over() !== 0;
  }

  /** Starts one more game, and plays it until a guest is asked. False if none can start now. */
  openGame(): boolean {
    return this.engine.exports.run_open_game() !== 0;
  }

  /** The first line for each new process of a guest. */
  greet(guest: number): string {
    return this.engine.memory.text(this.engine.exports.run_greet(guest));
  }

  /**
   * The guest's next lines: any events, and then its question. It opens games as it needs them. Null if the
   * run is over, or waits for another guest, or for this one's answer.
   */
  next(guest: number): string | null {
    do {
      const lines = this.engine.memory.text(this.engine.exports.run_ask(guest));
      if (lines) return lines;
    } while (this.openGame());
    return null;
  }

  /** An aside is for the guest's log. After an invalid line, its answer is still due. */
  reply(guest: number, line: string): Reply {
    const { exports, memory } = this.engine;
    const trimmed = line.trim();
    if (!trimmed.startsWith("{")) return { kind: "aside" };
    const reply = this.withText(trimmed, (text) => exports.run_reply(guest, text));
    if (reply < 2) return { kind: reply === 0 ? "good" : "aside" };
    return { kind: "invalid", why: memory.text(exports.run_complaint()) };
  }

  /** The guest loses the game in which its answer is due. Greet it again to go on. */
  forfeit(guest: number, fault: (typeof FAULTS)[number], detail: string): void {
    this.withText(detail, (text) => this.engine.exports.run_forfeit(guest, FAULTS.indexOf(fault), text));
  }

  /** Best first. */
  standings(): { rows: StandingsRow[]; isLeadSure: boolean } {
    return this.engine.call("run_standings", {});
  }

  game(game: number): { record: string; bots: number[]; totals: number[]; winner: number } {
    return this.engine.call("run_game", { game });
  }

  /** Judges the bot's first `games` games, and lists its `top` costliest moves. */
  review(bot: number, games: number, top: number): BotReview {
    return this.engine.call("run_review", { bot, games, top });
  }

  /** `isFinal` says that no more games will come. */
  verdict(isFinal: boolean): Verdict {
    return this.engine.call("run_verdict", { isFinal });
  }

  private withText(text: string, use: (address: number) => number): number {
    const { memory } = this.engine;
    const address = memory.copy(text);
    const result = use(address);
    memory.allocator.free(address);
    return result;
  }
}
