// Numbers and times, as people read them.

const WHOLE = new Intl.NumberFormat("en-US");
const DAY = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short" });
const CLOCK = new Intl.DateTimeFormat("en-GB", { hour: "2-digit", minute: "2-digit" });

/** @param {number} count */
function grouped(count) {
  return WHOLE.format(count);
}

/** "1 game", "2,000 games". @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {?number} value @param {number} decimals */
function fixed(value, decimals) {
  return value === null ? "–" : value.toFixed(decimals);
}

/** @param {?number} share @param {number} decimals */
function percent(share, decimals) {
  return share === null || Number.isNaN(share) ? "–" : `${(100 * share).toFixed(decimals)}%`;
}

/** The terminal's plain characters, as print has them. @param {string} figure */
function typeset(figure) {
  return figure === "-" ? "–" : figure.replace("-", "−").replace(" us", " µs");
}

/** "a, b and c". @param {string[]} items */
function inSeries(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

/** @param {string} sentence */
function capitalised(sentence) {
  return sentence.charAt(0).toUpperCase() + sentence.slice(1);
}

/** "25 Dec 2026, 09:30" in the reader's zone. @param {?string} iso @param {"year" | "day"} from */
function timeOf(iso, from = "year") {
  const date = new Date(iso ?? "");
  if (Number.isNaN(date.getTime())) return html("span", {}, "–");
  const year = from === "year" ? ` ${date.getFullYear()}` : "";
  return html("time", { datetime: date.toISOString() }, `${DAY.format(date)}${year}, ${CLOCK.format(date)}`);
}
