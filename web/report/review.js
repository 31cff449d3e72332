// `flip7 review` on a private page: the bot's habits, and its costliest moves.

// In wins in 100. Any less would show as 0.0.
const LEAST_COST_SHOWN = 0.05;

/** @param {Mistake} mistake @param {Mistake["played"]} move */
function moveInWords({ replay, seat, points, card }, move) {
  if (typeof move !== "number") return `${move} on ${points}`;
  const target = field.replays.get(replay)?.seats[move];
  const name = move === seat ? "itself" : target ? field.nameOf(target, "seat") : `seat ${move}`;
  return `${cardTitle(card ?? "")} ${card === "second_chance" ? "to" : "on"} ${name}`;
}

/** @param {Mistake} mistake @returns {Child[]} */
function mistakeInWords(mistake) {
  const { played, better, playedWin, betterWin } = mistake;
  return [
    "It chose ",
    html("b", {}, moveInWords(mistake, played)),
    ` (${percent(playedWin, 1)} to win). Better: `,
    html("b", {}, moveInWords(mistake, better)),
    ` (${percent(betterWin, 1)}).`,
  ];
}

/** What the review says at this step of a replay, if anything. @param {Story} story @param {number} step */
function remarkOn({ replay }, step) {
  const mistake = DATA.own?.review?.costliest.find((each) => each.replay === replay.id && each.step === step);
  return mistake ? ["The next move is costly. ", ...mistakeInWords(mistake)] : [];
}

/** @param {Review} review */
function habitsTable({ habits }) {
  const shown = habits.filter(({ cost }, index) => index === 0 || cost >= LEAST_COST_SHOWN);
  return plainTable(
    ["Habit", "Wins lost in 100", "How often"],
    shown.map(({ words, cost, mistakes, occasions }) => [
      html(
        "span",
        {},
        capitalised(words),
        html("i", { class: "cost", "--span": across(cost / shown[0].cost || 0) }),
      ),
      fixed(cost, 1),
      `${percent(mistakes / occasions, 1)} of ${grouped(occasions)}`,
    ]),
  );
}

/** @param {?Review} review @param {RouteFields} page */
function drawReview(review, page) {
  if (!review) return [panel(html("p", {}, "There are no games to review yet."))];
  const { games, decisions, mistakes, cost, costliest } = review;
  const judged =
    `Of ${counted(decisions, "decision")} in ${counted(games, "game")}, ` +
    "the champion finds a better move in ";
  if (mistakes === 0) return [panel(html("p", {}, `${judged}none.`))];
  const moves = costliest.map((mistake) => {
    const replay = field.replays.get(mistake.replay);
    const link = html(
      "a",
      { href: linkTo({ ...page, game: mistake.replay, step: mistake.step }) },
      `Round ${mistake.round} of ${replay ? gameName(replay) : "a game"}`,
    );
    return html("li", {}, link, html("p", {}, ...mistakeInWords(mistake)));
  });
  return [
    note(
      `${judged}${grouped(mistakes)}, worth ${fixed(cost, 1)} wins in 100 games. `,
      "These are a model's estimates.",
    ),
    html(
      "div",
      { class: "halves" },
      panel(html("h3", {}, "Habits"), habitsTable(review)),
      panel(html("h3", {}, "Costliest moves"), html("ol", { id: "costliest" }, ...moves)),
    ),
  ];
}
