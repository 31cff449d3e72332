// What Play stores, and what it puts in a link.
import * as v from "valibot";
import { type Engine, Refusal } from "../engine/engine";
import { LONGEST_NAME, distinct } from "../game/fields";
import { StoredSetup } from "../game/setup";
import type { Cast } from "../game/story";
import { fromBase64, toBase64 } from "../shell/base64";
import { publicAddress } from "../shell/league";
import { Setting, Shelf } from "../shell/storage";

/** A bot's command, or null for a person, whose name may be empty. */
const Player = v.object({ bot: v.nullable(v.string()), name: v.pipe(v.string(), v.maxLength(LONGEST_NAME)) });
const LineUp = v.object({ setup: StoredSetup, players: v.array(Player) });
const Game = v.object({ ...LineUp.entries, seed: v.string(), record: v.string() });
const Preferences = v.object({
  pace: v.picklist(["slow", "normal", "fast", "instant"]),
  showsTips: v.boolean(),
  tipsSeen: v.array(v.string()),
  lineUp: v.nullable(LineUp),
});

export type Player = v.InferOutput<typeof Player>;
export type LineUp = v.InferOutput<typeof LineUp>;
export type Game = v.InferOutput<typeof Game>;
export type Preferences = v.InferOutput<typeof Preferences>;

export const games = new Shelf({ key: "game", noun: "saved game", format: 1, schema: Game });
export const preferences = new Setting<Preferences>(
  { key: "play", noun: "list of settings", format: 1, schema: Preferences },
  { pace: "normal", showsTips: true, tipsSeen: [], lineUp: null },
);

export function botTitle(command: string): string {
  return command[0].toUpperCase() + command.slice(1);
}

/** A lone person with no name is "you", unless the game is somebody else's. */
export function castOf(engine: Engine, { setup, players }: LineUp, isOwn = true): Cast {
  const people = players.filter(({ bot }) => bot === null);
  const you = isOwn && people.length === 1 && !people[0].name ? players.indexOf(people[0]) : -1;
  const names = players.map(({ bot, name }, seat) => {
    if (bot) return botTitle(bot);
    return name || (seat === you ? "You" : people.length === 1 ? "Player" : `Player ${seat + 1}`);
  });
  return { rules: engine.rulesOf(setup), target: setup.target, names: distinct(names), you };
}

/** Throws a Refusal unless the game can be shown and played on. Returns whether it is over. */
export function checkGame(engine: Engine, { setup, players }: LineUp, record = ""): boolean {
  const bots = players.map(({ bot }) => bot);
  engine.playOn(setup, record, "", bots, 0);
  return engine.follow(setup, [record]).position.need === "nothing";
}

export const LINK_START = "#watch=";
const Link = v.object({ format: v.literal(1), game: Game });

export function linkTo(game: Game): string {
  const base64 = toBase64(new TextEncoder().encode(JSON.stringify({ format: 1, game })));
  return publicAddress() + LINK_START + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The finished game that a link holds after its #, or null if it is damaged. */
export function gameOfLink(engine: Engine, hash: string): Game | null {
  try {
    // A full stop or a bracket from the sentence around a link is often taken along with it.
    const base64 = /^[\w-]*/.exec(hash.slice(LINK_START.length))?.[0] ?? "";
    const bytes = fromBase64(base64.replaceAll("-", "+").replaceAll("_", "/"));
    const { game } = v.parse(Link, JSON.parse(new TextDecoder().decode(bytes)));
    return checkGame(engine, game, game.record) ? game : null;
  } catch (error) {
    if ([Refusal, DOMException, SyntaxError, v.ValiError].some((kind) => error instanceof kind)) return null;
    throw error;
  }
}
