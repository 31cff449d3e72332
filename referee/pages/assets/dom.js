// Building the page. Text only ever becomes a text node or an attribute's value, never markup.

/** @typedef {Record<string, string | number>} Attributes A name that starts with -- sets a CSS variable. */
/** @typedef {Node | string} Child */

// One for each seat of the largest table; the first are the easiest to tell apart.
const COLOURS = [
  "#e08a00", "#2a8fdb", "#d9467e", "#23a377", "#9068e0", "#8a959c", "#b5651d", "#17b3c4", "#8fae1b",
  "#e5484d", "#5566e8", "#d66fd6", "#4f8a3c", "#c7a600", "#f2855e", "#4f8696", "#a8577a", "#9c8468",
];

/** @param {number} index */
function colourOf(index) {
  return COLOURS[index % COLOURS.length];
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} node @param {Attributes} attributes @param {Child[]} children
 */
function furnish(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) node.style.setProperty(name, String(value));
    else node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
function html(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A bot's name after a dot of its colour. @param {string} name @param {string} colour */
function botLabel(name, colour) {
  return html("span", { class: "bot", title: name, "--colour": colour }, html("bdi", {}, name));
}

/** A share of a box, for CSS. @param {number} share */
function across(share) {
  return `${100 * share}%`;
}

/** @param {number} count */
function grouped(count) {
  return count.toLocaleString("en-US");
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

/**
 * The parts of a plot that runs from 0% up to 100%. The shapes are drawn in a box `width` by 100.
 * @param {number} width @param {SVGElement[]} shapes @param {[x: number, text: string][]} labels
 */
function plotParts(width, shapes, labels) {
  const guides = svg("path", { class: "guide", d: [0, 50, 100].map((y) => `M0 ${y}H${width}`).join("") });
  return [
    svg("svg", { viewBox: `0 0 ${width} 100`, preserveAspectRatio: "none" }, guides, ...shapes),
    ...[0, 0.5, 1].map((y) => html("span", { class: "y", "--at": across(y) }, percent(y, 0))),
    ...labels.map(([x, text]) => html("span", { class: "x", "--at": across(x / width) }, text)),
  ];
}
