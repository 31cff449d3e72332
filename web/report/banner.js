// The top of a page: what it is about, and when it was made.

const MOST_NAMED_AS_RATED = 8;

function drawFan() {
  const cards = ["3", "12", "x2", "7", "freeze"].map((card, index) =>
    furnish(drawCard(card), { "--turn": index - 2 }, []),
  );
  return html("div", { id: "fan", "aria-hidden": "true" }, ...cards);
}

/** @param {Child[]} lines */
function showBanner(...lines) {
  redraw(byId("banner"), [
    html("div", { class: "column" }, html("div", { class: "lines" }, ...lines), drawFan()),
  ]);
}

/** @param {string} title */
function pageHeading(title) {
  return html("h1", { tabindex: -1 }, named(title));
}

function rulesInWords() {
  const { rules, target, deck } = DATA.table;
  const changes = Object.entries(deck).map(([card, copies]) => `${copies || "no"} ${cardTitle(card)}`);
  const house = changes.length ? ` · a deck with ${changes.join(", ")}` : "";
  return `${rules} rules, to ${grouped(target)}${house}`;
}

function madeLine() {
  const { isLive, made } = DATA.table;
  const stale = news.isLost ? [" · the league cannot be reached just now"] : [];
  return html("p", { id: "made" }, isLive ? "Updated " : "Made ", timeOf(made), ...stale);
}

function beingRatedLine() {
  const { beingRated } = DATA.table;
  if (beingRated.length === 0) return html("p", { id: "being-rated" }, "Nobody is waiting for games.");
  const names = beingRated.slice(0, MOST_NAMED_AS_RATED).map((name) => named(name));
  const more = beingRated.length - names.length;
  return html(
    "p",
    { id: "being-rated", class: "busy" },
    "Being rated now: ",
    ...withCommas(names),
    more ? ` and ${more} more` : "",
  );
}

function showEveryonesBanner() {
  const { title, games, bots, seats, verdict, isLive } = DATA.table;
  const entrants = new Set(bots.map(({ entrant }) => entrant)).size;
  const versions = bots.length > entrants ? ` in ${counted(bots.length, "version")}` : "";
  const summary = [counted(games, "game"), counted(entrants, "bot") + versions, counted(seats, "seat")];
  showBanner(
    pageHeading(title),
    html("p", { id: "summary" }, [...summary, rulesInWords()].join(" · ")),
    madeLine(),
    html("p", { id: "verdict" }, verdict || "No game has been played."),
    ...(isLive ? [beingRatedLine()] : []),
  );
}

/** @param {Version} version @returns {Child[]} */
function standingLines(version) {
  const row = field.rowOf(version);
  const [bot, next] = [field.bots[row], field.bots[row + 1]];
  const place = bot ? `Rank ${row + 1} of ${grouped(field.bots.length)}` : "No longer in the table";
  const lines = [html("p", { id: "verdict" }, `${place} · `, ...ratingText(version), " Elo")];
  if (!bot) return lines;
  const ahead =
    next && bot.ahead !== "-"
      ? [
          ` The chance that it is really stronger than the next, `,
          named(field.nameOf(next)),
          `, is ${bot.ahead}.`,
        ]
      : [];
  return [
    ...lines,
    html("p", { id: "summary" }, `It won ${grouped(bot.wins)} of ${counted(bot.games, "game")}.`, ...ahead),
  ];
}

/** @param {string} entrant @param {Version | undefined} version */
function showBotsBanner(entrant, version) {
  const own = DATA.own?.entrant === entrant ? DATA.own : undefined;
  const alias = own && own.name !== entrant ? [" Others see ", named(own.name), " only by this alias."] : [];
  showBanner(
    html("a", { class: "back", href: everyonesLink() }, named(DATA.table.title), ": all bots"),
    pageHeading(version ? field.nameOf(version) : entrant),
    ...(version ? standingLines(version) : []),
    ...(DATA.table.beingRated.includes(entrant) ? [html("p", { class: "busy" }, "Being rated now")] : []),
    ...(own ? [html("p", { id: "private" }, "This page is private: keep it to yourself.", ...alias)] : []),
    madeLine(),
  );
}
