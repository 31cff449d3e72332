// What a page and a sandbox say to each other. A bot could forge the sandbox's side, so that is checked.
import * as v from "valibot";
import type { RunPlan } from "../../engine/run";

/** A browser is slower than a league's machine, so a bot has this many times its `move_ms`. */
export const LENIENCE = 3;
export const STARTUP_MS = 10_000;

/** The first message: the engine, and whatever else the language needs, by name. */
export type Supplies = Record<string, ArrayBuffer>;

/** The second, and last. */
export interface Job {
  plan: RunPlan & { moveMs: number };
  guest: number;
  files: Record<string, Uint8Array>;
  /** The file to run, and its arguments. */
  words: string[];
  env: Record<string, string>;
  /** Starts at this game, and reports every question before it is asked. */
  tracedGame?: number;
}

const Whole = v.pipe(v.number(), v.integer());
const PlayedGame = v.object({ game: Whole, record: v.string() });
const Trouble = v.object({
  headline: v.string(),
  detail: v.optional(v.string()),
  file: v.optional(v.string()),
  line: v.optional(Whole),
});

/** The sandbox sends null when it is ready for its job, and then these. */
export const Report = v.object({
  games: v.array(PlayedGame),
  open: v.nullable(v.object({ ...PlayedGame.entries, bots: v.array(Whole) })),
  printed: v.array(v.string()),
  answers: Whole,
  /** The line whose answer is due. */
  question: v.nullable(v.string()),
  /** In the last report: what went wrong, or "done". */
  ending: v.optional(v.union([v.literal("done"), Trouble])),
});

export type Trouble = v.InferOutput<typeof Trouble>;
export type Report = v.InferOutput<typeof Report>;

export function endedBy(ending: Trouble): Report {
  return { games: [], open: null, printed: [], answers: 0, question: null, ending };
}
