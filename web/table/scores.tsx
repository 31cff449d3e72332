// The score sheet, with a way to enter a round's points outright.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Followed } from "../engine/types";
import { type Cast, tellWinner } from "../game/story";
import { Complaint } from "../shell/widgets";
import type { Sheet } from "./sheet";

const MOST_POINTS = 999;

interface ScoresProps {
  cast: Cast;
  sheet: Sheet;
  followed: Followed;
  onPoints: (points: number[]) => void;
}

/** Enter goes on to the next player, so that it cannot add a round that is half typed. */
function focusNextField(event: KeyboardEvent): void {
  const field = event.currentTarget as HTMLInputElement;
  const next = field.closest("label")?.nextElementSibling?.querySelector("input");
  if (event.key !== "Enter" || !next) return;
  event.preventDefault();
  next.focus();
}

function PointsForm({ cast, followed: { latest }, onPoints }: ScoresProps): ComponentChildren {
  const [complaint, setComplaint] = useState("");
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const typed = new FormData(form).getAll("points");
    if (!typed.some(Boolean)) return setComplaint("Type the points first. If nobody scored, type a 0.");
    setComplaint("");
    onPoints(typed.map(Number));
    form.reset();
  };
  const hasCards = latest.seats.some(({ cards }) => cards.length > 0);
  const highest = Math.max(...latest.seats.map(({ total }) => total));
  return (
    <form class="panel stack" onSubmit={submit}>
      <h2>Round {latest.round}</h2>
      {hasCards && <p class="faint">These points will replace the cards entered for this round.</p>}
      {latest.seats.map(({ total }, seat) => (
        <label key={seat} class="points-line">
          <bdi>{cast.names[seat]}</bdi>
          <b class={total === highest && total > 0 ? "leads" : ""}>{total}</b>
          <input
            name="points"
            type="number"
            aria-label={`${cast.names[seat]}’s points this round`}
            inputMode={cast.rules.totalsCanFall ? undefined : "numeric"}
            placeholder="+0"
            min={cast.rules.totalsCanFall ? -MOST_POINTS : 0}
            max={MOST_POINTS}
            onKeyDown={focusNextField}
          />
        </label>
      ))}
      <button id="add-round" class="primary">
        Add this round
      </button>
      <Complaint text={complaint} />
    </form>
  );
}

export function Scores(props: ScoresProps): ComponentChildren {
  const { cast, sheet, followed } = props;
  const { latest, rounds, position } = followed;
  const lines = rounds.map((points, round): [string, number[]] => [String(round + 1), points]);
  if (sheet.isJoined) lines.unshift(["Before", sheet.start.totals]);
  return (
    <div class="scores">
      {position.need === "nothing" ? (
        <h2 class="felt winner" aria-live="polite">
          {tellWinner(cast, latest)}
        </h2>
      ) : (
        <PointsForm {...props} />
      )}
      <div class="panel rounds" role="group" aria-label="Score sheet" tabindex={0}>
        <table>
          <thead>
            <tr>
              <th scope="col">Round</th>
              {cast.names.map((name) => (
                <th key={name} scope="col">
                  <bdi>{name}</bdi>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {lines.map(([title, points]) => (
              <tr key={title}>
                <th scope="row">{title}</th>
                {points.map((each, seat) => (
                  <td key={seat}>{each}</td>
                ))}
              </tr>
            ))}
          </tbody>
          <tfoot aria-live="polite">
            <tr>
              <th scope="row">Total</th>
              {latest.seats.map(({ total }, seat) => (
                <td key={seat}>{total}</td>
              ))}
            </tr>
          </tfoot>
        </table>
      </div>
    </div>
  );
}
