// The top of a page: what it is about, and when it was made.

const MOST_NAMED_AS_RATED = 8;

/** Five cards from all along the edition's list. */
function drawFan() {
  const kinds = DATA.table.cards.filter(({ use }) => use !== "topic");
  const cards = [3, 12, kinds.length - 6, 7, kinds.length - 3].map((kind, index) =>
    html("span", { "--turn": index - 2 }, drawCard(kinds[kind])),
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
  const changes = Object.entries(deck).map(([card, copies]) => `${copies || "no"} ${cardNamed(card).title}`);
  const house = changes.length ? ` · a deck with ${changes.join(", ")}` : "";
  return `${rules} rules, to ${grouped(target)}${house}`;
}

function madeLine() {
  const { isLive, made } = DATA.table;
  const stale = news.trouble === "lost" ? [" · the league cannot be reached just now"] : [];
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
  const house = bots.filter(({ isHouse }) => isHouse).length;
  const entrants = new Set(bots.map(({ entrant }) => entrant)).size;
  const versions = bots.length > entrants ? ` in ${counted(bots.length, "version")}` : "";
  const players = house
    ? `${counted(entrants - house, "entrant")} and ${counted(house, "house bot")}`
    : counted(entrants, "bot") + versions;
  const summary = [counted(games, "game"), players, counted(seats, "seat")];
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
  const rank = `${bot?.isHouse ? "House bot · " : ""}Rank ${row + 1} of ${grouped(field.bots.length)}`;
  const place = bot ? rank : "No longer in the standings";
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
  const alias = own && own.name !== entrant ? [" Others see your bot under the name above."] : [];
  showBanner(
    html("a", { class: "back", href: everyonesLink() }, named(DATA.table.title), ": all bots"),
    pageHeading(version ? field.nameOf(version) : entrant),
    ...(version ? standingLines(version) : []),
    ...(DATA.table.beingRated.includes(entrant) ? [html("p", { class: "busy" }, "Being rated now")] : []),
    ...(own ? [html("p", { id: "private" }, "This page is private: keep it to yourself.", ...alias)] : []),
    madeLine(),
  );
}
