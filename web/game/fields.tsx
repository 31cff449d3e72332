// Fields of the forms that set up a game.
import type { ComponentChildren } from "preact";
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

export function timeText(milliseconds: number): string {
  return new Date(milliseconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

interface EarlierProps {
  title?: string;
  games: { id: string; saved: number; summary: string }[];
}

/** Links to the other pieces of work that this browser has kept. */
export function Earlier({ title = "Earlier games", games }: EarlierProps): ComponentChildren {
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
