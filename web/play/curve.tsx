// Each seat's chance to win, through a game.
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Decision, GameReview } from "../engine/types";
import { colourOf } from "../game/board";
import type { Cast } from "../game/story";
import { percent } from "../shell/widgets";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [340, 150, 32, 8, 18];
const MOST_ROUND_LABELS = 12;

interface CurveProps {
  cast: Cast;
  curve: GameReview["curve"];
  /** The seats to draw boldly. */
  people: boolean[];
  mistakes: Decision[];
  /** A place in the record. */
  at: number;
  onPick: (at: number) => void;
}

function inWords(cast: Cast, curve: GameReview["curve"], people: boolean[]): string {
  const ranges = cast.names.flatMap((name, seat) => {
    if (!people[seat]) return [];
    const chances = curve.slice(0, -1).map((point) => point.chances[seat]);
    const [least, most] = [Math.min(...chances), Math.max(...chances)];
    return `${name}: between ${percent(least)} and ${percent(most)}.`;
  });
  return `Chances to win, by round. ${ranges.join(" ")}`;
}

export function Curve({ cast, curve, people, mistakes, at, onPick }: CurveProps): ComponentChildren {
  const end = curve[curve.length - 1];
  const x = (place: number): number => LEFT + ((WIDTH - LEFT - 4) * place) / end.at;
  const y = (chance: number): number => TOP + (HEIGHT - TOP - BOTTOM) * (1 - chance);
  const every = Math.ceil(end.round / MOST_ROUND_LABELS);
  const starts = curve.filter(
    ({ round }, index) => round !== curve[index - 1]?.round && (round - 1) % every === 0,
  );
  const boldLast = cast.names.map((_, seat) => seat).sort((a, b) => Number(people[a]) - Number(people[b]));
  const lineOf = (seat: number): ComponentChildren => {
    const points = curve.map(
      ({ at: place, chances }) => `${x(place).toFixed(1)},${y(chances[seat]).toFixed(1)}`,
    );
    return (
      <polyline
        key={seat}
        class={people[seat] ? "bold" : ""}
        stroke={colourOf(seat)}
        points={points.join(" ")}
      />
    );
  };
  const lines = useMemo(() => boldLast.map(lineOf), [curve]);
  const pick = (event: MouseEvent): void => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const across = ((event.clientX - box.left) / box.width) * WIDTH;
    onPick(Math.max(0, ((across - LEFT) / (WIDTH - LEFT - 4)) * end.at));
  };
  return (
    <div class="curve">
      <svg
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={inWords(cast, curve, people)}
        onClick={pick}
      >
        {[0, 0.5, 1].map((chance) => (
          <g key={chance}>
            <path class="grid" d={`M${LEFT} ${y(chance)}H${WIDTH}`} />
            <text x={LEFT - 4} y={y(chance) + 3} text-anchor="end">
              {percent(chance)}
            </text>
          </g>
        ))}
        {starts.map((start) => (
          <text key={start.at} x={x(start.at)} y={HEIGHT - 4}>
            {start.round}
          </text>
        ))}
        {lines}
        {mistakes.map((mistake) => {
          const point = curve.findLast((each) => each.at <= mistake.at) ?? end;
          return <circle key={mistake.at} cx={x(mistake.at)} cy={y(point.chances[mistake.seat])} r="3.5" />;
        })}
        <path class="now" d={`M${x(at)} ${TOP}V${y(0)}`} />
      </svg>
      <ul class="row">
        {cast.names.map((name, seat) => (
          <li key={name} style={{ "--colour": colourOf(seat) }}>
            <bdi>{name}</bdi>
          </li>
        ))}
      </ul>
    </div>
  );
}
