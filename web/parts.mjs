// The site's pages. The part NAME is built from web/NAME/main.tsx, and served as NAME.html.

/**
 * @typedef {object} Part
 * @property {string} name
 * @property {string} title
 * @property {string} brief What a phone's menu calls it.
 * @property {string} summary
 * @property {boolean} [runsBots] Its policy must let a sandbox start.
 * @property {boolean} [isLarge] It is kept for offline use once it is opened, and not with the rest.
 */

/** @type {Part} */
export const HOME = {
  name: "home",
  title: "Flip 7 in your browser",
  brief: "Home",
  summary: "Play the card game Flip 7 against bots or friends, with nothing to install.",
};

/** In the order of the menu. @type {Part[]} */
export const PARTS = [
  {
    name: "play",
    title: "Play",
    brief: "Play",
    summary:
      "Against bots, or friends on one screen. Learn as you go, take hints, and see a review afterwards.",
  },
  {
    name: "practice",
    title: "Practice",
    brief: "Practice",
    summary: "Positions in which the usual habits go wrong. How many can you get right in a row?",
  },
  {
    name: "write",
    title: "Write a bot",
    brief: "Code",
    summary:
      "In Python or JavaScript. Rate it over thousands of games, see its mistakes, and follow the course.",
    isLarge: true,
    runsBots: true,
  },
  {
    name: "table",
    title: "At the table",
    brief: "Table",
    summary: "Playing with real cards? It keeps the score, counts the pile, and gives the odds when you ask.",
  },
];

/** @param {Part} part */
export function pageOf(part) {
  return part === HOME ? "index.html" : `${part.name}.html`;
}
