// What the engine is asked, and what it answers. A card is an index into its rule set's `cards`. A seat or a
// card of -1 is none.
import type { CardFace } from "../felt/cards.js";

/** As the options of the same names. */
export interface Setup {
  rules: string;
  seats: number;
  target?: number;
  deck?: string | Record<string, number>;
}

export interface CardKind extends CardFace {
  help: string;
  /** In the full deck; 0 for what a question can be about that is no card. */
  copies: number;
  /** Its draw, as a record has it. */
  mark: string;
  /** It can be part of a hand, and does not only lie beside one. */
  isHeld: boolean;
}

export interface RuleSet {
  name: string;
  title: string;
  /** These are the rules that come with the edition's cards. */
  isBox: boolean;
  totalsCanFall: boolean;
  cards: CardKind[];
}

export interface Catalogue {
  ruleSets: RuleSet[];
  /** The bundled bots' commands, weakest first. */
  bots: string[];
  mostSeats: number;
  mostTarget: number;
  usualTarget: number;
  flip7Numbers: number;
  flip7Bonus: number;
}

/**
 * A piece of a game: some of its record, or something that only happens at a real table. There the discards
 * can be shuffled in early, a round's points can be given outright, and a game can start from any totals.
 */
export type Entry = string | { shuffle: true } | { points: number[] } | { totals: number[]; dealer: number };

export interface SeatView {
  total: number;
  points: number;
  status: string;
  hasForfeited: boolean;
  /** That it still owes. */
  draws: number;
  cards: number[];
  /** For each card: 0 plain, 1 waiting, 2 the repeat that busted, 3 used up in a save. */
  marks: number[];
}

/** One of the protocol's events, and the table after it. */
export interface Scene {
  kind:
    | "round_start"
    | "draw"
    | "stay"
    | "action"
    | "transfer"
    | "saved"
    | "bust"
    | "flip7"
    | "shuffle"
    | "forfeit"
    | "round_end"
    | "game_end";
  seat: number;
  card: number;
  /** Who gets the card of an action or a transfer; the card that saved. */
  value: number;
  /** Why a card was drawn. */
  cause: "deal" | "hit" | "unasked" | "owed";
  /** How much of its entry's record had been played. */
  at: number;
  round: number;
  pile: number;
  seats: SeatView[];
}

export interface Move {
  /** As a record has it. */
  mark: string;
  kind: "stay" | "hit" | "seat" | "card";
  seat: number;
  card: number;
}

export interface Position {
  need: "card" | "turn" | "target" | "nothing";
  actor: number;
  /** What a target is about. */
  card: number;
  /** The first of two picks, while the second is asked for. */
  picked: Move | null;
  moves: Move[];
  /** Copies, by card. */
  pile: number[];
  discards: number[];
  /** The chance that the next card would bust the actor. */
  bust: number;
}

export interface Followed {
  scenes: Scene[];
  /** The last thing that happened, and the table as it is now. */
  latest: Scene;
  position: Position;
  /** The points of each finished round, by seat. */
  rounds: number[][];
}

export interface Advice {
  /** The actor's chance to win after each of the position's moves. */
  wins: number[];
  best: number;
}

export interface Decision extends Advice {
  at: number;
  seat: number;
  round: number;
  played: number;
}

export interface GameReview {
  /** Each seat's chance to win, by how much of the record has been played. */
  curve: { at: number; round: number; chances: number[] }[];
  decisions: Decision[];
  /** How much the cards helped each seat, in wins. */
  luck: number[];
}
