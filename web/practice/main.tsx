// Practice: one hard position after another, with a score.
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import * as v from "valibot";
import { type Engine, Refusal, orRefusal } from "../engine/engine";
import { loadEngine } from "../engine/load";
import type { Advice, Move } from "../engine/types";
import { ask } from "../game/adviser";
import { costOf } from "../game/adviser_tasks";
import { type Asking, Board, Dock, TurnButtons, takeKey } from "../game/board";
import { RulesField, usualRules } from "../game/fields";
import { Guide } from "../game/guide";
import { StoredSetup } from "../game/setup";
import { type Cast, promptOf, tellAdvice, tellWorth } from "../game/story";
import { Dialog } from "../shell/dialog";
import { notify } from "../shell/notices";
import { startPage } from "../shell/page";
import { Setting, randomId } from "../shell/storage";
import { Button, Card, percent, useKeys } from "../shell/widgets";
import "./practice.css";

/** A move that gives up less than this counts as right. */
const TOLERANCE = 0.003;
const RIVALS = ["Ada", "Bo", "Cy", "Di"];
const TASK = "Find the move that wins the whole game most often. Mind the totals, as well as the odds.";

const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
const Puzzle = v.object({
  setup: StoredSetup,
  record: v.string(),
  advice: v.object({ wins: v.array(v.number()), best: Count }),
  answer: v.nullable(Count),
});
const Progress = v.object({
  asked: Count,
  right: Count,
  streak: Count,
  bestStreak: Count,
  puzzle: v.nullable(Puzzle),
});
type Puzzle = v.InferOutput<typeof Puzzle>;
type Progress = v.InferOutput<typeof Progress>;

const NO_SCORE = { asked: 0, right: 0, streak: 0, bestStreak: 0 };
const progress = new Setting<Progress>(
  { key: "practice", noun: "practice score", format: 1, schema: Progress },
  { ...NO_SCORE, puzzle: null },
);

async function findPuzzle(engine: Engine, rules: string): Promise<Puzzle> {
  const setup = engine.settle({ rules, seats: 2 + Math.floor(3 * Math.random()) });
  return { setup, ...(await ask("findPuzzle", setup, randomId())), answer: null };
}

function isRight(advice: Advice, answer: number): boolean {
  return costOf(advice, answer) < TOLERANCE;
}

function scored(old: Progress, puzzle: Puzzle, answer: number): Progress {
  const point = Number(isRight(puzzle.advice, answer));
  const streak = point && old.streak + 1;
  const bestStreak = Math.max(old.bestStreak, streak);
  return {
    asked: old.asked + 1,
    right: old.right + point,
    streak,
    bestStreak,
    puzzle: { ...puzzle, answer },
  };
}

function makesSense(engine: Engine, { setup, record, advice, answer }: Puzzle): boolean {
  const moves = orRefusal(() => engine.follow(setup, [record]).position.moves.length);
  if (moves instanceof Refusal) return false;
  return advice.wins.length === moves && Math.max(advice.best, answer ?? 0) < moves;
}

interface QuestionProps {
  engine: Engine;
  puzzle: Puzzle;
  isFirst: boolean;
  onAnswer: (answer: number) => void;
  onNext: () => void;
  children: ComponentChildren;
}

function Question({ engine, puzzle, isFirst, onAnswer, onNext, children }: QuestionProps): ComponentChildren {
  const { setup, record, advice, answer } = puzzle;
  const { latest, position } = useMemo(() => engine.follow(setup, [record]), [record]);
  const [wantsHelp, setWantsHelp] = useState(false);
  const names = latest.seats.map((_, seat) => (seat === position.actor ? "You" : RIVALS[seat]));
  const cast: Cast = { rules: engine.rulesOf(setup), target: setup.target, names, you: position.actor };
  const take = (move: Move): void => void (answer === null && onAnswer(position.moves.indexOf(move)));
  const asking: Asking = { position, advice: answer === null ? null : advice, take };
  const topic = position.need === "target" ? cast.rules.cards[position.card] : null;
  const other = [answer ?? advice.best, ...advice.wins.keys()].find((move) => move !== advice.best);
  useEffect(() => document.getElementById("next")?.focus(), [answer]);
  useKeys((key) => takeKey(asking, key));
  return (
    <>
      <div class="felt">
        <Board cast={cast} scene={latest} asking={asking} near={position.actor}>
          <Button id="help" onPress={() => setWantsHelp(true)}>
            Help
          </Button>
          {children}
        </Board>
        <Dock moment={[record, answer]} focus="#next, #hit">
          <div aria-live="polite">
            {answer === null && isFirst && !topic && <p class="tip">{TASK}</p>}
            {answer === null && topic && (
              <p class="tip">
                <Card card={topic} /> {topic.help}
              </p>
            )}
            {answer === null ? (
              <p class="caption">
                {position.need === "turn" && `A hit busts ${percent(position.bust)} of the time.`}
                <b>{promptOf(cast, position, latest.seats[position.actor].points)}</b>
              </p>
            ) : (
              <p class={`tip verdict ${isRight(advice, answer) ? "right" : "wrong"}`}>
                <b>{isRight(advice, answer) ? "Right!" : "Not quite."}</b>
                <span>
                  {tellAdvice(cast, position, advice)}{" "}
                  {other !== undefined && tellWorth(cast, position, advice, other)}
                </span>
              </p>
            )}
          </div>
          <div class="moves">
            {answer === null ? (
              position.need === "turn" && <TurnButtons asking={asking} />
            ) : (
              <Button id="next" look="move primary" onPress={onNext}>
                Next position
              </Button>
            )}
          </div>
        </Dock>
      </div>
      {wantsHelp && (
        <Dialog title="How to play" onClose={() => setWantsHelp(false)}>
          <div class="stack">
            <p>{TASK}</p>
            <Guide catalogue={engine.catalogue} cast={cast} />
          </div>
        </Dialog>
      )}
    </>
  );
}

function Practice({ engine, first }: { engine: Engine; first: Progress }): ComponentChildren {
  const [{ asked, right, streak, bestStreak, puzzle }, setProgress] = useState(first);
  const [rules, setRules] = useState(puzzle?.setup.rules ?? usualRules(engine.catalogue));
  const [isChoosing, setChoosing] = useState(false);
  const change = (changed: (old: Progress) => Progress): void => setProgress(progress.update(changed));
  // The next one is found while this one is thought about.
  const upcoming = useMemo(() => findPuzzle(engine, rules), [rules, puzzle?.record]);
  const next = (): void => void upcoming.then((found) => change((old) => ({ ...old, puzzle: found })));
  useEffect(() => {
    if (puzzle?.setup.rules !== rules) next();
  }, [rules]);
  return (
    <main class="playing">
      <h1 class="spoken">Practice</h1>
      <p id="score">
        <span>
          <b>{right}</b> of <b>{asked}</b> right
        </span>
        <span>
          <b>{streak}</b> in a row
        </span>
        <span>
          best <b>{bestStreak}</b>
        </span>
      </p>
      {puzzle ? (
        <Question
          engine={engine}
          puzzle={puzzle}
          isFirst={asked === 0}
          onAnswer={(answer) => change((old) => scored(old, puzzle, answer))}
          onNext={next}
        >
          <Button id="options" onPress={() => setChoosing(true)}>
            Options
          </Button>
        </Question>
      ) : (
        <p class="felt caption">Looking for a hard position…</p>
      )}
      {isChoosing && (
        <Dialog title="Practice" onClose={() => setChoosing(false)}>
          <div class="stack">
            <RulesField catalogue={engine.catalogue} value={rules} onChange={setRules} />
            <button type="button" onClick={() => change((old) => ({ ...old, ...NO_SCORE }))}>
              Start the score again
            </button>
          </div>
        </Dialog>
      )}
    </main>
  );
}

void startPage("practice", async () => {
  const engine = await loadEngine();
  const first = progress.get();
  if (first.puzzle && !makesSense(engine, first.puzzle)) {
    notify("The saved position is damaged, so here is another. Your score is kept.");
    first.puzzle = null;
  }
  return <Practice engine={engine} first={first} />;
});
