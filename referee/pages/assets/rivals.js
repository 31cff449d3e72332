// The head-to-head grid.

const FEW_BOTS = 6;

/** @param {Bot[]} bots A group. @param {number} own @param {number} rival */
function rivalCell(bots, own, rival) {
  if (own === rival) return html("td", { class: "self" });
  const won = bots[own].beat[rival];
  const lost = bots[rival].beat[own];
  const title = `${bots[own].name} won ${grouped(won)}, and ${bots[rival].name} won ${grouped(lost)}.`;
  if (won + lost === 0) return html("td", { class: "unclear", title }, "–");
  const share = won / (won + lost);
  const shown = won && lost ? Math.min(Math.max(share, 0.01), 0.99) : share; // 100% means never beaten.
  // A sign test at 95%, corrected for continuity.
  const isClear = Math.abs(won - lost) - 1 > 1.96 * Math.sqrt(won + lost);
  return html("td", {
    class: isClear ? "clear" : "unclear",
    title,
    "--colour": share > 0.5 ? "var(--good)" : "var(--bad)",
    "--strength": across(0.12 + 0.8 * Math.sqrt(Math.abs(share - 0.5))),
  }, (100 * shown).toFixed(0) + (bots.length > FEW_BOTS ? "" : "%"));
}

/** @param {Bot[]} bots A group. @param {number} firstRow */
function showRivals(bots, firstRow) {
  /** @param {number} index @param {string} scope */
  const heading = (index, scope) =>
    html("th", { scope }, botLabel(bots[index].name, colourOf(firstRow + index)));
  const indexes = [...bots.keys()];
  const rows = indexes.map((own) =>
    html("tr", {}, heading(own, "row"), ...indexes.map((rival) => rivalCell(bots, own, rival))));
  const table = html("table",
    { class: bots.length > FEW_BOTS ? "many" : "", "--span": across(1 / bots.length) },
    html("thead", {}, html("tr", {}, html("td"), ...indexes.map((index) => heading(index, "col")))),
    html("tbody", {}, ...rows));

  const hint = "Luck could explain an uncoloured cell. Pick any for its counts.";
  byId("rivals-detail").textContent = hint;
  table.addEventListener("click", ({ target }) => {
    byId("rivals-detail").textContent = (target instanceof HTMLTableCellElement && target.title) || hint;
  });
  byId("rivals-grid").replaceChildren(table);
}
