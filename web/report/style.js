// A bot's style: when it hits, where it stays, and what comes of it.

const MOST_STYLES = 10;

/** @param {Profile} profile */
function hitPlot({ hitPercent }) {
  const bars = hitPercent.flatMap((rate, points) =>
    rate === null
      ? []
      : [
          svg(
            "g",
            {},
            svg("title", {}, `Hits ${rate}% of the time on ${counted(points, "point")}`),
            svg("rect", { class: "asked", x: points, width: 0.85, y: 0, height: 100 }),
            svg("rect", { class: "hit", x: points, width: 0.85, y: 100 - rate, height: rate }),
          ),
        ],
  );
  const last = hitPercent.length - 1;
  /** @type {Labels} */
  const labels = [];
  for (let points = 0; points <= last; points += 10) {
    labels.push([(points + 0.5) / hitPercent.length, points === last ? `${points}+` : String(points)]);
  }
  const rates = hitPercent.flatMap((rate, points) =>
    rate === null || points % 5 ? [] : `${rate}% on ${points}`,
  );
  return html(
    "div",
    { class: "plot", role: "img", "aria-label": `How often it hits: ${rates.join(", ")}` },
    ...plotParts(hitPercent.length, bars, labels),
  );
}

/** @param {[term: string, value: string][]} facts */
function factList(facts) {
  return html(
    "dl",
    {},
    ...facts.map(([term, value]) => html("div", {}, html("dt", {}, term), html("dd", {}, value))),
  );
}

/** @param {Who} who @param {Child[]} heading */
function styleCard(who, ...heading) {
  const profile = field.profileOf(who);
  if (!profile) return panel(...heading, note("Its style is not known yet."));
  const stays = factList([
    ["Mean stay, behind", fixed(profile.staysOn.behind, 1)],
    ["Mean stay, level", fixed(profile.staysOn.level, 1)],
    ["Mean stay, ahead", fixed(profile.staysOn.ahead, 1)],
  ]);
  const outcomes = factList([
    ["Rounds busted", typeset(profile.busts)],
    ["Rounds with a Flip 7", typeset(profile.flip7s)],
    ["Mean final score", typeset(profile.score)],
    ["Time for a move", typeset(profile.thinks)],
  ]);
  return html(
    "div",
    { class: `panel profile ${heading.length ? "" : "alone"}`, "--colour": field.colourOf(who) },
    ...heading,
    hitPlot(profile),
    html("div", {}, stays, outcomes),
  );
}

function styleNote() {
  const shield = DATA.table.cards.find(({ use }) => use === "shield");
  return note(
    `How often a bot hits, by the points in its hand${shield ? `, when it holds no ${shield.title}` : ""}. ` +
      `Behind and ahead mean by over ${field.detail.levelMargin} banked points, against the best rival.`,
  );
}

function drawStyles() {
  const bots = foundRows().map((row) => field.bots[row]);
  const cards = bots.slice(0, MOST_STYLES).map((bot) => styleCard(bot, html("h3", {}, botLink(bot))));
  const rest = bots.length - cards.length;
  return [
    styleNote(),
    html("div", { id: "profiles" }, ...cards),
    ...(rest
      ? [note(`These are the best ${cards.length}. Every other bot has its style on its own page.`)]
      : []),
  ];
}
