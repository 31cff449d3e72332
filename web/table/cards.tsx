// Following every card: the table as it has been entered, and the keys for what comes next.
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Advice, Followed, Position } from "../engine/types";
import { useAnswer } from "../game/adviser";
import { type Asking, Board, Dock } from "../game/board";
import { type Cast, beatsOf, promptOf, tell, tellAdvice, tellWorth } from "../game/story";
import { useDeferred } from "../shell/after_paint";
import { Button, percent } from "../shell/widgets";
import { Keypad } from "./keypad";
import { type Entry, type Sheet, doubtOf, historyOf } from "./sheet";

function questionOf(cast: Cast, { position, latest }: Followed): string {
  const name = cast.names[position.actor];
  if (position.need === "card") return `Which card does ${name} get?`;
  if (position.need === "turn") return `${name}: tap the card flipped, or Stay.`;
  return position.need === "target" ? promptOf(cast, position, latest.seats[position.actor].points) : "";
}

function oddsOf(cast: Cast, position: Position, advice: Advice | null): string {
  if (position.need === "card") {
    return `The chance that the next card busts ${cast.names[position.actor]} is ${percent(position.bust)}.`;
  }
  if (!advice) return "Thinking…";
  const other = position.need === "turn" ? tellWorth(cast, position, advice, 1 - advice.best) : "";
  return `${tellAdvice(cast, position, advice)} ${other}`;
}

interface CardsProps {
  cast: Cast;
  sheet: Sheet;
  followed: Followed;
  onEnter: (...entries: Entry[]) => void;
}

export function Cards({ cast, sheet, followed, onEnter }: CardsProps): ComponentChildren {
  const { position, scenes, latest } = followed;
  const [advisedAt, setAdvisedAt] = useState<Followed | null>(null);
  const wantsOdds = advisedAt === followed;
  const isOver = position.need === "nothing";
  const advice = useAnswer(
    "advise",
    wantsOdds && position.moves.length > 0 ? [sheet.setup, historyOf(sheet)] : null,
  );
  const asking: Asking = { position, advice, take: (move) => onEnter(move.mark) };
  const stay = position.moves.find(({ kind }) => kind === "stay");
  // A round's cards stay in sight until the next round's first.
  const wasTapped = typeof sheet.entries.at(-1) === "string";
  const scene = (wasTapped && !isOver && scenes.find(({ kind }) => kind === "round_end")) || latest;
  const happened = beatsOf(sheet.entries.length ? scenes : [latest]).map((beat) => tell(cast, beat));
  const doubt = doubtOf(sheet);
  // One entry can change every seat, so the caption and the keys answer first.
  const board = useDeferred(
    useMemo(
      () => (
        <Board cast={cast} scene={scene} asking={asking} actor={isOver ? latest.seat : position.actor}>
          <Button id="shuffled" isOff={isOver} onPress={() => onEnter({ shuffle: true })}>
            We shuffled
          </Button>
        </Board>
      ),
      [sheet, advice],
    ),
  );
  return (
    <div class="felt real">
      {board}
      {doubt && (
        <p id="doubt">
          {doubt}, so this page cannot know which cards are gone. Until you shuffle, its odds count them as
          still in the pile.
        </p>
      )}
      <Dock moment={[board]} focus=".keypad button">
        <p class="caption" aria-live="polite">
          <span>
            {wantsOdds ? oddsOf(cast, position, advice) : happened.join(" ")}
            {wantsOdds && doubt && " The pile is only partly known."}
          </span>{" "}
          <b>{questionOf(cast, followed)}</b>
        </p>
        <div class={isOver || position.need === "target" ? "folded" : ""}>
          <Keypad cast={cast} position={position} onEnter={onEnter} />
        </div>
        <div class="moves" hidden={isOver}>
          <Button id="stay" look="move second" isOff={!stay} onPress={() => stay && onEnter(stay.mark)}>
            Stay
          </Button>
          <Button id="hint" onPress={() => setAdvisedAt(followed)}>
            Odds and best move
          </Button>
        </div>
      </Dock>
    </div>
  );
}
