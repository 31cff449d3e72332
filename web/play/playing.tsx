// The screen of a game in play.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useAnswer } from "../game/adviser";
import { type Asking, Board, Dock, TurnButtons, takeKey } from "../game/board";
import { handOf, promptOf, tell, tellAdvice } from "../game/story";
import { Button, Card, useKeys } from "../shell/widgets";
import type { Match } from "./match";

/** The last few things that were said, for a screen reader, which may be slower than the game. */
function Spoken({ text }: { text: string }): ComponentChildren {
  const [lines, setLines] = useState<[number, string][]>([]);
  useLayoutEffect(() => setLines((old) => [...old.slice(-19), [(old.at(-1)?.[0] ?? 0) + 1, text]]), [text]);
  return (
    <div class="spoken" role="log" aria-label="What has happened">
      {lines.map(([key, line]) => (
        <p key={key}>{line}</p>
      ))}
    </div>
  );
}

function PauseButtons({ match }: { match: Match }): ComponentChildren {
  const isLast = match.position.need === "nothing";
  const onwards = match.beat.scene.kind !== "round_end" ? "Got it" : isLast ? "See who won" : "Next round";
  return (
    <div class="moves" key="paused">
      <Button id="go-on" look="move primary" onPress={() => match.goOn()}>
        {onwards}
      </Button>
      {match.tip && (
        <button type="button" class="quiet" onClick={() => match.stopTips()}>
          No more tips
        </button>
      )}
    </div>
  );
}

function SkipButton({ match }: { match: Match }): ComponentChildren {
  return (
    <div class="moves">
      <Button id="skip" look="move quiet" onPress={() => match.skip()}>
        Skip to the end of the round
      </Button>
    </div>
  );
}

function HintButton({ isReady, onPress }: { isReady: boolean; onPress: () => void }): ComponentChildren {
  return (
    <button
      type="button"
      id="hint"
      class="quiet"
      aria-disabled={!isReady}
      aria-keyshortcuts="?"
      onClick={onPress}
    >
      Hint
    </button>
  );
}

export function Playing({
  match,
  children,
}: {
  match: Match;
  children: ComponentChildren;
}): ComponentChildren {
  const { cast, beat, position, state, tip } = match;
  const { setup, record, players } = match.saved.value;
  const [hintedAt, setHintedAt] = useState<string | null>(null);
  const wantsHint = state === "asking" && hintedAt === record;
  const advice = useAnswer("advise", wantsHint ? [setup, [record]] : null);
  const asking: Asking | null =
    state === "asking" ? { position, advice, take: (move) => match.answer(move) } : null;
  const hint = (): void => void (asking && setHintedAt(record));
  useKeys((key) => (key === "?" ? hint() : takeKey(asking, key)));

  const people = players.flatMap(({ bot }, seat) => (bot === null ? [seat] : []));
  const seat = beat.scene.seats[position.actor];
  const prompt = asking ? promptOf(cast, position, seat.points) : "";
  const told = advice ? tellAdvice(cast, position, advice) : wantsHint ? "Thinking…" : tell(cast, beat);
  return (
    <main class="playing" data-state={state}>
      <h1 class="spoken">{cast.rules.title}</h1>
      <div class="felt">
        <Board
          cast={cast}
          scene={beat.scene}
          asking={asking}
          notes={players.map(({ bot }) => (bot ? "bot" : ""))}
          near={people.length === 1 ? people[0] : undefined}
        >
          {children}
        </Board>
        <Dock moment={[beat, state, position, tip, advice]} focus="#go-on, #skip, #hit">
          {tip && (
            <p class="tip">
              {tip.card && <Card card={tip.card} />}
              {tip.text}
            </p>
          )}
          <p class="caption">
            <span>{told}</span> <b>{prompt}</b>
          </p>
          {state === "paused" ? (
            <PauseButtons match={match} />
          ) : match.isLeftToBots ? (
            <SkipButton match={match} />
          ) : (
            <div class="moves" key="moves">
              <TurnButtons asking={asking} />
              <HintButton isReady={asking !== null} onPress={hint} />
            </div>
          )}
        </Dock>
      </div>
      <Spoken
        text={[told, tip?.text, asking && !wantsHint && `Holding ${handOf(cast, seat)}. ${prompt}`]
          .filter(Boolean)
          .join(" ")}
      />
    </main>
  );
}
