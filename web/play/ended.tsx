// After a game: who won, its review, its replay and its link.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Engine } from "../engine/engine";
import type { Decision, GameReview, Scene } from "../engine/types";
import { useAnswer } from "../game/adviser";
import { costOf } from "../game/adviser_tasks";
import { colourOf } from "../game/board";
import { Replay, beatAt } from "../game/replay";
import { type Cast, beatsOf, does, handOf, labelOf, tellWinner, whose } from "../game/story";
import { Dialog } from "../shell/dialog";
import { Button, Fan, counted, percent } from "../shell/widgets";
import { Curve } from "./curve";
import { type Game, castOf, linkTo } from "./saved";

/** Smaller differences are within the model's own error. */
const LEAST_COST = 0.002;
const MOST_MISTAKES = 5;

function Result({
  cast,
  scene,
  children,
}: {
  cast: Cast;
  scene: Scene;
  children: ComponentChildren;
}): ComponentChildren {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus(), []);
  const ranked = scene.seats.map(({ total }, seat) => ({ total, seat })).sort((a, b) => b.total - a.total);
  const most = Math.max(cast.target, ranked[0].total);
  return (
    <section class="felt result">
      <Fan cards={cast.rules.cards.slice(1, 8)} />
      <h1 ref={heading} tabindex={-1}>
        {tellWinner(cast, scene)}
      </h1>
      <ol>
        {ranked.map(({ total, seat }) => (
          <li key={seat} style={{ "--colour": colourOf(seat), "--share": Math.max(0, total) / most }}>
            <bdi>{cast.names[seat]}</bdi> <i /> <b>{total}</b>
          </li>
        ))}
      </ol>
      <div class="row">{children}</div>
    </section>
  );
}

function Share({ game, onClose }: { game: Game; onClose: () => void }): ComponentChildren {
  const field = useRef<HTMLInputElement>(null);
  const [said, setSaid] = useState("");
  const url = linkTo(game);
  const copy = async (): Promise<void> => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(url);
      setSaid("Copied.");
    } catch {
      setSaid("The link is selected: copy it from there.");
    }
  };
  return (
    <Dialog title="Send this game" onClose={onClose}>
      <div class="stack">
        <p>
          The link holds the whole game, with the players’ names. Whoever opens it sees the replay and the
          review.
        </p>
        <input ref={field} id="link" aria-label="Link" readOnly value={url} />
        <div class="row">
          <button type="button" class="primary" onClick={copy}>
            Copy the link
          </button>
          {"share" in navigator && (
            <button type="button" onClick={() => navigator.share({ url }).catch(() => {})}>
              Share…
            </button>
          )}
          <span role="status">{said}</span>
        </div>
      </div>
    </Dialog>
  );
}

function Luck({ cast, review, seat }: { cast: Cast; review: GameReview; seat: number }): ComponentChildren {
  const decisions = review.decisions.filter((decision) => decision.seat === seat);
  const costs = decisions.map((decision) => costOf(decision, decision.played));
  const cost = costs.reduce((sum, each) => sum + each, 0);
  const luck = Math.round(100 * review.luck[seat]);
  return (
    <p class="luck">
      {does(cast, seat, "began", "began")} with a chance to win of {percent(review.curve[0].chances[seat])}.
      The cards{" "}
      <b>
        {luck < 0 ? "took away" : "added"} {Math.abs(luck)}
      </b>{" "}
      percentage points, and {whose(cast, seat)} choices <b>cost {Math.round(100 * cost)}</b>. The rest was
      the other players’ doing. {costs.filter((each) => each < LEAST_COST).length} of{" "}
      {counted(costs.length, "move")} were the champion’s, or as good.
    </p>
  );
}

interface MistakeProps {
  engine: Engine;
  game: Game;
  cast: Cast;
  mistake: Decision;
  onShow: () => void;
}

function Mistake({ engine, game, cast, mistake, onShow }: MistakeProps): ComponentChildren {
  const { seat, round, played, best, wins, at } = mistake;
  const { position, latest } = useMemo(
    () => engine.follow(game.setup, [game.record.slice(0, at)]),
    [game, at],
  );
  const choice = (move: number): string =>
    `${labelOf(cast, position, position.moves[move])} (${percent(wins[move], 1)})`;
  return (
    <li>
      <p>
        <small>
          Round {round}, <bdi>{cast.names[seat]}</bdi>
          {` holding ${handOf(cast, latest.seats[seat])}`}
          {position.need === "turn" && `; ${percent(position.bust)} to bust`}
        </small>
        <span class="worse">Played: {choice(played)}</span>
        <b class="better">Better: {choice(best)}</b>
      </p>
      <button type="button" onClick={onShow}>
        Show
      </button>
    </li>
  );
}

interface ReviewProps {
  engine: Engine;
  game: Game;
  cast: Cast;
}

function Review({ engine, game, cast }: ReviewProps): ComponentChildren {
  const people = game.players.map(({ bot }) => bot === null);
  const scenes = useAnswer("scenes", [game.setup, game.record]);
  const review = useAnswer("review", [game.setup, game.record, people]);
  const beats = useMemo(() => beatsOf(scenes ?? []), [scenes]);
  const [chosen, setChosen] = useState<number | null>(null);
  if (!scenes || !review) return <p class="panel">The champion is going over the game…</p>;
  const shown = chosen ?? beats.length - 1;
  const { at } = beats[shown].scene;
  const cost = (decision: Decision): number => costOf(decision, decision.played);
  const mistakes = review.decisions
    .filter((each) => cost(each) >= LEAST_COST)
    .sort((a, b) => cost(b) - cost(a))
    .slice(0, MOST_MISTAKES);
  const show = (mistake: Decision): void => {
    setChosen(beatAt(beats, mistake.at));
    document.getElementById("replay")?.focus();
  };
  return (
    <>
      <section class="panel stack" id="chances">
        <h2>Chances to win, by round</h2>
        <Curve
          cast={cast}
          curve={review.curve}
          people={people}
          mistakes={mistakes}
          at={at}
          onPick={(place) => setChosen(beatAt(beats, place))}
        />
        {people.map(
          (isPerson, seat) => isPerson && <Luck key={seat} cast={cast} review={review} seat={seat} />,
        )}
      </section>
      <section class="panel stack" id="mistakes" hidden={!people.includes(true)}>
        <h2>Costliest moves</h2>
        <p class="faint">
          {mistakes.length
            ? "Each with its chance to win, as the champion sees it."
            : "None. The champion would have played the same."}
        </p>
        <ol>
          {mistakes.map((mistake) => (
            <Mistake
              key={mistake.at}
              engine={engine}
              game={game}
              cast={cast}
              mistake={mistake}
              onShow={() => show(mistake)}
            />
          ))}
        </ol>
      </section>
      <Replay
        cast={cast}
        beats={beats}
        shown={shown}
        onShow={setChosen}
        chances={review.curve.findLast((point) => point.at <= at)?.chances}
      />
    </>
  );
}

interface EndedProps {
  engine: Engine;
  game: Game;
  isOwn: boolean;
  /** The buttons that start another game. */
  children: ComponentChildren;
}

export function Ended({ engine, game, isOwn, children }: EndedProps): ComponentChildren {
  const cast = useMemo(() => castOf(engine, game, isOwn), [game]);
  const { latest } = useMemo(() => engine.follow(game.setup, [game.record]), [game]);
  const [isSharing, setSharing] = useState(false);
  return (
    <main class="ended" data-state="over">
      <Result cast={cast} scene={latest}>
        {children}
        <Button id="share" look="second" onPress={() => setSharing(true)}>
          Send as a link
        </Button>
      </Result>
      <Review engine={engine} game={game} cast={cast} />
      {isSharing && <Share game={game} onClose={() => setSharing(false)} />}
    </main>
  );
}
