// The ratings: a table whose middle column is a plot.

/** @typedef {{ticks: number[], place: (elo: number) => number}} Scale `place` runs from 0 to 1. */

/** @param {Bot[]} bots @returns {Scale} */
function ratingScale(bots) {
  const least = Math.min(...bots.map((bot) => bot.low ?? bot.elo)) - 5;
  const most = Math.max(...bots.map((bot) => bot.high ?? bot.elo)) + 5;
  const rough = (most - least) / 6;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const gap = unit * ([1, 2, 5].find((factor) => factor * unit >= rough) ?? 10);
  const ticks = [];
  for (let tick = Math.ceil(least / gap) * gap; tick <= most; tick += gap) ticks.push(tick);
  return { ticks, place: (elo) => (elo - least) / (most - least) };
}

/** A bot that never won, or never lost, has only a bound. @param {Bot} bot @returns {Child[]} */
function ratingText({ elo, low, high }) {
  if (low === null) return [high === null ? "–" : `< ${Math.round(high)}`];
  if (high === null) return [`> ${Math.round(low)}`];
  return [html("b", {}, String(Math.round(elo))), html("small", {}, ` ±${Math.round((high - low) / 2)}`)];
}

/** @param {Bot} bot @param {Scale} scale */
function ratingMarks(bot, { ticks, place }) {
  const marks = ticks.map((tick) => html("i", { class: "tick", "--at": across(place(tick)) }));
  if (bot.games === 0) return marks;
  const from = bot.low === null ? 0 : place(bot.low);
  const to = bot.high === null ? 1 : place(bot.high);
  const openEnd = bot.low === null ? "open-low" : bot.high === null ? "open-high" : "";
  marks.push(html("i", { class: `interval ${openEnd}`, "--at": across(from), "--span": across(to - from) }));
  if (!openEnd) marks.push(html("i", { class: "point", "--at": across(place(bot.elo)) }));
  return marks;
}

/** @param {string} role @param {Attributes} attributes @param {Child[][]} columns */
function ratingRow(role, attributes, columns) {
  const classes = ["rank", "name", "elo", "track", "figure", "figure"];
  const cells = columns.map((children, column) => html("div", { class: classes[column], role }, ...children));
  return html("div", { role: "row", ...attributes }, ...cells);
}

/** @param {Bot[]} bots A group. @param {number} firstRow */
function showRatings(bots, firstRow) {
  const scale = ratingScale(bots);
  const axis = scale.ticks.map((tick) =>
    html("span", { class: "label", "--at": across(scale.place(tick)) }, String(tick)));
  const head = ratingRow("columnheader", { class: "rating head" },
    [["#"], ["Bot"], ["Elo"], axis, ["Wins"], ["Ahead"]]);
  const rows = bots.map((bot, index) => {
    const colour = colourOf(firstRow + index);
    const title = `${counted(bot.wins, "win")} in ${counted(bot.games, "game")}`;
    return ratingRow("cell", { class: "rating", title, "--colour": colour }, [
      [String(firstRow + index + 1)],
      [botLabel(bot.name, colour)],
      ratingText(bot),
      ratingMarks(bot, scale),
      [percent(bot.wins / bot.games, 1)],
      [bot.ahead.replace("-", "–")],
    ]);
  });
  byId("ratings-plot").replaceChildren(head, ...rows);
}
