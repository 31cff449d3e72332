// How two bots fared against each other, and a bot's list of whom it beats and loses to.

const MOST_UNFOLDED_RIVALS = 10;

/** @typedef {"beats" | "close" | "loses" | "unmet" | "uncounted"} Standing */

/** @param {?Meeting} meeting @returns {Standing} */
function standingOf(meeting) {
  if (!meeting) return "uncounted";
  if (meeting.games === 0) return "unmet";
  return !meeting.isClear ? "close" : meeting.won > meeting.lost ? "beats" : "loses";
}

/** 100% is kept for a bot that was never beaten. @param {Meeting} meeting */
function shareOf({ won, lost }) {
  const share = won / (won + lost);
  return won && lost ? Math.min(Math.max(share, 0.01), 0.99) : share;
}

/** @param {Who} own @param {Who} rival @returns {Child[]} */
function meetingInWords(own, rival) {
  const meeting = field.meeting(own, rival);
  if (!meeting) return ["The games of ", botLink(own), " and ", botLink(rival), " are not counted yet."];
  const { games, won, lost } = meeting;
  const [first, second] = (won >= lost ? [own, rival] : [rival, own]).map(botLink);
  const score = `${grouped(Math.max(won, lost))} to ${grouped(Math.min(won, lost))}`;
  if (games === 0) return [first, " and ", second, " have not met."];
  if (won + lost === 0) return [first, " and ", second, ` met in ${counted(games, "game")}, and won none.`];
  if (meeting.isClear) return [first, " beats ", second, ` ${score}: more than luck explains.`];
  return [first, won === lost ? " is level with " : " leads ", second, ` ${score}: too close to call.`];
}

/** @param {{rival: Bot, meeting: ?Meeting}} line */
function rivalLine({ rival, meeting }) {
  if (!meeting?.games) return [botLink(rival)];
  const { games, won, lost } = meeting;
  if (won + lost === 0) {
    return [botLink(rival), html("span", { class: "score" }, `0 to 0 in ${counted(games, "game")}`)];
  }
  return [
    botLink(rival),
    html("span", { class: "score" }, `${grouped(won)} to ${grouped(lost)}`),
    html("span", { class: "share", "--span": across(shareOf(meeting)) }),
  ];
}

/** @param {Who} who */
function drawRivals(who) {
  if (!field.pairs) return [panel(html("p", { "aria-busy": "true" }, "Counting…"))];
  const rivals = field.bots
    .filter((bot) => keyOf(bot) !== keyOf(who))
    .map((rival) => ({ rival, meeting: field.meeting(who, rival) }));
  /** @type {[Standing, string][]} */
  const kinds = [
    ["beats", "Beats"],
    ["close", "Too close to call"],
    ["loses", "Loses to"],
    ["unmet", "Not met"],
    ["uncounted", "Not counted yet"],
  ];
  const lists = kinds.flatMap(([standing, title]) => {
    const lines = rivals.filter(({ meeting }) => standingOf(meeting) === standing);
    if (standing.startsWith("un") && lines.length === 0) return [];
    const heading = html("h3", {}, `${title} `, html("small", {}, grouped(lines.length)));
    const list = lines.length
      ? foldedList(standing, lines, MOST_UNFOLDED_RIVALS, rivalLine)
      : [note("Nobody.")];
    return [html("div", { class: `panel ${standing}` }, heading, ...list)];
  });
  return [
    note(
      "The games that it won with each rival at the table, against those that the rival won. " +
        "“Beats” and “loses to” mean by more than luck explains.",
    ),
    html("div", { class: "rival-lists" }, ...lists),
  ];
}
