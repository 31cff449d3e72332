// A key for each kind of card, with how many of it are left in the pile.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Position } from "../engine/types";
import { type Cast, titleOf } from "../game/story";
import { Dialog, dismiss } from "../shell/dialog";
import { Button, Card } from "../shell/widgets";
import type { Entry } from "./sheet";

interface KeypadProps {
  cast: Cast;
  position: Position;
  onEnter: (...entries: Entry[]) => void;
}

/** On a turn, a card stands for the hit that drew it too. */
export function Keypad({ cast, position, onEnter }: KeypadProps): ComponentChildren {
  const { pile, discards, moves } = position;
  const [missing, setMissing] = useState<number | null>(null);
  const hit = moves.find(({ kind }) => kind === "hit")?.mark ?? "";
  const press = (card: number): void => {
    if (pile[card] > 0) onEnter(hit + cast.rules.cards[card].mark);
    else if (discards[card] > 0) setMissing(card);
  };
  const shuffleAndDraw = (card: number): void => {
    setMissing(null);
    onEnter({ shuffle: true }, hit + cast.rules.cards[card].mark);
  };
  return (
    <div class="keypad" role="group" aria-label="The card that was turned up">
      {pile.map((left, card) => (
        <button
          key={card}
          type="button"
          class={left ? "" : "gone"}
          data-card={cast.rules.cards[card].name}
          aria-disabled={left + discards[card] === 0}
          onClick={() => press(card)}
        >
          <Card card={cast.rules.cards[card]} />
          <i>{left}</i>
          <span class="spoken">left</span>
        </button>
      ))}
      {missing !== null && (
        <Dialog title={`No ${titleOf(cast, missing)} is left`} onClose={() => setMissing(null)}>
          <div class="stack">
            <p>
              They have all been seen since the last shuffle. If the discards have not been shuffled back in,
              then an earlier card was entered wrongly: undo it, or enter this round’s points under Scores.
            </p>
            <Button id="did-shuffle" look="primary" onPress={() => dismiss(() => shuffleAndDraw(missing))}>
              We did shuffle
            </Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
