// Long lists show only their first rows, until the reader asks for the rest or prints the page.

const folds = {
  /** The lists that the reader has opened. @type {Set<string>} */
  opened: new Set(),
  isPrinting: false,
  redrawPage() {},
};

/** The focus goes on to the first row that was folded away. @param {string} key @param {HTMLElement} more */
function unfold(key, more) {
  const links = () => [...byId("view").querySelectorAll("a, .more")];
  const place = links().indexOf(more);
  folds.opened.add(key);
  folds.redrawPage();
  /** @type {HTMLElement | undefined} */ (links()[place])?.focus({ preventScroll: true });
}

/**
 * The items to draw, and the button for the rest, if there are more.
 * @template Item
 * @param {string} key @param {Item[]} items @param {number} most @returns {[Item[], HTMLElement[]]}
 */
function fold(key, items, most) {
  if (items.length <= most || folds.opened.has(key) || folds.isPrinting) return [items, []];
  const label = `Show ${grouped(items.length - most)} more`;
  const more = button({ class: "more", id: `more-${key}` }, label, () => unfold(key, more));
  return [items.slice(0, most), [more]];
}

/**
 * @template Item
 * @param {string} key @param {Item[]} items @param {number} most @param {(item: Item) => Child[]} draw
 */
function foldedList(key, items, most, draw) {
  const [shown, more] = fold(key, items, most);
  return [html("ul", {}, ...shown.map((item) => html("li", {}, ...draw(item)))), ...more];
}

/** @param {() => void} redrawPage */
function connectFolds(redrawPage) {
  /** @param {boolean} isPrinting */
  const print = (isPrinting) => {
    if (isPrinting === folds.isPrinting) return;
    folds.isPrinting = isPrinting;
    redrawPage();
  };
  const paper = matchMedia("print");
  Object.assign(folds, { redrawPage, isPrinting: paper.matches });
  addEventListener("beforeprint", () => print(true));
  addEventListener("afterprint", () => print(false));
  paper.onchange = () => print(paper.matches);
}
