// A run's games: watching them, and the review of the bot's decisions.
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Engine } from "../engine/engine";
import type { BotReview, SeatedGame } from "../engine/run";
import { useAnswer } from "../game/adviser";
import { distinct } from "../game/fields";
import { Replay, beatAt } from "../game/replay";
import { type Cast, beatsOf, handOf, labelOf } from "../game/story";
import { Button, percent } from "../shell/widgets";
import { type Trial, scorer } from "./trial";

const REVIEWED_GAMES = 200;
const LISTED = 5;

export function castOf(engine: Engine, { plan }: Trial, { bots }: SeatedGame): Cast {
  const names = distinct(bots.map((bot) => plan.bots[bot].name));
  return { rules: engine.rulesOf(plan.setup), target: engine.settle(plan.setup).target, names, you: -1 };
}

interface TrialProps {
  engine: Engine;
  trial: Trial;
}

function Viewer({
  engine,
  trial,
  game,
  at,
}: TrialProps & { game: SeatedGame; at: number }): ComponentChildren {
  const scenes = useAnswer("scenes", [trial.plan.setup, game.record]);
  const beats = useMemo(() => beatsOf(scenes ?? []), [scenes]);
  const [shown, setShown] = useState<number | null>(null);
  if (!scenes) return null;
  return (
    <Replay
      cast={castOf(engine, trial, game)}
      beats={beats}
      shown={shown ?? beatAt(beats, at)}
      onShow={setShown}
    />
  );
}

export function Watch({ engine, trial }: TrialProps): ComponentChildren {
  const [shown, setShown] = useState<{ index: number; game: SeatedGame | null } | null>(null);
  const go = async (wanted: number): Promise<void> => {
    const found = await scorer.game(0, wanted);
    if (found || !shown) setShown({ index: wanted, game: found });
  };
  useEffect(() => void go(0), []);
  if (!shown) return null;
  const { index, game } = shown;
  if (!game) return <p>Your bot finished no game.</p>;
  return (
    <div class="stack">
      <div class="heading">
        <Button id="earlier" look="" isOff={index === 0} onPress={() => go(index - 1)}>
          Previous
        </Button>
        <h2 aria-live="polite">Game {game.game}</h2>
        <Button id="later" look="" onPress={() => go(index + 1)}>
          Next
        </Button>
      </div>
      <Viewer key={game} engine={engine} trial={trial} game={game} at={0} />
    </div>
  );
}

function Blunder({
  engine,
  trial,
  mistake,
}: TrialProps & { mistake: BotReview["costliest"][0] }): ComponentChildren {
  const { game, at, played, better, playedWin, betterWin } = mistake;
  const [isOpen, setOpen] = useState(false);
  const cast = castOf(engine, trial, game);
  const { position, latest } = useMemo(
    () => engine.follow(trial.plan.setup, [game.record.slice(0, at)]),
    [mistake],
  );
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        Game {game.game}, holding {handOf(cast, latest.seats[position.actor])}:{" "}
        {labelOf(cast, position, played)} ({percent(playedWin)}).{" "}
        <b class="better">
          Better: {labelOf(cast, position, better)} ({percent(betterWin)})
        </b>
      </summary>
      {isOpen && <Viewer engine={engine} trial={trial} game={game} at={at} />}
    </details>
  );
}

export function Review({ engine, trial }: TrialProps): ComponentChildren {
  const [review, setReview] = useState<BotReview | null>(null);
  useEffect(() => void scorer.review(0, REVIEWED_GAMES, LISTED).then(setReview), []);
  if (!review) return <p>The champion is going over your bot’s moves…</p>;
  if (review.games === 0) return <p>Your bot finished no game.</p>;
  return (
    <div class="stack" id="review">
      <p>
        In its first {review.games} games, your bot differed from the champion in{" "}
        {review.mistakes.toLocaleString()} of {review.decisions.toLocaleString()} decisions. By the champion’s
        estimate, that cost <b>{review.cost.toFixed(1)} wins in 100 games</b>.
      </p>
      <table hidden={review.mistakes === 0}>
        <tr>
          <th scope="col">Habit</th>
          <th scope="col">Times</th>
          <th scope="col">Wins lost in 100</th>
        </tr>
        {review.habits.slice(0, LISTED).map(({ words, mistakes, cost }) => (
          <tr key={words}>
            <th scope="row">It {words}</th>
            <td>{mistakes}</td>
            <td>{cost.toFixed(1)}</td>
          </tr>
        ))}
      </table>
      <div hidden={review.mistakes === 0}>
        <h2>Costliest moves, with the chance to win</h2>
        {review.costliest.map((mistake) => (
          <Blunder key={mistake} engine={engine} trial={trial} mistake={mistake} />
        ))}
      </div>
    </div>
  );
}
