// A game with real cards, as the list of what has been entered. All else is worked out from that by the
// engine, so undoing is taking the last entry off.
import * as v from "valibot";
import { StoredSetup } from "../game/setup";
import { Shelf } from "../shell/storage";

const Start = v.object({ totals: v.array(v.number()), dealer: v.number() });
const Entry = v.union([
  v.string(),
  v.object({ shuffle: v.literal(true) }),
  v.object({ points: v.array(v.number()) }),
]);
const Sheet = v.pipe(
  v.object({
    setup: StoredSetup,
    names: v.array(v.string()),
    start: Start,
    /** Rounds were played before the start. */
    isJoined: v.boolean(),
    entries: v.array(Entry),
    /** The latest last. */
    undone: v.array(Entry),
    showsCards: v.boolean(),
  }),
  v.check(({ setup, names }) => names.length === setup.seats),
);

export type Entry = v.InferOutput<typeof Entry>;
export type Sheet = v.InferOutput<typeof Sheet>;

export const sheets = new Shelf({ key: "table", noun: "score sheet", format: 1, schema: Sheet });

/** For the engine, which reads one long record faster than many: marks are run together, up to the last. */
export function historyOf({ start, entries }: Sheet): (Sheet["start"] | Entry)[] {
  const history: (Sheet["start"] | Entry)[] = [start];
  for (const entry of entries.slice(0, -1)) {
    const last = history[history.length - 1];
    if (typeof last === "string" && typeof entry === "string") history[history.length - 1] = last + entry;
    else history.push(entry);
  }
  return [...history, ...entries.slice(-1)];
}

export function entered(sheet: Sheet, ...entries: Entry[]): Sheet {
  return { ...sheet, entries: [...sheet.entries, ...entries], undone: [] };
}

export function undone(sheet: Sheet): Sheet {
  return {
    ...sheet,
    entries: sheet.entries.slice(0, -1),
    undone: [...sheet.undone, ...sheet.entries.slice(-1)],
  };
}

export function redone(sheet: Sheet): Sheet {
  return {
    ...sheet,
    entries: [...sheet.entries, ...sheet.undone.slice(-1)],
    undone: sheet.undone.slice(0, -1),
  };
}

/** Why the count of the pile cannot be trusted, or null if it can. A shuffle brings every card back to it. */
export function doubtOf({ entries, isJoined }: Sheet): string | null {
  const last = entries.findLast((entry) => typeof entry !== "string");
  if (last) return "points" in last ? "A round’s cards were not entered" : null;
  return isJoined ? "Earlier rounds were not entered" : null;
}
