// The head-to-head grid. A large field shows a block of rows against a block of columns, each chosen by
// itself, so that every pair has a cell.

const GRID = { mostWhole: 64, block: 40, mostRoomy: 6 };
/** @type {Record<Standing, string>} */
const GRID_SIGNS = { beats: "▲", loses: "▼", close: "", unmet: "", uncounted: "" };
/** @type {Record<string, number[]>} */
const GRID_MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {Bot} own @param {Bot} rival */
function gridCell(own, rival) {
  if (own === rival) return html("td", { class: "self", tabindex: -1 });
  const meeting = field.meeting(own, rival);
  const standing = standingOf(meeting);
  if (!meeting || meeting.won + meeting.lost === 0) {
    return html("td", { class: standing, tabindex: -1 }, meeting?.games ? "0–0" : "–");
  }
  const share = shareOf(meeting);
  const strength = meeting.isClear && { "--strength": across(0.12 + 0.7 * Math.sqrt(Math.abs(share - 0.5))) };
  return html("td", { class: standing, tabindex: -1, ...strength }, GRID_SIGNS[standing] + percent(share, 0));
}

/** @param {Bot} bot @param {string} scope */
function gridHeading(bot, scope) {
  return html("th", { scope, title: field.nameOf(bot) }, html("bdi", {}, field.nameOf(bot, "grid")));
}

function gridKey() {
  /** @type {[Standing, string][]} */
  const entries = [
    ["beats", "beats it"],
    ["loses", "loses to it"],
    ["close", "too close to call"],
  ];
  return html(
    "p",
    { class: "note key" },
    ...entries.map(([standing, words]) =>
      html("span", {}, html("i", { class: standing }, GRID_SIGNS[standing]), words),
    ),
  );
}

/** @implements {Section} */
class Grid {
  id = "rivals";
  title = "Head to head";
  menus = ["Rows", "Columns"].map((label) => html("select", { id: `grid-${label.toLowerCase()}` }));
  blocks = html(
    "div",
    { class: "menus" },
    ...["Rows", "Columns"].map((label, axis) => html("label", {}, html("span", {}, label), this.menus[axis])),
  );
  detail = html("p", { id: "rivals-detail", role: "status" });
  scroller = html("div", { id: "rivals-grid" });
  frame = html("div", { class: "panel" }, this.blocks, this.detail, this.scroller, gridKey());
  node = sectionNode(
    this.id,
    this.title,
    note("The row's share of the wins, in the games where both bots sat."),
    this.frame,
  );
  /** The bots of the rows, and those of the columns. @type {Bot[][]} */
  axes = [[], []];
  /** The keys of the row and the column that are picked. @type {string[]} */
  picked = [];

  constructor() {
    for (const menu of this.menus) menu.onchange = () => this.refresh();
    this.scroller.onclick = ({ target }) => target instanceof HTMLTableCellElement && this.pick(target);
    this.scroller.onkeydown = (event) => this.move(event);
    this.scroller.addEventListener("focusin", ({ target }) => {
      // A click picks when it ends, since scrolling before that would move another cell under the pointer.
      const isByKey = target instanceof HTMLTableCellElement && target.matches(":focus-visible");
      if (isByKey && target.ariaSelected !== "true") this.pick(target);
    });
  }

  /** @param {URLSearchParams} route */
  follow(route) {
    const picked = [route.get("row") ?? "", route.get("column") ?? ""];
    const rows = picked.map((key) => field.rows.get(key) ?? -1);
    if (rows.includes(-1)) return;
    this.picked = picked;
    this.menus.forEach((menu, axis) => (menu.selectedIndex = Math.floor(rows[axis] / this.blockSize)));
    this.refresh();
  }

  get blockSize() {
    return field.bots.length > GRID.mostWhole ? GRID.block : GRID.mostWhole;
  }

  /** @param {HTMLSelectElement} menu */
  chosenBlock(menu) {
    const { blockSize } = this;
    const count = Math.ceil(field.bots.length / blockSize);
    const chosen = Math.max(0, Math.min(menu.selectedIndex, count - 1));
    redraw(
      menu,
      Array.from({ length: count }, (_, block) =>
        html(
          "option",
          {},
          `Ranks ${block * blockSize + 1}–${Math.min((block + 1) * blockSize, field.bots.length)}`,
        ),
      ),
    );
    menu.selectedIndex = chosen;
    return field.bots.slice(chosen * blockSize, (chosen + 1) * blockSize);
  }

  refresh() {
    this.blocks.hidden = field.bots.length <= GRID.mostWhole;
    const [rows, columns] = (this.axes = this.menus.map((menu) => this.chosenBlock(menu)));
    this.frame.ariaBusy = String(!field.pairs);
    if (!field.pairs) return;
    this.scroller.style.setProperty("--columns", String(columns.length));
    const hadFocus = this.scroller.contains(document.activeElement);
    const size = field.bots.length > GRID.mostRoomy ? "many" : "few";
    this.scroller.replaceChildren(
      html(
        "table",
        { role: "grid", "aria-label": this.title, class: size },
        html("thead", {}, html("tr", {}, html("td"), ...columns.map((bot) => gridHeading(bot, "col")))),
        html(
          "tbody",
          {},
          ...rows.map((own) =>
            html("tr", {}, gridHeading(own, "row"), ...columns.map((rival) => gridCell(own, rival))),
          ),
        ),
      ),
    );
    const [row, column] = this.axes.map((bots, axis) =>
      bots.findIndex((bot) => keyOf(bot) === this.picked[axis]),
    );
    const cell = this.cellAt(row, column);
    this.mark(cell);
    if (hadFocus) cell?.focus({ preventScroll: true });
  }

  /** @param {number} row @param {number} column */
  cellAt(row, column) {
    const cells = this.scroller.querySelector("tbody")?.rows[row]?.cells;
    return column < 0 ? undefined : cells?.[column + 1];
  }

  /** @param {HTMLTableCellElement} cell */
  placeOf(cell) {
    return [/** @type {HTMLTableRowElement} */ (cell.parentElement).rowIndex - 1, cell.cellIndex - 1];
  }

  /** One cell takes the Tab key, and the arrows go on from it.
   * @param {HTMLTableCellElement | undefined} cell */
  mark(cell) {
    for (const old of this.scroller.querySelectorAll("[tabindex='0']")) {
      old.setAttribute("tabindex", "-1");
      old.removeAttribute("aria-selected");
    }
    (cell ?? this.cellAt(0, 1) ?? this.cellAt(0, 0))?.setAttribute("tabindex", "0");
    cell?.setAttribute("aria-selected", "true");
    const [own, rival] = cell ? this.placeOf(cell).map((index, axis) => this.axes[axis][index]) : [];
    const hint = "Pick a cell to see its counts, and whether luck could explain them.";
    this.detail.replaceChildren(...(own === rival ? [hint] : meetingInWords(own, rival)));
  }

  /** @param {HTMLTableCellElement} cell */
  pick(cell) {
    const place = this.placeOf(cell);
    if (place.includes(-1)) return;
    this.mark(cell);
    this.picked = place.map((index, axis) => keyOf(this.axes[axis][index]));
    amendRoute({ row: this.picked[0], column: this.picked[1], at: this.id });
    this.reveal(cell);
  }

  /** Brings the cell out from under the names, and the panel into the window. @param {HTMLElement} cell */
  reveal(cell) {
    const corner = this.scroller.querySelector("thead td")?.getBoundingClientRect();
    this.scroller.style.scrollPadding = `${corner?.height}px 0 0 ${corner?.width}px`;
    cell.focus({ preventScroll: true });
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.frame.scrollIntoView({ block: "nearest" });
  }

  /** @param {KeyboardEvent} event */
  move(event) {
    const step = ["Enter", " "].includes(event.key) ? [0, 0] : GRID_MOVES[event.key];
    if (!step || event.altKey || event.metaKey || !(event.target instanceof HTMLTableCellElement)) return;
    event.preventDefault();
    const [row, column] = this.placeOf(event.target);
    this.pick(this.cellAt(row + step[0], column + step[1]) ?? event.target);
  }
}
