// Names for tight places. The style sheets never cut a name, since they would cut the end, which is just
// where names that share a long start differ. A name either wraps, or is shortened here, where the
// others are known.

const SEPARATOR = /[\s_.\-/:]/;

/** @param {string[]} left @param {string[]} right */
function sharedLength(left, right) {
  let length = 0;
  while (length < left.length && left[length] === right[length]) length++;
  return length;
}

/** Letters as a reader counts them, each with its accents. @param {string} name */
function lettersOf(name) {
  return name.match(/\P{M}\p{M}*|\p{M}+/gu) ?? [];
}

/**
 * The stretch of at most `most` letters that holds the first in which the name differs from every other. It
 * starts with a word if it can.
 * @param {string[]} letters @param {number} shared @param {number} most
 */
function tellingStretch(letters, shared, most) {
  if (letters.length <= most) return letters.join("");
  const earliest = Math.max(0, Math.min(shared, letters.length - 1) - (most - 3));
  const words = [...letters.keys()].filter(
    (index) => index >= earliest && index <= shared && (index === 0 || SEPARATOR.test(letters[index - 1])),
  );
  const fitting = words.find((index) => letters.length - index < most);
  const start =
    fitting ?? words.at(-1) ?? Math.max(earliest, Math.min(shared - 2, letters.length - most + 1));
  const room = most - (start > 0 ? 1 : 0);
  const rest = letters.slice(start);
  return (
    (start > 0 ? "…" : "") + (rest.length > room ? `${rest.slice(0, room - 1).join("")}…` : rest.join(""))
  );
}

/**
 * A short form of each name, no two alike. Where `most` letters cannot tell two apart, they get more.
 * @param {string[]} names All different. @param {number} most @returns {Map<string, string>}
 */
function shortNames(names, most) {
  const sorted = [...names].sort();
  const letters = sorted.map(lettersOf);
  const shared = letters.map((own, index) =>
    Math.max(sharedLength(own, letters[index - 1] ?? []), sharedLength(own, letters[index + 1] ?? [])),
  );
  const rooms = sorted.map(() => most);
  for (;;) {
    const short = letters.map((own, index) => tellingStretch(own, shared[index], rooms[index]));
    const uses = new Map();
    for (const name of short) uses.set(name, (uses.get(name) ?? 0) + 1);
    const clashing = [...short.keys()].filter(
      (index) => uses.get(short[index]) > 1 && short[index] !== sorted[index],
    );
    if (clashing.length === 0) return new Map(sorted.map((name, index) => [name, short[index]]));
    for (const index of clashing) rooms[index] += 4;
  }
}
