// A game in words. Its scenes are gathered into beats: what a spectator sees as one thing happening.
import type { Advice, CardKind, Move, Position, RuleSet, Scene, SeatView } from "../engine/types";
import { signed } from "../felt/felt.js";
import { counted, percent } from "../shell/widgets";

/** Who is playing, and what. */
export interface Cast {
  rules: RuleSet;
  target: number;
  names: string[];
  /** The seat that is spoken to as "you", or -1. */
  you: number;
}

export interface Beat {
  scenes: Scene[];
  /** The last of them, which shows the table. */
  scene: Scene;
}

const RESULTS = ["bust", "saved", "flip7"];

export function beatsOf(scenes: Scene[]): Beat[] {
  const beats: Beat[] = [];
  for (const scene of scenes) {
    const last = beats.at(-1);
    const goesOn =
      RESULTS.includes(scene.kind) || (scene.kind === "transfer" && last?.scene.kind === "transfer");
    if (last && goesOn && last.scene.at === scene.at) {
      last.scenes.push(scene);
      last.scene = scene;
    } else beats.push({ scenes: [scene], scene });
  }
  return beats;
}

/** A seat with its verb, as in "You draw" and "Ana draws". */
export function does(cast: Cast, seat: number, verb: string, third = `${verb}s`): string {
  return seat === cast.you ? `You ${verb}` : `${cast.names[seat]} ${third}`;
}

function whom(cast: Cast, seat: number, subject: number): string {
  if (seat === cast.you) return seat === subject ? "yourself" : "you";
  return seat === subject ? "themselves" : cast.names[seat];
}

export function whose(cast: Cast, seat: number): string {
  return seat === cast.you ? "your" : `${cast.names[seat]}’s`;
}

export function titleOf(cast: Cast, card: number): string {
  const { title, face, symbol } = cast.rules.cards[card];
  return symbol ? title : (face ?? title);
}

/** Plain numbers are one family, and so are modifiers with the same sign. */
export function familyOf({ name, face, symbol, class: kind }: CardKind): string {
  return symbol || !face ? name : kind === "number" ? kind : face[0];
}

/** As in "5, 9, +4". */
export function handOf(cast: Cast, { cards, marks }: SeatView): string {
  const held = cards.filter((card, index) => cast.rules.cards[card].isHeld && !marks[index]);
  return held.map((card) => titleOf(cast, card)).join(", ") || "nothing";
}

/** False for what a question can be about that is no card. */
function isCard(cast: Cast, card: number): boolean {
  return cast.rules.cards[card].copies > 0;
}

function tellDraw(cast: Cast, { seat, card, cause }: Scene): string {
  const opening = {
    deal: does(cast, seat, "are dealt", "is dealt"),
    hit: `${does(cast, seat, "hit")}:`,
    unasked: `${does(cast, seat, "must hit", "must hit")}:`,
    owed: `${does(cast, seat, "must flip", "must flip")}:`,
  };
  return `${opening[cause]} ${titleOf(cast, card)}.`;
}

function tellAction(cast: Cast, { seat, card, value }: Scene): string {
  const title = titleOf(cast, card);
  if (value < 0) return `Nobody can take the ${title}, so it is discarded.`;
  if (value === seat) return `${does(cast, seat, "keep")} the ${title}.`;
  if (!isCard(cast, card)) {
    return `${does(cast, seat, "turn")} the ${title} against ${whom(cast, value, seat)}.`;
  }
  return `${does(cast, seat, "give")} the ${title} to ${whom(cast, value, seat)}.`;
}

function tellTransfers(cast: Cast, transfers: Scene[]): string {
  const moved = transfers.filter(({ value }) => value >= 0);
  const losers = new Set(transfers.filter(({ value }) => value < 0).map(({ seat }) => seat));
  const gains = moved.map(
    ({ seat, card, value }) => `${does(cast, value, "get")} ${whose(cast, seat)} ${titleOf(cast, card)}.`,
  );
  const losses = [...losers].map((seat) => {
    const lost = transfers.filter((each) => each.seat === seat && each.value < 0);
    return `${does(cast, seat, "lose")} ${lost.map(({ card }) => titleOf(cast, card)).join(", ")}.`;
  });
  return [...gains, ...losses].join(" ");
}

function tellScene(cast: Cast, scene: Scene): string {
  const { seat, seats } = scene;
  switch (scene.kind) {
    case "round_start":
      return `Round ${scene.round}. ${does(cast, seat, "deal")}.`;
    case "draw":
      return tellDraw(cast, scene);
    case "stay":
      return `${does(cast, seat, "stay")} on ${seats[seat].points}.`;
    case "action":
      return tellAction(cast, scene);
    case "transfer":
      return "";
    case "saved":
      return `A repeat, but the ${titleOf(cast, scene.value)} saves ${whom(cast, seat, -1)}.`;
    case "bust":
      return `A second ${titleOf(cast, scene.card)}! ${does(cast, seat, "bust")}.`;
    case "flip7":
      return `${does(cast, seat, "have", "has")} a Flip 7!`;
    case "shuffle":
      return "The discards are shuffled into the pile.";
    case "forfeit":
      return `${does(cast, seat, "forfeit")}.`;
    case "round_end": {
      const scores = seats.map(({ points }, each) => `${cast.names[each]}\u00a0${signed(points)}`);
      return `Round over: ${scores.join(", ")}.`;
    }
    case "game_end":
      return tellWinner(cast, scene);
  }
}

export function tell(cast: Cast, { scenes }: Beat): string {
  const transfers = scenes.filter(({ kind }) => kind === "transfer");
  return [tellTransfers(cast, transfers), ...scenes.map((scene) => tellScene(cast, scene))].join(" ").trim();
}

export function tellWinner(cast: Cast, { seat, seats }: Scene): string {
  return seat < 0 ? "Nobody wins." : `${does(cast, seat, "win")} with ${seats[seat].total}!`;
}

/** A move as an order, as on its button. */
export function labelOf(cast: Cast, position: Position, move: Move): string {
  if (move.kind === "stay" || move.kind === "hit") return move.kind === "hit" ? "Hit" : "Stay";
  const title = titleOf(cast, position.card);
  if (move.kind === "card") {
    return `Pick ${whose(cast, move.seat)} ${titleOf(cast, move.card)} for the ${title}`;
  }
  if (move.seat === position.actor) return `Keep the ${title}`;
  const name = whom(cast, move.seat, position.actor);
  return isCard(cast, position.card) ? `Give the ${title} to ${name}` : `Turn the ${title} against ${name}`;
}

/** The question that is due, put to whoever must answer it. */
export function promptOf(cast: Cast, position: Position, points: number): string {
  const { actor, card, picked, moves } = position;
  const opening = actor === cast.you ? "" : `${cast.names[actor]}: `;
  if (position.need === "turn") return `${opening}Hit, or stay on ${counted(points, "point")}?`;
  const title = titleOf(cast, card);
  if (moves[0].kind === "seat") {
    return isCard(cast, card)
      ? `${opening}Who gets the ${title}? Tap a player.`
      : `${opening}Keep the ${title}, or turn it against a rival? Tap a player.`;
  }
  const first = picked ? ` to go with ${whose(cast, picked.seat)} ${titleOf(cast, picked.card)}` : "";
  return `${opening}${title}: tap a card${first}.`;
}

export function tellAdvice(cast: Cast, position: Position, { wins, best }: Advice): string {
  const odds = position.need === "turn" ? ` A hit busts ${percent(position.bust)} of the time.` : "";
  const order = labelOf(cast, position, position.moves[best]);
  return `Best: ${order}, which wins ${percent(wins[best], 1)} of games.${odds}`;
}

export function tellWorth(cast: Cast, position: Position, { wins }: Advice, move: number): string {
  return `“${labelOf(cast, position, position.moves[move])}” wins ${percent(wins[move], 1)}.`;
}
