// The work that would hold a page up.
import type { Engine } from "../engine/engine";
import type { Advice, Entry, GameReview, Scene, Setup } from "../engine/types";

/** The chance to win that a move gives up. */
export function costOf(advice: Advice, move: number): number {
  return advice.wins[advice.best] - advice.wins[move];
}

/** The ways in which people play: timidly, by a fixed score, boldly, and by the odds alone. */
const HABITS = ["stay-at 18", "stay-at 25", "stay-at 32", "counter"];
const LEAST_PUZZLE_COST = 0.01;

/** The record up to a question at which one of those habits goes clearly wrong. */
function findPuzzle(engine: Engine, setup: Setup, seed: string): { record: string; advice: Advice } {
  for (let attempt = 0; ; attempt++) {
    const bots = Array.from({ length: setup.seats }, () => HABITS[Math.floor(Math.random() * HABITS.length)]);
    const whole = engine.playOn(setup, "", `${seed} ${attempt}`, bots);
    const { decisions } = engine.review(setup, whole, Array<boolean>(setup.seats).fill(true), true);
    const errors = decisions.filter((each) => costOf(each, each.played) >= LEAST_PUZZLE_COST);
    const error = errors.at(whole.length % errors.length);
    if (!error) continue;
    const record = whole.slice(0, error.at);
    const { need, bust } = engine.follow(setup, [record]).position;
    if (need === "turn" && bust === 0) continue; // Too easy.
    const advice = engine.advise(setup, [record]);
    if (costOf(advice, error.played) >= LEAST_PUZZLE_COST) return { record, advice };
  }
}

export const TASKS = {
  advise: (engine: Engine, setup: Setup, entries: Entry[]): Advice => engine.advise(setup, entries),
  review: (engine: Engine, setup: Setup, record: string, judged: boolean[]): GameReview =>
    engine.review(setup, record, judged),
  scenes: (engine: Engine, setup: Setup, record: string): Scene[] => engine.follow(setup, [record], 0).scenes,
  findPuzzle,
  call: (engine: Engine, name: string, request: object): unknown => engine.call(name, request),
};
