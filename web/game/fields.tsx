// Fields of the forms that set up a game.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Catalogue } from "../engine/types";

export const LONGEST_NAME = 24;

/** The first edition's rules, as they are in its box. */
export function usualRules(catalogue: Catalogue): string {
  return catalogue.ruleSets.filter(({ isBox }) => isBox)[0].name;
}

interface FieldProps<T> {
  catalogue: Catalogue;
  value: T;
  onChange: (value: T) => void;
}

export function RulesField({ catalogue, value, onChange }: FieldProps<string>): ComponentChildren {
  const boxFirst = [...catalogue.ruleSets].sort((a, b) => Number(b.isBox) - Number(a.isBox));
  return (
    <label>
      Game
      <select name="rules" value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {boxFirst.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}

export function TargetField({ catalogue, value, onChange }: FieldProps<number>): ComponentChildren {
  return (
    <label>
      Points to win
      <input
        name="target"
        type="number"
        required
        min={1}
        max={catalogue.mostTarget}
        defaultValue={value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}

/** A second Ana becomes "Ana (2)". */
export function distinct(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((name) => {
    let free = name;
    for (let copy = 2; taken.has(free); copy++) free = `${name} (${copy})`;
    taken.add(free);
    return free;
  });
}

const TIME_FORMAT = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });

export function timeText(milliseconds: number): string {
  return TIME_FORMAT.format(milliseconds);
}

export interface Kept {
  id: string;
  saved: number;
  summary: string;
}

interface EarlierProps {
  title?: string;
  list: () => Kept[];
}

/** Links to the other pieces of work that this browser has kept. */
export function Earlier({ title = "Earlier games", list }: EarlierProps): ComponentChildren {
  const [games] = useState(() => list().filter(({ id }) => location.hash !== `#${id}`));
  if (games.length === 0) return null;
  return (
    <details class="earlier">
      <summary>{title}</summary>
      <ul>
        {games.map(({ id, saved, summary }) => (
          <li key={id}>
            <a href={`#${id}`}>{summary}</a> <small>{timeText(saved)}</small>
          </li>
        ))}
      </ul>
    </details>
  );
}
