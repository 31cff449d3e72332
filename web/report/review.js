// `flip7 review` on a private page: the bot's habits, and its costliest moves.

const MOST_UNFOLDED_HABITS = 8;

/** @param {Mistake} mistake @param {Move} move */
function moveInWords(mistake, { turn, seat, pick }) {
  if (turn) return `${turn} on ${typeset(String(mistake.points))}`;
  const target = field.replays.get(mistake.replay)?.seats[seat];
  const name = target ? field.nameOf(target, "seat") : `seat ${seat}`;
  const [{ use }, title] = [cardNamed(mistake.card ?? ""), titleOf(mistake.card ?? "")];
  const isOwn = seat === mistake.seat;
  if (pick) return `${isOwn ? "its own" : `${name}'s`} ${titleOf(pick)} for the ${title}`;
  if (use === "topic") return isOwn ? `to keep the ${title}` : `the ${title} against ${name}`;
  return `${title} ${use === "played" ? "on" : "to"} ${isOwn ? "itself" : name}`;
}

/** @param {Mistake} mistake @returns {Child[]} */
function mistakeInWords(mistake) {
  const { played, better } = mistake;
  return [
    "It chose ",
    html("b", {}, moveInWords(mistake, played)),
    ` (${played.win} to win). Better: `,
    html("b", {}, moveInWords(mistake, better)),
    ` (${better.win}).`,
  ];
}

/** What the review says at this step of a replay, if anything. @param {Story} story @param {number} step */
function remarkOn({ replay }, step) {
  const mistake = DATA.own?.review?.costliest.find((each) => each.replay === replay.id && each.step === step);
  return mistake ? ["The next move is costly. ", ...mistakeInWords(mistake)] : [];
}

/** @param {Review} review */
function habitsTable({ habits }) {
  const costly = habits.filter(({ cost }, index) => index === 0 || Number(cost) > 0);
  const [shown, more] = fold("habits", costly, MOST_UNFOLDED_HABITS);
  const table = plainTable(
    ["Habit", "Wins lost in 100", "How often"],
    shown.map(({ words, cost, share, occasions }) => [
      html(
        "span",
        {},
        capitalised(words),
        html("i", { class: "cost", "--span": across(Number(cost) / Number(shown[0].cost) || 0) }),
      ),
      cost,
      `${share} of ${grouped(occasions)}`,
    ]),
  );
  return [table, ...more];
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
      `${judged}${grouped(mistakes)}, worth ${cost} wins in 100 games. `,
      "These are a model's estimates.",
    ),
    html(
      "div",
      { class: "halves" },
      panel(html("h3", {}, "Habits"), ...habitsTable(review)),
      panel(html("h3", {}, "Costliest moves"), html("ol", { id: "costliest" }, ...moves)),
    ),
  ];
}
