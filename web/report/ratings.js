// The ratings: a table whose middle column is a plot.

const MOST_UNFOLDED_RATINGS = 100;

/** A bot that never won, or never lost, has only a bound. @param {Rating} rating @returns {Child[]} */
function ratingText({ rating }) {
  const [elo, margin] = typeset(rating).split(" ±");
  return margin ? [html("b", {}, elo), html("small", {}, ` ±${margin}`)] : [elo];
}

/** @param {Bot} bot @param {Scale} scale */
function ratingMarks(bot, { place }) {
  if (bot.games === 0 || bot.elo === null) return [];
  const [low, high] = reachOf(bot);
  const [from, to] = [low === null ? 0 : place(low), high === null ? 1 : place(high)];
  const openEnd = low === null ? "open-low" : high === null ? "open-high" : "";
  const bar = html("i", { class: `interval ${openEnd}`, "--at": across(from), "--span": across(to - from) });
  return openEnd ? [bar] : [bar, html("i", { class: "point", "--at": across(place(bot.elo)) })];
}

/** @param {string} role @param {Attributes} attributes @param {Child[][]} columns */
function ratingRow(role, attributes, columns) {
  const classes = ["rank", "name", "elo", "track", "figure", "figure"];
  const cells = columns.map((children, column) => html("div", { class: classes[column], role }, ...children));
  return html("div", { role: "row", ...attributes }, ...cells);
}

/** @param {Bot} bot @returns {Child[]} */
function ratingRemarks(bot) {
  const age = bot.number < bot.versions ? "older, " : "newest, ";
  return [
    ...(bot.versions > 1 ? [html("small", {}, DATA.table.isLive ? "" : age, timeOf(bot.date, "day"))] : []),
    ...(bot.isHouse ? [html("small", { class: "house" }, "house bot")] : []),
    ...(DATA.table.beingRated.includes(bot.entrant) ? [html("small", { class: "busy" }, "being rated")] : []),
    ...(DATA.own?.entrant === bot.entrant ? [html("small", { class: "tag" }, "yours")] : []),
  ];
}

/** @param {number} row @param {Scale} scale */
function botsRating(row, scale) {
  const bot = field.bots[row];
  return ratingRow("cell", { class: "rating", "--colour": colourOf(row) }, [
    [String(row + 1)],
    [botLink(bot), ...ratingRemarks(bot)],
    ratingText(bot),
    ratingMarks(bot, scale),
    [typeset(bot.winShare)],
    [typeset(bot.ahead)],
  ]);
}

/** @param {number[]} rows At least one. */
function ratingsTable(rows) {
  const scale = eloScale(
    rows.map((row) => field.bots[row]),
    5,
  );
  const places = scale.ticks.map((tick) => across(scale.place(tick)));
  const axis = scale.ticks.map((tick, index) =>
    html("span", { class: "label", "--at": places[index] }, `${tick}`),
  );
  const ticks = places.map((at) => `linear-gradient(var(--rule) 0 0) ${at} 0 / 1px 100% no-repeat`).join(",");
  const [shown, more] = fold("ratings", rows, MOST_UNFOLDED_RATINGS);
  const table = html(
    "div",
    { id: "ratings-plot", role: "table", "aria-label": "Ratings", "--ticks": ticks },
    ratingRow("columnheader", { class: "rating head" }, [["#"], ["Bot"], ["Elo"], axis, ["Wins"], ["Ahead"]]),
    ...shown.map((row) => botsRating(row, scale)),
  );
  return [table, ...more];
}

/** @param {string[]} names */
function unratedList(names) {
  return foldedList("unrated", names, MOST_UNFOLDED_RATINGS, (name) => [
    html("a", { href: linkTo({ bot: name }) }, named(name)),
    DATA.table.skipped.includes(name) ? " was left out, since it could not start." : " no longer plays.",
  ]);
}

function drawRatings() {
  const [rows, unrated] = [foundRows(), foundUnrated()];
  const isSearching = Boolean(currentRoute().get("find"));
  const others = unrated.length ? `, and ${grouped(unrated.length)} without a rank` : "";
  const found = isSearching
    ? `Found ${grouped(rows.length)} of ${counted(field.bots.length, "bot")}${others}.`
    : "";
  const nothing = isSearching ? "No bot has such a name." : "No bot has a rating yet.";
  return [
    note("Pick a bot to open its page. Ahead is the chance that it is really stronger than the next."),
    html("p", { class: "note", id: "found", role: "status" }, found),
    panel(
      ...(rows.length ? ratingsTable(rows) : []),
      ...(unrated.length ? unratedList(unrated) : []),
      ...(rows.length + unrated.length ? [] : [html("p", {}, nothing)]),
      note(
        "Two bots differ by more than luck when the gap is about 1.4 times their ± or more. ",
        DATA.table.method,
      ),
    ),
  ];
}
