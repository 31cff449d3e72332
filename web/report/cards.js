// The cards, drawn in a box of 50 by 70. A number wears a ring of as many pips as it is worth.

const NUMBER_COLOURS = [
  "#5c6670",
  "#7a5c3e",
  "#6d7a12",
  "#2f8132",
  "#0d8068",
  "#087c94",
  "#1769c2",
  "#4653c9",
  "#7443bd",
  "#a3339f",
  "#c02670",
  "#c92f35",
  "#c4560a",
];
const MODIFIER_COLOUR = "#b9770a";

/** @type {Record<string, {title: string, colour: string, words: string[], picture: string}>} */
const ACTIONS = {
  freeze: {
    title: "Freeze",
    colour: "#2483c5",
    words: ["FREEZE"],
    picture:
      "M25 13v30M12 20.5l26 15M12 35.5l26-15M21 15l4 4 4-4M21 41l4-4 4 4" +
      "M11.7 25l5.5-1.5-1.4-5.5M38.3 31l-5.5 1.5 1.4 5.5M11.7 31l5.5 1.5-1.4 5.5M38.3 25l-5.5-1.5 1.4-5.5",
  },
  flip_three: {
    title: "Flip Three",
    colour: "#7c4dcc",
    words: ["FLIP", "THREE"],
    picture: "M24 21h14v20H24zM18 36V16.5h14M12 31.5V12h14",
  },
  second_chance: {
    title: "Second Chance",
    colour: "#1f8f5f",
    words: ["SECOND", "CHANCE"],
    picture: "M25 11l13 4.5v10c0 8-6 13-13 16.5c-7-3.5-13-8.5-13-16.5v-10zM19.5 26l4 4 7.5-8",
  },
};

/** @param {string} card */
function cardTitle(card) {
  return ACTIONS[card]?.title ?? card.replace("x", "×");
}

/** @param {string} text @param {number} x @param {number} y @param {number} size */
function cardText(text, x, y, size) {
  return svg("text", { class: "ink", x, y, "font-size": size }, text);
}

/** @param {number} number */
function numberFace(number) {
  const pips = Array.from({ length: number }, (_, pip) => {
    const angle = (2 * Math.PI * pip) / number;
    const [cx, cy] = [25 + 19 * Math.sin(angle), 41 - 19 * Math.cos(angle)];
    return svg("circle", { class: "ink", cx, cy, r: 1.8 });
  });
  return [
    svg("circle", { class: "wash", cx: 25, cy: 41, r: 19 }),
    ...pips,
    number < 10 ? cardText(String(number), 25, 50, 25) : cardText(String(number), 24.5, 48, 19),
    cardText(String(number), number < 10 ? 9.5 : 12.5, 15, 12),
  ];
}

/** @param {string} card */
function modifierFace(card) {
  const title = cardTitle(card);
  return [
    svg("path", { class: "wash", d: "M25 18l22 23-22 23L3 41z" }),
    title.length < 3 ? cardText(title, 25, 48, 20) : cardText(title, 25, 47, 17),
    cardText(title, 6 + 3.7 * title.length, 15, 11),
  ];
}

/** @param {string} card */
function actionFace(card) {
  const { picture, words } = ACTIONS[card];
  const lines = words.map((word, line) => cardText(word, 25, 62.5 - 4.5 * words.length + 9 * line, 8.5));
  return [svg("path", { class: "line", d: picture }), ...lines];
}

/** @param {string} card Its name in the protocol. @param {string} classes */
function drawCard(card, classes = "") {
  const isNumber = /^\d+$/.test(card);
  const colour = isNumber ? NUMBER_COLOURS[Number(card)] : (ACTIONS[card]?.colour ?? MODIFIER_COLOUR);
  const face = isNumber ? numberFace(Number(card)) : card in ACTIONS ? actionFace(card) : modifierFace(card);
  return svg(
    "svg",
    {
      class: `card ${isNumber ? "" : "solid"} ${classes}`,
      viewBox: "0 0 50 70",
      role: "img",
      "aria-label": cardTitle(card),
      "--colour": colour,
    },
    svg("rect", { class: "face", x: 1, y: 1, width: 48, height: 68, rx: 5 }),
    ...face,
  );
}
