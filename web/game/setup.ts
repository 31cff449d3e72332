import * as v from "valibot";

/** A settled Setup, as it is stored. The engine checks its meaning. */
export const StoredSetup = v.object({
  rules: v.string(),
  seats: v.number(),
  target: v.number(),
  deck: v.union([v.string(), v.record(v.string(), v.number())]),
});

/** As --deck takes it. */
export function deckText(deck: string | Record<string, number>): string {
  return typeof deck === "string"
    ? deck
    : Object.entries(deck)
        .map((change) => change.join("="))
        .join(",");
}
