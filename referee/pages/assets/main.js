// Fills in the page.

const SHORT_NAME = 11;

function showHeader() {
  const { games, bots, seats, rules, target, deck, verdict, caveats } = TOURNAMENT;
  const houseRules = Object.entries(deck).map(([card, copies]) => `${copies || "no"} ${cardTitle(card)}`);
  byId("summary").textContent = [
    counted(games, "game"),
    counted(bots.length, "bot"),
    counted(seats, "seat"),
    `${rules} rules, to ${grouped(target)}`,
    ...(houseRules.length > 0 ? [`a deck with ${houseRules.join(", ")}`] : []),
  ].join(" · ");
  byId("verdict").textContent = verdict;
  byId("caveats").append(...caveats.map((caveat) => html("p", { class: "caveat" }, caveat)));
  const hand = ["3", "12", "x2", "7", "freeze"];
  byId("fan").append(...hand.map((card, index) => furnish(drawCard(card), { "--turn": index - 2 }, [])));
}

/** @param {number} firstRow */
function showGroup(firstRow) {
  const bots = TOURNAMENT.bots.slice(firstRow, firstRow + TOURNAMENT.groupSize);
  showRatings(bots, firstRow);
  showRivals(bots, firstRow);
  showHabits(bots, firstRow);
}

function showBots() {
  const { bots, groupSize } = TOURNAMENT;
  const menu = /** @type {HTMLSelectElement} */ (byId("group"));
  for (let row = 0; row < bots.length; row += groupSize) {
    menu.append(html("option", { value: row }, `Ranks ${row + 1}–${Math.min(row + groupSize, bots.length)}`));
  }
  menu.hidden = bots.length <= groupSize;
  menu.onchange = () => showGroup(Number(menu.value));
  const isCompact = bots.length <= FEW_BOTS && bots.every(({ name }) => name.length <= SHORT_NAME);
  byId("overview").classList.toggle("compact", isCompact);
  showGroup(0);
}

byId("program").textContent = TOURNAMENT.program;
byId("level-margin").textContent = String(TOURNAMENT.levelMargin);
showHeader();
showBots();
showReplays();
showFaults();
