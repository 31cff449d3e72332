// Building the page. Text only ever becomes a text node or an attribute's value, never markup.

/**
 * @typedef {object} Section One part of a page.
 * @property {string} id
 * @property {string} title
 * @property {HTMLElement} node
 * @property {() => void} refresh Draws it from the data as that is now.
 * @property {(route: URLSearchParams) => void} [follow] Shows what a link asks for.
 */

/** @template Value @param {() => Value} make Called only the first time. */
function once(make) {
  /** @type {Value | undefined} */
  let value;
  return () => (value ??= make());
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Attributes} attributes @param {Child} label @param {(event: MouseEvent) => void} action */
function button(attributes, label, action) {
  return Object.assign(html("button", { type: "button", ...attributes }, label), { onclick: action });
}

/** A name, which may run right to left, and wraps between its words if it can. @param {string} name */
function named(name) {
  const words = name.split(/(?<=[_./])/);
  return html("bdi", {}, ...words.flatMap((word, index) => (index ? [html("wbr"), word] : [word])));
}

/** @param {Child[]} children */
function note(...children) {
  return html("p", { class: "note" }, ...children);
}

/** @param {Child[]} children */
function panel(...children) {
  return html("div", { class: "panel" }, ...children);
}

/** Text as a program printed it. @param {string} label @param {Child[]} children */
function printed(label, ...children) {
  return html("pre", { tabindex: 0, role: "group", "aria-label": label }, ...children);
}

/** @param {string[]} headings @param {Child[][]} rows Each starts with its heading. */
function plainTable(headings, rows) {
  return html(
    "table",
    { class: "plain" },
    html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)))),
    html(
      "tbody",
      {},
      ...rows.map(([heading, ...cells]) =>
        html("tr", {}, html("th", { scope: "row" }, heading), ...cells.map((cell) => html("td", {}, cell))),
      ),
    ),
  );
}

/** @param {Child[]} items @returns {Child[]} */
function withCommas(items) {
  return items.flatMap((item) => [", ", item]).slice(1);
}

/**
 * Replaces a node's children, with the least harm to a reader: a child that has not changed stays, with its
 * selection and scrolling, and the focus returns to the same link or control.
 * @param {HTMLElement} node @param {HTMLElement[]} children
 */
function redraw(node, children) {
  const focused = node.contains(document.activeElement) ? document.activeElement : null;
  const old = [...node.children];
  children.forEach((child, index) => {
    if (index >= old.length) node.append(child);
    else if (!old[index].isEqualNode(child)) old[index].replaceWith(child);
  });
  for (const child of old.slice(children.length)) child.remove();
  if (!focused || focused.isConnected) return;
  const twin = [...node.querySelectorAll(focused.tagName)].find(
    (other) => other.id === focused.id && other.getAttribute("href") === focused.getAttribute("href"),
  );
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/** @param {string[]} keys @param {string} action */
function keyHint(keys, action) {
  return html("span", {}, ...keys.flatMap((key) => [html("kbd", {}, key), " "]), action);
}

/** @param {Child[]} hints */
function keyHints(...hints) {
  return html("p", { class: "note", id: "keys" }, ...hints);
}

/** @param {string} id @param {string} title @param {Child[]} children */
function sectionNode(id, title, ...children) {
  return html("section", { id }, html("h2", { tabindex: -1 }, title), ...children);
}

/**
 * A section that keeps no state, and is simply drawn again.
 * @param {string} id @param {string} title @param {() => HTMLElement[]} draw @returns {Section}
 */
function drawnSection(id, title, draw) {
  const body = html("div", { class: "body" });
  return { id, title, node: sectionNode(id, title, body), refresh: () => redraw(body, draw()) };
}
