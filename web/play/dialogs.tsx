// Choosing a new game, and the rules with the settings that apply at once.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Engine, Refusal, orRefusal } from "../engine/engine";
import { Earlier, type Kept, LONGEST_NAME, RulesField, TargetField } from "../game/fields";
import { Guide } from "../game/guide";
import { deckText } from "../game/setup";
import type { Cast } from "../game/story";
import { Dialog, dismiss } from "../shell/dialog";
import { Complaint } from "../shell/widgets";
import { usualRival } from "./line_up";
import { type LineUp, type Player, type Preferences, botTitle, games, preferences } from "./saved";

const STRENGTHS = ["hopeless", "easy", "good", "strong", "hardest"];

interface SeatProps {
  bots: string[];
  seat: number;
  player: Player;
  onChange: (player: Player) => void;
  onRemove?: () => void;
}

function SeatField({ bots, seat, player, onChange, onRemove }: SeatProps): ComponentChildren {
  const choices = player.bot && !bots.includes(player.bot) ? [...bots, player.bot] : bots;
  return (
    <div>
      <select
        aria-label={`Seat ${seat + 1}`}
        value={player.bot ?? ""}
        onChange={(event) => onChange({ bot: event.currentTarget.value || null, name: "" })}
      >
        <option value="">Person</option>
        {choices.map((bot, rank) => (
          <option key={bot} value={bot}>
            {botTitle(bot)} {STRENGTHS[rank] && `(${STRENGTHS[rank]})`}
          </option>
        ))}
      </select>
      {player.bot === null && (
        <input
          aria-label={`Name in seat ${seat + 1}`}
          placeholder="Name"
          maxLength={LONGEST_NAME}
          value={player.name}
          onInput={(event) => onChange({ bot: null, name: event.currentTarget.value })}
        />
      )}
      <button
        type="button"
        class="quiet"
        aria-label={`Remove seat ${seat + 1}`}
        disabled={!onRemove}
        onClick={onRemove}
      >
        ×
      </button>
    </div>
  );
}

function earlierGames(engine: Engine): Kept[] {
  const begun = games.list().filter(({ value }) => value.record);
  return begun.map(({ id, saved, value: { setup, players } }) => {
    const title = engine.catalogue.ruleSets.find(({ name }) => name === setup.rules)?.title ?? setup.rules;
    return { id, saved, summary: `${title}, ${players.length} seats` };
  });
}

interface NewGameProps {
  engine: Engine;
  last: LineUp;
  onStart: (lineUp: LineUp) => void;
  onClose: () => void;
}

export function NewGame({ engine, last, onStart, onClose }: NewGameProps): ComponentChildren {
  const { catalogue } = engine;
  const [setup, setSetup] = useState({ ...last.setup, deck: deckText(last.setup.deck) });
  const [players, setPlayers] = useState(last.players);
  const [refusal, setRefusal] = useState("");
  const [first, second] = engine.rulesOf(setup).cards.filter((card) => card.class === "action");
  const start = (event: Event): void => {
    event.preventDefault();
    const settled = orRefusal(() => engine.settle({ ...setup, seats: players.length }));
    if (settled instanceof Refusal) return setRefusal(settled.message);
    const named = players.map(({ bot, name }) => ({ bot, name: name.trim() }));
    dismiss(() => onStart({ setup: settled, players: named }));
  };
  return (
    <Dialog title="New game" onClose={onClose}>
      <form class="stack" onSubmit={start}>
        <div class="pair">
          <RulesField
            catalogue={catalogue}
            value={setup.rules}
            onChange={(rules) => setSetup({ ...setup, rules, deck: "" })}
          />
          <TargetField
            catalogue={catalogue}
            value={setup.target}
            onChange={(target) => setSetup({ ...setup, target })}
          />
        </div>
        <SeatFields engine={engine} players={players} onChange={setPlayers} />
        <details open={Boolean(setup.deck)}>
          <summary>Leave cards out</summary>
          <label>
            <small>
              How many copies to keep, as in {first.name}=1,{second.name}=0
            </small>
            <input
              name="deck"
              value={setup.deck}
              onInput={(event) => setSetup({ ...setup, deck: event.currentTarget.value })}
            />
          </label>
        </details>
        <Complaint text={refusal} />
        <button class="primary">Deal</button>
        <Earlier list={() => earlierGames(engine)} />
      </form>
    </Dialog>
  );
}

function SeatFields(props: {
  engine: Engine;
  players: Player[];
  onChange: (players: Player[]) => void;
}): ComponentChildren {
  const { engine, players, onChange } = props;
  const isFull = players.length >= engine.catalogue.mostSeats;
  return (
    <fieldset class="line-up">
      <legend>Players, in order of play</legend>
      {players.map((player, seat) => (
        <SeatField
          key={seat}
          bots={engine.catalogue.bots}
          seat={seat}
          player={player}
          onChange={(changed) => onChange(players.with(seat, changed))}
          onRemove={
            players.length > 2 ? () => onChange(players.filter((_, other) => other !== seat)) : undefined
          }
        />
      ))}
      <div>
        <button
          type="button"
          disabled={isFull}
          onClick={() => onChange([...players, { bot: null, name: "" }])}
        >
          Add a person
        </button>
        <button
          type="button"
          disabled={isFull}
          onClick={() => onChange([...players, usualRival(players.length - 1)])}
        >
          Add a bot
        </button>
      </div>
    </fieldset>
  );
}

export function Help({
  engine,
  cast,
  onClose,
}: {
  engine: Engine;
  cast: Cast;
  onClose: () => void;
}): ComponentChildren {
  const [chosen, setChosen] = useState(() => preferences.get());
  const change = (changes: Partial<Preferences>): void =>
    setChosen(preferences.update((old) => ({ ...old, ...changes })));
  return (
    <Dialog title="How to play" onClose={onClose}>
      <div class="stack">
        <div class="row">
          <label class="check">
            Pace
            <select
              name="pace"
              value={chosen.pace}
              onChange={(event) => change({ pace: event.currentTarget.value as Preferences["pace"] })}
            >
              {["slow", "normal", "fast", "instant"].map((pace) => (
                <option key={pace}>{pace}</option>
              ))}
            </select>
          </label>
          <label class="check">
            <input
              type="checkbox"
              checked={chosen.showsTips}
              onChange={() => change({ showsTips: !chosen.showsTips, tipsSeen: [] })}
            />
            Tips as I play
          </label>
        </div>
        <Guide catalogue={engine.catalogue} cast={cast} />
        <p class="faint">Keys: H hits, S stays, and ? gives a hint.</p>
      </div>
    </Dialog>
  );
}
