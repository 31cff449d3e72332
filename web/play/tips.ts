// The sentences that teach the game, each at the moment that its subject first comes up.
import type { CardKind, Catalogue, Position, Scene } from "../engine/types";
import { type Beat, type Cast, familyOf, titleOf } from "../game/story";

export interface Tip {
  /** Once a topic has been shown, it is not shown again. */
  topic: string;
  text: string;
  card?: CardKind;
}

function cardTip(cast: Cast, index: number): Tip[] {
  const card = cast.rules.cards[index];
  if (familyOf(card) === "number") return [];
  const topic = `${cast.rules.name} ${familyOf(card)}`;
  return [{ topic, card, text: `${titleOf(cast, index)}: ${card.help}` }];
}

function flip7Tip({ flip7Numbers, flip7Bonus }: Catalogue): Tip {
  const text = `Collect ${flip7Numbers} numbers for a Flip 7: it ends the round at once, and adds ${flip7Bonus} points.`;
  return { topic: "flip7", text };
}

function sceneTips(catalogue: Catalogue, cast: Cast, scene: Scene): Tip[] {
  const tip = (topic: string, text: string): Tip[] => [{ topic, text }];
  switch (scene.kind) {
    case "round_start":
      return tip(
        "goal",
        `Race to ${cast.target} points. In each round, you score the numbers that you flip.`,
      );
    case "draw":
      return cardTip(cast, scene.card);
    case "action":
    case "transfer":
      if (scene.seats[scene.kind === "action" ? scene.value : scene.seat]?.status !== "stayed") return [];
      return tip(
        "exposed",
        "In this game, staying is not safe: your cards can be attacked until the round ends.",
      );
    case "stay":
      return tip("stay", "A player who stays takes no more turns, and scores when the round ends.");
    case "bust":
      return tip(
        "bust",
        "A repeat busts, and the hand is lost. High numbers repeat most: there are twelve 12s.",
      );
    case "flip7":
      return [flip7Tip(catalogue)];
    case "shuffle":
      return tip("shuffle", "The pile ran out, so the discards are back in play.");
    case "round_end":
      return tip(
        "bank",
        "The points are banked. Used cards stay out until the pile is empty, so counting pays.",
      );
    default:
      return [];
  }
}

export function beatTips(catalogue: Catalogue, cast: Cast, beat: Beat): Tip[] {
  const isNearEnd = beat.scene.seats.some(({ total, points }) => total + points >= cast.target);
  const ending = `Once somebody has ${cast.target} at the end of a round, the highest total wins.`;
  return [
    ...beat.scenes.flatMap((scene) => sceneTips(catalogue, cast, scene)),
    ...(isNearEnd && beat.scene.kind === "draw" ? [{ topic: "ending", text: ending }] : []),
  ];
}

/** Only the first that is new is shown, beside the question. */
export function questionTips(catalogue: Catalogue, cast: Cast, scene: Scene, position: Position): Tip[] {
  if (position.need !== "turn") return cardTip(cast, position.card);
  const numbers = scene.seats[position.actor].cards.filter(
    (card) => cast.rules.cards[card].class === "number",
  );
  return [
    {
      topic: "turn",
      text: "Hit to flip another card, or stay to stop. If you flip a number that you already hold, you bust.",
    },
    ...(numbers.length >= 3 ? [flip7Tip(catalogue)] : []),
    { topic: "hint", text: "Not sure? Hint shows each move’s chance to win, and the odds of a bust." },
  ];
}
