// What a league hands out on a private page: the assignment, its points, ways to begin, and the reference.

/** @param {Handout["points"]} marks */
function pointsPanel(marks) {
  const rows = marks.map(({ mark, points }) => [
    Number.isNaN(Number(mark)) ? named(mark) : `A rating of ${mark}`,
    String(points),
  ]);
  return html(
    "div",
    { class: "panel", id: "points" },
    html("h3", {}, "Points"),
    plainTable(["As strong as", "Points"], rows),
    note(
      "Between two marks the points rise evenly. The grade comes from fresh games against the house bots, " +
        "the same for everybody, and not from your place in the standings.",
    ),
  );
}

/** @param {Handout} handout */
function startPanel({ web, starters, settings }) {
  /** @param {string} page @param {string} label */
  const siteLink = (page, label) => html("a", { class: "button", href: `${web}${page}.html` }, label);
  const zips = starters.map(({ language, url }) => html("a", { href: url, download: "" }, language));
  const clock = `${grouped(settings.move_ms)} ms for each answer`;
  return html(
    "div",
    { class: "panel", id: "start" },
    html("h3", {}, "Where to start"),
    html("p", {}, `This league has ${counted(settings.seats, "seat")}, ${rulesInWords()}, and ${clock}.`),
    ...(web
      ? [
          html(
            "p",
            { class: "choices" },
            siteLink("play", "Play the game"),
            siteLink("write", "Write a bot here"),
          ),
        ]
      : []),
    ...(zips.length
      ? [html("p", {}, "To work on your own machine, download a starter: ", ...withCommas(zips), ".")]
      : []),
  );
}

/** @param {string} id @param {string} title @param {?Markup} tree */
function referencePanel(id, title, tree) {
  return tree
    ? [html("details", { class: "panel", id }, html("summary", {}, title), drawMarkdown(tree))]
    : [];
}

/** @returns {Section} */
function makeHandoutSection() {
  const section = drawnSection("assignment", "Assignment", () => {
    const handout = /** @type {Handout} */ (DATA.handout);
    const points = handout.points?.length ? [pointsPanel(handout.points)] : [];
    return [
      ...(handout.assignment ? [panel(drawMarkdown(handout.assignment))] : []),
      html("div", { class: "halves" }, startPanel(handout), ...points),
      ...referencePanel("rules", "The rules of the game", handout.rules),
      ...referencePanel("protocol", "The protocol: what a bot reads and prints", handout.protocol),
    ];
  });
  /** Drawing it again would close what the reader has opened. @type {Handout | undefined} */
  let drawn;
  return {
    ...section,
    refresh() {
      if (drawn !== DATA.handout) section.refresh();
      drawn = DATA.handout;
    },
  };
}

const handoutSection = once(makeHandoutSection);

/** Settled once, so that the page does not turn over under a reader who has just handed in. */
const isNewcomer = once(() => DATA.own?.submission?.status === "missing");
