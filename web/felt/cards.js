// The cards, drawn in a box of 50 by 70 from what their edition says of them.
import { svg } from "./elements.js";

/**
 * @typedef {object} CardFace
 * @property {string} name As in the protocol.
 * @property {string} title
 * @property {"number" | "modifier" | "action"} class
 * @property {string | null} face The few characters that are printed large.
 * @property {string | null} symbol One of SYMBOLS.
 */

// prettier-ignore
const NUMBER_COLOURS = [
  "#5f6b7a", "#8a6240", "#6f7f0e", "#2c8a37", "#0b8a6d", "#0884a3", "#1a6fd6",
  "#4d55dd", "#7d45d1", "#ae35ab", "#d1297a", "#d9363a", "#d1580a", "#96310f",
];

/** Each is a colour, and a line drawing around the point 25, 27. @type {Record<string, [string, string]>} */
const SYMBOLS = {
  snowflake: [
    "#7fd6ff",
    "M25 12v30M12 19.5l26 15M12 34.5l26-15M21 14l4 4 4-4M21 40l4-4 4 4" +
      "M11.7 24l5.5-1.5-1.4-5.5M38.3 30l-5.5 1.5 1.4 5.5M11.7 30l5.5 1.5-1.4 5.5M38.3 24l-5.5-1.5 1.4-5.5",
  ],
  fan: ["#ffd45e", "M24 21h14v20H24zM18 36V16.5h14M12 31.5V12h14"],
  shield: ["#6ff0b0", "M25 11l13 4.5v10c0 8-6 13-13 16.5c-7-3.5-13-8.5-13-16.5v-10zM19.5 26l4 4 7.5-8"],
  "plus-one": ["#7fd6ff", "M15 13h20v28H15zM25 21v12M19 27h12"],
  swap: ["#d5adff", "M12 20h26M31 13l7 7-7 7M38 34H12M19 27l-7 7 7 7"],
  grab: ["#ff9fc6", "M25 11v19M18 23l7 7 7-7M12 29v11h26V29"],
  bin: ["#ffab7a", "M12 18h26M20 18v-5h10v5M15 18l2 23h16l2-23M22 24v11M28 24v11"],
  clover: [
    "#6ff0b0",
    "M25 26c-15-15 15-15 0 0c15-15 15 15 0 0c15 15-15 15 0 0c-15 15-15-15 0 0M25 26q2 11 10 15",
  ],
  bolt: ["#ff8f80", "M28 11L15 29h10l-3 14 13-19H25z"],
  ring: ["#ffd45e", "M25 14a13 13 0 1 0 .01 0M16 36l18-18"],
};

/** @param {string} text @param {number} y @param {number} size @param {number} widest */
function cardText(text, y, size, widest) {
  const fit =
    text.length * size * 0.62 > widest ? { textLength: widest, lengthAdjust: "spacingAndGlyphs" } : null;
  return svg("text", { x: 25, y, "font-size": size, ...fit }, text);
}

function stock() {
  return svg("rect", { class: "stock", x: 1.5, y: 1.5, width: 47, height: 67, rx: 5 });
}

/** A number lies on a sun with as many rays as it is worth. @param {string} face */
function numberFace(face) {
  const rays = Number(face);
  /** @param {number} turns */
  const rim = (turns) =>
    [25 + 90 * Math.sin(2 * Math.PI * turns), 35 - 90 * Math.cos(2 * Math.PI * turns)]
      .map(Math.round)
      .join(" ");
  const half = 1 / (4 * Math.max(rays, 3));
  const wedges = Array.from(
    { length: rays },
    (_, ray) => `M25 35L${rim(ray / rays - half)}L${rim(ray / rays + half)}z`,
  );
  const sun = svg("path", { class: "rays", d: wedges.join("") });
  return [
    svg("svg", { x: 3, y: 3, width: 44, height: 64, viewBox: "3 3 44 64" }, sun),
    svg("circle", { class: "disc", cx: 25, cy: 35, r: 18.5 }),
    face.length > 1 ? cardText(face, 44, 26, 33) : cardText(face, 46, 32, 33),
  ];
}

/** @param {string} face */
function modifierFace(face) {
  return [
    svg("path", { class: "rays", d: "M25 7l20 28-20 28L5 35z" }),
    cardText(face, 43.5, face.length > 2 ? 21 : 26, 38),
  ];
}

/** A picture over the card's title, or a small one over its number. @param {CardFace} card */
function pictureFace({ title, face, symbol }) {
  const d = SYMBOLS[symbol ?? ""]?.[1] ?? "";
  if (face) {
    return [
      svg("path", { class: "line", d, transform: "translate(7.5 1) scale(.7)" }),
      cardText(face, 61, 31, 36),
    ];
  }
  const lines = title.toUpperCase().split(/ (?=\S+$)/);
  return [
    svg("path", { class: "line", d }),
    ...lines.map((line, index) => cardText(line, 62.5 - 4.5 * lines.length + 9 * index, 9.5, 39)),
  ];
}

/** @param {CardFace} card @returns {[string, string, () => SVGElement[]]} Its look, colour and drawing. */
function designOf(card) {
  const face = card.face ?? "";
  if (card.symbol || !face) {
    return ["night", SYMBOLS[card.symbol ?? ""]?.[0] ?? "#fff", () => pictureFace(card)];
  }
  if (card.class === "number") return ["sun", NUMBER_COLOURS[Number(face)], () => numberFace(face)];
  return ["gem", /^[+×]/.test(face) ? "#ffc93c" : "#ffb3a6", () => modifierFace(face)];
}

/** Text in a drawing is slow to lay out, so a whole table of faces at once would hold up a slow phone. */
const FACES_A_FRAME = 6;
/** @type {[SVGElement, () => SVGElement[]][]} */
const blanks = [];

function drawNextFaces() {
  // A card that has left the page costs no layout, and must not keep the others waiting.
  for (let shown = 0; shown < FACES_A_FRAME && blanks.length > 0;) {
    const [[node, drawing]] = blanks.splice(0, 1);
    node.append(stock(), ...drawing());
    if (node.isConnected) shown++;
  }
  if (blanks.length > 0) requestAnimationFrame(drawNextFaces);
}

/** It has its size and name at once, and its face within a few frames. @param {CardFace} card */
export function drawCard(card) {
  const [look, colour, drawing] = designOf(card);
  const node = svg("svg", {
    class: `card ${look}`,
    viewBox: "0 0 50 70",
    role: "img",
    "aria-label": card.title,
    "--hue": colour,
  });
  if (blanks.push([node, drawing]) === 1) requestAnimationFrame(drawNextFaces);
  return node;
}

export function drawCardBack() {
  const diamonds = "M25 9l17 26-17 26L8 35zM25 16l12.4 19L25 54 12.6 35z";
  return svg(
    "svg",
    { class: "card back", viewBox: "0 0 50 70", "aria-hidden": "true" },
    stock(),
    svg("path", { class: "line", d: diamonds }),
    cardText("7", 42, 19, 30),
  );
}
