// A league serves the site under each entrant's private link, as u/TOKEN/web/, and to everybody as web/.
import type { Engine } from "../engine/engine";
import type { Setup } from "../engine/types";

const PRIVATE_PART = /\/u\/[^/]+(?=\/web\/[^/]*$)/;

export function isInLeague(): boolean {
  return PRIVATE_PART.test(location.pathname);
}

/** This page's address, fit to send to others. */
export function publicAddress(): string {
  return location.origin + location.pathname.replace(PRIVATE_PART, "");
}

interface LeagueGame {
  setup: Required<Setup>;
  /** Those of its house bots that can play here. */
  rivals: string[];
  moveMs: number;
}

export async function fetchLeagueGame(engine: Engine): Promise<LeagueGame> {
  const response = await fetch("../handout.json");
  if (!response.ok) throw new Error(`the league answered ${response.status}`);
  const { rules, target, deck, seats, bots, move_ms: moveMs } = (await response.json()).settings;
  const rivals = bots.filter((bot: string) => engine.isHouseBot(bot));
  return { setup: engine.settle({ rules, target, deck, seats }), rivals, moveMs };
}
