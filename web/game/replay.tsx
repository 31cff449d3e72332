// A finished game, to step through or watch.
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useDeferred } from "../shell/after_paint";
import { percent } from "../shell/widgets";
import { Board } from "./board";
import { type Beat, type Cast, tell } from "./story";

const BEAT_MS = 800;

/** The last beat before the record's step at `at`. */
export function beatAt(beats: Beat[], at: number): number {
  return beats.findLastIndex(({ scene }) => scene.at <= at);
}

interface ReplayProps {
  cast: Cast;
  /** From beatsOf(engine.follow(setup, [record], 0).scenes). */
  beats: Beat[];
  shown: number;
  onShow: (beat: number) => void;
  /** Each seat's chance to win at that moment. */
  chances?: number[];
}

export function Replay({ cast, beats, shown, onShow, chances }: ReplayProps): ComponentChildren {
  const [wantsToRun, setRunning] = useState(false);
  const last = beats.length - 1;
  const isRunning = wantsToRun && shown < last;
  useEffect(() => {
    if (!isRunning) return setRunning(false);
    const timer = setTimeout(onShow, BEAT_MS, shown + 1);
    return () => clearTimeout(timer);
  }, [isRunning, shown]);
  const go = (beat: number): void => {
    setRunning(false);
    onShow(Math.max(0, Math.min(beat, last)));
  };
  const toggle = (): void => {
    if (shown === last) onShow(0);
    setRunning(!isRunning);
  };
  const caption = tell(cast, beats[shown]);
  // A jump can change every card, so the slider and the caption move first.
  const board = useDeferred(
    useMemo(() => {
      const notes = chances?.map((chance) => `${percent(chance)} to win`);
      return <Board cast={cast} scene={beats[shown].scene} notes={notes} />;
    }, [beats, shown, chances]),
  );
  return (
    <section class="felt replay" id="replay" aria-label="Replay" tabindex={-1}>
      <div class="row">
        <button type="button" class="second" onClick={toggle}>
          {isRunning ? "Pause" : "Watch"}
        </button>
        <button
          type="button"
          class="quiet"
          data-repeats
          aria-label="One step back"
          onClick={() => go(shown - 1)}
        >
          ‹
        </button>
        <input
          type="range"
          aria-label="Moment of the game"
          max={last}
          value={shown}
          onInput={(event) => go(event.currentTarget.valueAsNumber)}
        />
        <button
          type="button"
          class="quiet"
          data-repeats
          aria-label="One step on"
          onClick={() => go(shown + 1)}
        >
          ›
        </button>
      </div>
      <p class="caption" aria-live="polite">
        {caption}
      </p>
      {board}
    </section>
  );
}
