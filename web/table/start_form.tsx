// Who is at the table, and what they are playing.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Engine } from "../engine/engine";
import {
  Earlier,
  type Kept,
  LONGEST_NAME,
  RulesField,
  TargetField,
  distinct,
  usualRules,
} from "../game/fields";
import { type Sheet, sheets } from "./sheet";

interface Person {
  name: string;
  total: string;
}

interface PeopleProps {
  engine: Engine;
  people: Person[];
  /** The lowest total that can be given, or null if none is asked for. */
  leastTotal: number | null;
  onChange: (people: Person[]) => void;
}

function People({ engine, people, leastTotal, onChange }: PeopleProps): ComponentChildren {
  const change = (seat: number, changes: Partial<Person>): void =>
    onChange(people.with(seat, { ...people[seat], ...changes }));
  return (
    <fieldset class="line-up">
      <legend>Players, in order of play</legend>
      {people.map(({ name, total }, seat) => (
        <div key={seat}>
          <input
            name="name"
            aria-label={`Name of player ${seat + 1}`}
            placeholder={`Player ${seat + 1}`}
            maxLength={LONGEST_NAME}
            autocomplete="off"
            value={name}
            onInput={(event) => change(seat, { name: event.currentTarget.value })}
          />
          {leastTotal !== null && (
            <input
              name="total"
              type="number"
              aria-label={`Total of player ${seat + 1}`}
              placeholder="Total"
              min={leastTotal}
              max={engine.catalogue.mostTarget}
              value={total}
              onInput={(event) => change(seat, { total: event.currentTarget.value })}
            />
          )}
          <button
            type="button"
            class="quiet"
            aria-label={`Remove player ${seat + 1}`}
            disabled={people.length <= 2}
            onClick={() => onChange(people.filter((_, other) => other !== seat))}
          >
            ×
          </button>
        </div>
      ))}
      <div>
        <button
          type="button"
          id="add"
          disabled={people.length >= engine.catalogue.mostSeats}
          onClick={() => onChange([...people, { name: "", total: "" }])}
        >
          Add a player
        </button>
      </div>
    </fieldset>
  );
}

function earlierGames(): Kept[] {
  const begun = sheets.list().filter(({ value }) => value.entries.length > 0);
  return begun.map(({ id, saved, value }) => ({ id, saved, summary: value.names.join(", ") }));
}

export function StartForm({
  engine,
  last,
  onStart,
}: {
  engine: Engine;
  last?: Sheet;
  onStart: (sheet: Sheet) => void;
}): ComponentChildren {
  const { catalogue } = engine;
  const [rules, setRules] = useState(last?.setup.rules ?? usualRules(catalogue));
  const [target, setTarget] = useState(last?.setup.target ?? catalogue.usualTarget);
  const [people, setPeople] = useState((last?.names ?? ["", "", ""]).map((name) => ({ name, total: "" })));
  const [chosenDealer, setDealer] = useState(catalogue.mostSeats);
  const [isJoined, setJoined] = useState(false);
  const names = distinct(people.map(({ name }, seat) => name.trim() || `Player ${seat + 1}`));
  const dealer = Math.min(chosenDealer, people.length - 1);
  const start = (event: SubmitEvent): void => {
    event.preventDefault();
    const totals = people.map(({ total }) => (isJoined ? Number(total) : 0));
    const setup = engine.settle({ rules, target, seats: names.length });
    const showsCards = event.submitter?.id !== "start-scores";
    onStart({ setup, names, start: { totals, dealer }, isJoined, entries: [], undone: [], showsCards });
  };
  const leastTotal = engine.rulesOf({ rules }).totalsCanFall ? -catalogue.mostTarget : 0;
  return (
    <form class="stack start" onSubmit={start}>
      <div class="pair">
        <RulesField catalogue={catalogue} value={rules} onChange={setRules} />
        <TargetField catalogue={catalogue} value={target} onChange={setTarget} />
      </div>
      <People
        engine={engine}
        people={people}
        leastTotal={isJoined ? leastTotal : null}
        onChange={setPeople}
      />
      <label class="check">
        <input type="checkbox" name="joined" checked={isJoined} onChange={() => setJoined(!isJoined)} />
        We have already played some rounds
      </label>
      <label>
        {isJoined ? "Who deals the next round?" : "Who deals first?"}
        <select
          name="dealer"
          value={dealer}
          onChange={(event) => setDealer(Number(event.currentTarget.value))}
        >
          {names.map((name, seat) => (
            <option key={seat} value={seat}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <div class="row">
        <button id="start-cards" class="primary">
          Follow every card
        </button>
        <button id="start-scores">Just keep the scores</button>
      </div>
      <Earlier list={earlierGames} />
    </form>
  );
}
