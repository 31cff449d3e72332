// A knockout's bracket, whole or as far as a show has come.

/** @param {Bracket} bracket @param {number} round */
function roundName({ rounds }, round) {
  return ["Final", "Semi-finals", "Quarter-finals"][rounds - round] ?? `Round ${round}`;
}

/** @param {Bracket} bracket @param {Match} match */
function matchName(bracket, { round, place }) {
  const name = roundName(bracket, round);
  if (round === bracket.rounds) return name;
  return name.endsWith("s") ? `${name.slice(0, -1)} ${place + 1}` : `${name}, match ${place + 1}`;
}

/** @param {Match} match @returns {Child[]} */
function resultInWords({ sides, result }) {
  const parts = result?.split(/\{(\d)\}/) ?? [];
  return parts.map((part, index) => (index % 2 ? named(sides[Number(part)].name ?? "") : part));
}

/** @param {Match | undefined} match */
function deciderOf(match) {
  return [...field.replays.values()].find(({ game }) => game === match?.decider);
}

/** @param {Bracket} bracket @param {Match} match */
function deciderLink(bracket, match) {
  const replay = deciderOf(match);
  const label = `Deciding game: ${matchName(bracket, match)}`;
  return replay
    ? [html("a", { href: linkTo({ game: replay.id }), "aria-label": label }, "Deciding game")]
    : [];
}

/** @param {Match} match @param {number} index @param {boolean} isTold @param {number} told */
function drawSide(match, index, isTold, told) {
  const { name, seed, from, wins } = match.sides[index];
  if (name === null || (from !== null && from >= told)) {
    return html("div", { class: "side unknown" }, html("small"), html("span", {}, "To be decided"));
  }
  const hasWon = isTold && match.winner === index;
  return html(
    "div",
    { class: `side ${hasWon ? "won" : isTold && match.winner !== null ? "lost" : ""}` },
    html("small", { title: "Seed" }, String(seed)),
    named(name),
    html("span", { class: "wins" }, isTold ? `${hasWon ? "✓ " : ""}${wins}` : ""),
  );
}

/**
 * How many rows a round's column has. Where byes leave no two first-round matches with the same next match,
 * each stands level with its next, which halves the bracket's height.
 * @param {Bracket} bracket @param {number} round
 */
function rowsOfRound({ rounds, matches }, round) {
  const firsts = matches.filter((match) => match.round === 1);
  const isSparse = rounds > 1 && new Set(firsts.map(({ place }) => place >> 1)).size === firsts.length;
  return 2 ** (rounds - (round === 1 && isSparse ? 2 : round));
}

/**
 * @param {Bracket} bracket
 * @param {number} told How many of the matches, in their order, may be given away.
 * @param {(match: Match) => Child[]} extra What goes under a match.
 */
function drawBracket(bracket, told, extra) {
  const columns = Array.from({ length: bracket.rounds }, (_, earlier) => {
    const round = earlier + 1;
    const rows = rowsOfRound(bracket, round);
    const isLevel = rows === rowsOfRound(bracket, round + 1);
    const matches = bracket.matches.flatMap((match, index) => {
      if (match.round !== round) return [];
      const isFed = match.sides.some(({ from }) => from !== null);
      const box = html(
        "div",
        { class: `match ${index === told ? "next" : ""} ${isFed ? "fed" : ""}` },
        ...[0, 1].map((side) => drawSide(match, side, index < told, told)),
        ...(index < told && match.hasForfeits ? [note(...resultInWords(match))] : []),
        ...extra(match),
      );
      const turn = isLevel ? "level" : match.place % 2 ? "lower" : "upper";
      return [html("li", { class: turn, "--row": (isLevel ? match.place >> 1 : match.place) + 1 }, box)];
    });
    return html(
      "div",
      { class: "round" },
      html("h3", {}, roundName(bracket, round)),
      html("ul", { "--rows": rows }, ...matches),
    );
  });
  const attributes = { id: "tree", tabindex: 0, role: "group", "aria-label": "The bracket" };
  return html(
    "div",
    { ...attributes, "--rows": rowsOfRound(bracket, 1), "--rounds": bracket.rounds },
    ...columns,
  );
}

/** @param {Bracket} bracket */
function knockoutSummary({ bestOf, matches }) {
  return html(
    "p",
    { id: "summary" },
    `${counted(matches.length + 1, "bot")} · best of ${counted(bestOf, "game")} · ${rulesInWords()}`,
  );
}

/** @param {Bracket} bracket @returns {View} */
function bracketView(bracket) {
  const tree = drawnSection("bracket", "Bracket", () => [
    html(
      "div",
      { class: "invitation" },
      html("a", { class: "button primary", href: linkTo({ show: 0 }) }, "Start the show"),
      note(
        "The show plays each match's deciding game, and keeps every result back until then. To put it on " +
          "a projector without passing this page, open this address with #show at its end.",
      ),
    ),
    drawBracket(bracket, Infinity, (match) => deciderLink(bracket, match)),
  ]);
  const viewer = new Viewer(null);
  const verdict =
    bracket.winner === null ? ["It is not over yet."] : [named(bracket.winner), " wins the knockout."];
  return {
    title: DATA.table.title,
    page: {},
    nodes: [tree.node, viewer.node],
    sections: [tree, viewer],
    keys: viewer,
    showBanner: () =>
      showBanner(
        pageHeading(DATA.table.title),
        knockoutSummary(bracket),
        madeLine(),
        html("p", { id: "verdict" }, ...verdict),
      ),
  };
}
