// Each bot's style: when it hits, where it stays, and what comes of it.

/** @param {Bot} bot */
function hitPlot({ hitPercent }) {
  const bars = hitPercent.flatMap((rate, points) => rate === null ? [] : [
    svg("g", {},
      svg("title", {}, `Hits ${rate}% of the time on ${counted(points, "point")}`),
      svg("rect", { class: "asked", x: points, width: 0.85, y: 0, height: 100 }),
      svg("rect", { class: "hit", x: points, width: 0.85, y: 100 - rate, height: rate })),
  ]);
  const last = hitPercent.length - 1;
  /** @type {[number, string][]} */
  const labels = [];
  for (let points = 0; points <= last; points += 10) {
    labels.push([points + 0.5, points === last ? `${points}+` : String(points)]);
  }
  return html("figure", { role: "img", "aria-label": "Hit rate by the hand's points" },
    html("div", { class: "plot" }, ...plotParts(hitPercent.length, bars, labels)));
}

/** @param {[term: string, value: string][]} facts */
function factLines(facts) {
  return facts.map(([term, value], index) =>
    html("div", { class: index === 0 ? "first" : "" }, html("dt", {}, term), html("dd", {}, value)));
}

/** @param {Bot} bot @param {string} colour */
function profile(bot, colour) {
  const stays = factLines([
    ["Mean stay, behind", fixed(bot.staysOn.behind, 1)],
    ["Mean stay, level", fixed(bot.staysOn.level, 1)],
    ["Mean stay, ahead", fixed(bot.staysOn.ahead, 1)],
  ]);
  const outcomes = factLines([
    ["Rounds busted", percent(bot.busts, 1)],
    ["Rounds with a Flip 7", percent(bot.flip7s, 1)],
    ["Mean final score", fixed(bot.score, 0)],
    ["Time for a move", bot.thinks.replace("us", "µs").replace("-", "–")],
  ]);
  return html("article", { class: "panel profile", "--colour": colour },
    html("h3", {}, botLabel(bot.name, colour)), hitPlot(bot), html("dl", {}, ...stays, ...outcomes));
}

/** @param {Bot[]} bots A group. @param {number} firstRow */
function showHabits(bots, firstRow) {
  byId("profiles").replaceChildren(...bots.map((bot, index) => profile(bot, colourOf(firstRow + index))));
}
