// The project's C engine, bots and models, as WebAssembly. It works in a page, a worker and Node alike.
// A game is its setup and its record, and the engine keeps nothing of it between calls. run.ts plays many.
import { Json } from "./cjson";
import { sodium, system, utf8proc } from "./libraries";
import { type Allocator, Memory } from "./memory";
import type { Advice, Catalogue, Entry, Followed, GameReview, RuleSet, Setup } from "./types";

/** A request that makes no sense, such as a record that is not a legal game. The message is for people. */
export class Refusal extends Error {}

/** What `work` returns, or the Refusal that it throws. */
export function orRefusal<T>(work: () => T): T | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

export function isRefused(work: () => unknown): boolean {
  return orRefusal(work) instanceof Refusal;
}

export class Engine {
  readonly catalogue: Catalogue;

  private constructor(
    readonly exports: Record<string, (...values: number[]) => number>,
    readonly memory: Memory,
    private readonly json: Json,
  ) {
    this.catalogue = this.call("catalogue", {});
  }

  static async start(wasm: BufferSource | WebAssembly.Module): Promise<Engine> {
    const memory = new Memory();
    const json = new Json(memory);
    const module = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm);
    const { exports } = await WebAssembly.instantiate(module, {
      env: { ...json.functions(), ...sodium(memory), ...utf8proc(memory), ...system(memory) },
      wasi_snapshot_preview1: system(memory),
    });
    memory.allocator = exports as unknown as Allocator;
    (exports._initialize as () => void)();
    return new Engine(exports as Engine["exports"], memory, json);
  }

  /** Calls a function that C declares with ANSWERS. */
  call<Answer>(name: string, request: object): Answer {
    const asked = this.json.write(request);
    const answered = this.exports[name](asked);
    const answer = this.json.read(answered);
    this.json.delete(asked);
    this.json.delete(answered);
    if (typeof answer === "string") throw new Refusal(answer);
    return answer as Answer;
  }

  /** The same setup, with every field given and spelt in one way. */
  settle(setup: Setup): Required<Setup> {
    return this.call("settle", { setup });
  }

  /** Whether the command is one that the engine can play. */
  isHouseBot(command: string): boolean {
    const setup = { rules: this.catalogue.ruleSets[0].name, seats: 2 };
    return !isRefused(() => this.playOn(setup, "", "", [command, null], 0));
  }

  rulesOf(setup: Pick<Setup, "rules">): RuleSet {
    const found = this.catalogue.ruleSets.find(({ name }) => name === setup.rules);
    if (!found) throw new Refusal(`there are no rules called ${setup.rules}`);
    return found;
  }

  /**
   * Plays the entries. It gives the last one's scenes whose `at` is `from` or more: with 0, a whole game's.
   */
  follow(setup: Setup, entries: Entry[], from?: number): Followed {
    return this.call("follow", { setup, entries, from });
  }

  /**
   * Deals from the seed and moves for the bots, until a seat with no bot is asked, the game ends, or it has
   * made that many steps. Returns what that adds to the record.
   */
  playOn(setup: Setup, record: string, seed: string, bots: (string | null)[], steps?: number): string {
    return this.call<{ added: string }>("play_on", { setup, entries: [record], seed, bots, steps }).added;
  }

  advise(setup: Setup, entries: Entry[]): Advice {
    return this.call("advise", { setup, entries });
  }

  /** Judges the decisions of the seats that are marked. */
  review(setup: Setup, record: string, judged: boolean[], isQuick = false): GameReview {
    return this.call("review", { setup, entries: [record], judged, isQuick });
  }
}
