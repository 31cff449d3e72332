// A run or a comparison, as `flip7 run --subtract-luck` and `flip7 compare --field` play it. A Host plays the
// games of one guest, which is a bot with no command. A Scorer counts the games of every host.
import type { Engine } from "./engine";
import type { Move, Setup } from "./types";

export interface RunPlan {
  setup: Setup;
  seed: string;
  /** Rounded up to whole blocks. For a comparison, the most. */
  games: number;
  /** For a comparison: NEW, OLD, and then the field. */
  bots: { name: string; command?: string }[];
  /** The gains in whole Elo to tell apart. */
  compare?: { low: number; high: number };
  /** What guests are told. The engine has no clock. */
  moveMs?: number;
}

export interface PlayedGame {
  game: number;
  record: string;
}

export interface SeatedGame extends PlayedGame {
  /** By seat. */
  bots: number[];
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
}

export interface BotReview {
  games: number;
  decisions: number;
  mistakes: number;
  /** In wins of 100 games. */
  cost: number;
  habits: { words: string; occasions: number; mistakes: number; cost: number }[];
  costliest: {
    game: SeatedGame;
    at: number;
    played: Move;
    better: Move;
    playedWin: number;
    betterWin: number;
  }[];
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

export interface Standings {
  /** Best first. */
  rows: StandingsRow[];
  isLeadSure: boolean;
}

export type Reply = { kind: "good" | "aside" } | { kind: "invalid"; why: string };

export class Host {
  /** The guest's first line. */
  readonly greeting: string;

  /** It plays the games from `firstGame` on that have no other guest. */
  constructor(
    private readonly engine: Engine,
    plan: RunPlan,
    guest: number,
    firstGame = 0,
  ) {
    engine.call("run_start", { ...plan, guest, firstGame });
    this.greeting = engine.memory.text(engine.exports.run_greet());
  }

  /** Once the guest has answered: any events, and its next question. Empty when the games are over. */
  next(): string {
    return this.engine.memory.text(this.engine.exports.run_ask());
  }

  /** An aside is for the guest's log. */
  reply(line: string): Reply {
    const { exports, memory } = this.engine;
    const trimmed = line.trim();
    if (!trimmed.startsWith("{")) return { kind: "aside" };
    const text = memory.copy(trimmed);
    const reply = exports.run_reply(text);
    memory.allocator.free(text);
    if (reply < 2) return { kind: reply === 0 ? "good" : "aside" };
    return { kind: "invalid", why: memory.text(exports.run_complaint()) };
  }

  /** The games that have ended since the last call, and the one in play. */
  report(): { games: PlayedGame[]; open: SeatedGame | null } {
    return this.engine.call("run_report", {});
  }
}

/** `call` is Engine.call, on an engine that may be in a worker. */
export class Scorer {
  constructor(private readonly call: <Answer>(name: string, request: object) => Promise<Answer>) {}

  start(plan: RunPlan): Promise<{ planned: number }> {
    return this.call("run_start", plan);
  }

  add(games: PlayedGame[]): Promise<{ played: number; isOver: boolean }> {
    return this.call("run_add", { games });
  }

  standings(): Promise<Standings> {
    return this.call("run_standings", {});
  }

  /** The bot's `index`th game, or null. */
  game(bot: number, index: number): Promise<SeatedGame | null> {
    return this.call("run_game", { bot, index });
  }

  /** Judges the bot's first `games` games, and lists its `top` costliest moves. */
  review(bot: number, games: number, top: number): Promise<BotReview> {
    return this.call("run_review", { bot, games, top });
  }

  verdict(): Promise<Verdict> {
    return this.call("run_verdict", {});
  }
}
