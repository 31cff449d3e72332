// What a run or a comparison has shown.
import type { ComponentChildren } from "preact";
import type { Engine } from "../engine/engine";
import type { Standings, Verdict } from "../engine/run";
import { signed } from "../felt/felt.js";
import { Board } from "../game/board";
import { deckText } from "../game/setup";
import { Button, counted, percent } from "../shell/widgets";
import { castOf } from "./games";
import { goalText } from "./guides";
import { type Lesson, leadOf } from "./starters";
import type { Fault, Trial } from "./trial";

export function ratingText({ elo, margin }: { elo: number; margin: number }): string {
  return `${Math.round(elo)} ${Number.isFinite(margin) ? `± ${Math.round(margin)}` : "(no margin yet)"}`;
}

function StandingsTable({ standings: { rows, isLeadSure } }: { standings: Standings }): ComponentChildren {
  return (
    <>
      <table id="standings">
        <thead>
          <tr>
            {["Bot", "Elo", "Wins", "Busts"].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.bot} class={row.bot === 0 ? "own" : ""}>
              <th scope="row">
                <bdi>{row.name}</bdi>
              </th>
              {row.games === 0 ? (
                <td colSpan={3}>no games</td>
              ) : (
                [ratingText(row), percent(row.winShare, 1), percent(row.bustShare)].map((cell) => (
                  <td>{cell}</td>
                ))
              )}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="faint">
        <bdi>{rows[0].name}</bdi> {isLeadSure ? "is really ahead." : "leads, but that could be chance."} Elo
        rates strength, with the luck of the cards subtracted, and ± is its 95% margin. Wins are a share of
        games, and busts of rounds.
      </p>
    </>
  );
}

function VerdictText({ verdict, isFinal }: { verdict: Verdict; isFinal: boolean }): ComponentChildren {
  const { elo, low, high, pairs, pairsDiffering, sentence } = verdict;
  const show = (gain: number): string => (Number.isFinite(gain) ? signed(Math.round(gain)) : "unknown");
  const [hasLow, hasHigh] = [low, high].map(Number.isFinite);
  const halfOpen = hasLow ? `${show(low)} or more` : hasHigh ? `${show(high)} or less` : "unknown";
  const interval = hasLow && hasHigh ? `${show(low)} to ${show(high)}` : halfOpen;
  const tone = { pass: "good", fail: "bad" }[verdict.verdict as string] ?? "";
  return (
    <>
      {isFinal && (
        <p id="verdict" class={`banner ${tone}`}>
          {sentence}
        </p>
      )}
      {pairs > 0 && (
        <p>
          The change is worth <b>{show(elo)} Elo</b> (95% interval {interval}). The versions played
          differently on {pairsDiffering.toLocaleString()} of {pairs.toLocaleString()} deals.
        </p>
      )}
    </>
  );
}

interface FaultProps {
  engine: Engine;
  trial: Trial;
  fault: Fault;
  onPoint: () => void;
}

function FaultReport({ engine, trial, fault, onPoint }: FaultProps): ComponentChildren {
  const { headline, detail, file, line, question, open, guest } = fault;
  const followed = open && question && engine.follow(trial.plan.setup, [open.record]);
  return (
    <div class="stack" id="fault">
      <p class="banner bad">
        <b>{guest === 0 ? "Your bot" : `The earlier version, ${trial.guests[guest].name},`} was stopped.</b>{" "}
        {headline}
      </p>
      {file && line && guest === 0 && (
        <Button id="point" look="" onPress={onPoint}>
          Go to {file}, line {line}
        </Button>
      )}
      {detail && <pre tabindex={0}>{detail}</pre>}
      {question && <h2>The question that it had{open && `, in game ${open.game}`}</h2>}
      {followed && (
        <div class="felt replay">
          <Board cast={castOf(engine, trial, open)} scene={followed.latest} actor={followed.position.actor} />
        </div>
      )}
      {question && (
        <pre id="question" tabindex={0}>
          {question}
        </pre>
      )}
    </div>
  );
}

function quoted(word: string): string {
  return /^[\w.,=+/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function commandLine({ plan: { setup, bots, seed, games, compare } }: Trial): string {
  const rivals = bots.flatMap(({ command }) => command ?? []);
  const deck = deckText(setup.deck ?? "");
  const start = compare
    ? ["compare", "NEW", "OLD", ...rivals.flatMap((rival) => ["--field", rival])]
    : ["run", "BOT", ...rivals, "--subtract-luck", "--games", games];
  const options = ["--rules", setup.rules, "--seats", setup.seats, "--target", setup.target, "--seed", seed];
  return ["flip7", ...start, ...options, ...(deck ? ["--deck", deck] : [])]
    .map((word) => quoted(String(word)))
    .join(" ");
}

function statusOf({ state, played, planned, plan }: Trial): string {
  const count = counted(played, "game");
  if (state === "loading") return "Starting your bot. Python takes a few seconds, and longer the first time.";
  if (state === "playing") {
    return plan.compare
      ? `Playing until it is sure: ${count} so far.`
      : `Playing: ${played.toLocaleString()} of ${planned.toLocaleString()} games.`;
  }
  if (state === "done") return `${count} were played.`;
  return played ? `Stopped after ${count}.` : "Stopped before any game was finished.";
}

interface ResultsProps {
  engine: Engine;
  trial: Trial;
  lesson?: Lesson;
  onPoint: () => void;
  onShow: (tab: "Games" | "Review") => void;
}

export function Results({ engine, trial, lesson, onPoint, onShow }: ResultsProps): ComponentChildren {
  const { state, standings, verdict, fault } = trial;
  const lead = lesson && standings && state === "done" ? leadOf(standings) : null;
  const isMet = lesson && lead !== null && lead >= lesson.goal_elo;
  return (
    <div class="stack" id="results" data-state={state}>
      <p>{statusOf(trial)}</p>
      {trial.isRunning && (
        <progress
          aria-label="Games played"
          key={state}
          max={trial.planned || 1}
          {...(state === "playing" && !verdict && { value: trial.played })}
        />
      )}
      {fault && <FaultReport engine={engine} trial={trial} fault={fault} onPoint={onPoint} />}
      {lesson && lead !== null && (
        <p id="goal" class={`banner ${isMet ? "good" : ""}`}>
          <b>{isMet ? "Goal met!" : "Not yet."}</b> You have {signed(Math.floor(lead))}, and the goal is{" "}
          {goalText(lesson)}.
        </p>
      )}
      {verdict && !fault && <VerdictText verdict={verdict} isFinal={!trial.isRunning} />}
      {standings && <StandingsTable standings={standings} />}
      {trial.hasGames && (
        <div class="row">
          <Button id="watch" look="" onPress={() => onShow("Games")}>
            Watch its games
          </Button>
          <Button id="see-mistakes" look="" onPress={() => onShow("Review")}>
            See its mistakes
          </Button>
        </div>
      )}
      {!trial.isRunning && (
        <details>
          <summary>The same games at a command line</summary>
          <pre id="command" tabindex={0}>
            {commandLine(trial)}
          </pre>
        </details>
      )}
    </div>
  );
}
