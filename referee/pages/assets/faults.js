// The faults, as counts. What went wrong in each is private, and stays in the results file.

/** @param {Bot} bot @param {number} row */
function faultRow({ name, faults }, row) {
  const counts = [faults.timeout, faults.crash, faults.invalid, faults.retired];
  if (counts.every((count) => count === 0)) return [];
  return [html("tr", {},
    html("th", { scope: "row" }, botLabel(name, colourOf(row))),
    ...counts.map((count) => html("td", {}, count ? grouped(count) : "–")))];
}

function showFaults() {
  const list = byId("faults-list");
  const rows = TOURNAMENT.bots.flatMap(faultRow);
  if (rows.length === 0) {
    list.append(html("p", {}, "No bot timed out, crashed or gave an invalid answer."));
  } else {
    const headings = ["Bot", "Timeouts", "Crashes", "Invalid", "Retired"];
    list.append(
      html("table", {},
        html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)))),
        html("tbody", {}, ...rows)),
      html("p", { class: "note" }, "A fault forfeits the game. Retired counts the seats that a bot " +
        "forfeited unasked, after too many faults."));
  }
  if (TOURNAMENT.skipped.length > 0) {
    const names = TOURNAMENT.skipped.flatMap((name) => [", ", html("bdi", {}, name)]).slice(1);
    list.append(html("p", { id: "skipped" }, "Left out for failing to start: ", ...names));
  }
}
