// What the plots share.

/** @typedef {{ticks: number[], place: (elo: number) => number}} Scale `place` runs from 0 to 1. */
/** @typedef {[at: number, text: string][]} Labels Each at a share of the way along an axis. */

// One for each seat of the largest table; the first are the easiest to tell apart.
const PLAINEST_COLOURS = 6;
const COLOURS = [
  "#e08a00",
  "#2a8fdb",
  "#d9467e",
  "#23a377",
  "#9068e0",
  "#8a959c",
  "#b5651d",
  "#17b3c4",
  "#8fae1b",
  "#e5484d",
  "#5566e8",
  "#d66fd6",
  "#4f8a3c",
  "#c7a600",
  "#f2855e",
  "#4f8696",
  "#a8577a",
  "#9c8468",
];

/** @type {Labels} */
const PERCENT_LABELS = [
  [0, "0%"],
  [0.5, "50%"],
  [1, "100%"],
];

/** @param {number} index */
function colourOf(index) {
  return COLOURS[index % COLOURS.length];
}

/** A share of a box, for CSS. @param {number} share */
function across(share) {
  return `${(100 * share).toFixed(3)}%`;
}

/** The ends of a rating's bar. One that the games do not bound is null. @param {Rating} rating */
function reachOf({ elo, margin, low, high }) {
  return margin === null || elo === null ? [low, high] : [elo - margin, elo + margin];
}

/** @param {Rating[]} ratings @param {number} mostTicks @returns {Scale} */
function eloScale(ratings, mostTicks) {
  const ends = ratings
    .filter(({ games }) => games > 0)
    .flatMap((rating) => reachOf(rating).flatMap((end) => end ?? rating.elo ?? []));
  if (ends.length === 0) return { ticks: [], place: () => 0.5 };
  const [least, most] = [Math.min(...ends) - 5, Math.max(...ends) + 5];
  const rough = (most - least) / mostTicks;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const gap = unit * ([1, 2, 5].find((factor) => factor * unit >= rough) ?? 10);
  const ticks = [];
  for (let tick = Math.ceil(least / gap) * gap; tick <= most; tick += gap) ticks.push(tick);
  return { ticks, place: (elo) => (elo - least) / (most - least) };
}

/**
 * A drawing that stretches over its box, with labels that do not. The shapes are drawn `width` by 100.
 * @param {number} width @param {SVGElement[]} shapes @param {Labels} below @param {Labels} beside
 */
function plotParts(width, shapes, below, beside = PERCENT_LABELS) {
  const guides = svg("path", {
    class: "guide",
    d: beside.map(([y]) => `M0 ${100 - 100 * y}H${width}`).join(""),
  });
  return [
    svg("svg", { viewBox: `0 0 ${width} 100`, preserveAspectRatio: "none" }, guides, ...shapes),
    ...beside.map(([y, text]) => html("span", { class: "y", "--at": across(y) }, text)),
    ...below.map(([x, text]) => html("span", { class: "x", "--at": across(x) }, text)),
  ];
}
