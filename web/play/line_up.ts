// Who and what a new game has, when nobody has filled in the form.
import { type Engine, isRefused } from "../engine/engine";
import type { Setup } from "../engine/types";
import { usualRules } from "../game/fields";
import { fetchLeagueGame, isInLeague } from "../shell/league";
import { messageOf, notify } from "../shell/notices";
import { type LineUp, type Player, checkGame, preferences } from "./saved";

const USUAL_RIVALS = ["stay-at 25", "counter", "champion"];

export function usualRival(place: number): Player {
  return { bot: USUAL_RIVALS[place % USUAL_RIVALS.length], name: "" };
}

/** One person, and then the rivals in turn until the table is full. */
function lineUpOf(engine: Engine, asked: Setup, rivals: string[]): LineUp {
  const setup = engine.settle(asked);
  const bots = Array.from({ length: setup.seats - 1 }, (_, place) =>
    rivals.length ? { bot: rivals[place % rivals.length], name: "" } : usualRival(place),
  );
  const lineUp = { setup, players: [{ bot: null, name: "" }, ...bots] };
  checkGame(engine, lineUp);
  return lineUp;
}

/** The address takes rules, target, deck and seats as the command line does, and bots with commas between. */
function fromAddress(engine: Engine, query: URLSearchParams): LineUp {
  const rivals =
    query
      .get("bots")
      ?.split(",")
      .map((bot) => bot.trim()) ?? [];
  const { rules = usualRules(engine.catalogue), target, deck, seats } = Object.fromEntries(query);
  const setup = { rules, target, deck, seats: seats ?? 1 + (rivals.length || USUAL_RIVALS.length) };
  // The engine reads numbers that are written as text.
  return lineUpOf(engine, setup as unknown as Setup, rivals);
}

async function fromLeague(engine: Engine): Promise<LineUp> {
  const { setup, rivals } = await fetchLeagueGame(engine);
  return lineUpOf(engine, setup, rivals);
}

function remembered(engine: Engine): LineUp | null {
  const { lineUp } = preferences.get();
  return lineUp && !isRefused(() => checkGame(engine, lineUp)) ? lineUp : null;
}

export function asksForSettings(query: URLSearchParams): boolean {
  return ["rules", "target", "deck", "seats", "bots", "seed"].some((key) => query.has(key));
}

export async function firstLineUp(engine: Engine, query: URLSearchParams): Promise<LineUp> {
  try {
    if (asksForSettings(query)) return fromAddress(engine, query);
    if (isInLeague()) return await fromLeague(engine);
  } catch (error) {
    notify(`The link's settings could not be used (${messageOf(error)}), so this game has the usual ones.`);
  }
  return remembered(engine) ?? fromAddress(engine, new URLSearchParams());
}
