// Which sections make up each kind of page.

/**
 * @typedef {object} View
 * @property {string} title
 * @property {RouteFields} page The link to its top.
 * @property {HTMLElement[]} nodes
 * @property {Section[]} sections
 * @property {() => void} showBanner
 * @property {{actionFor: (event: KeyboardEvent) => (() => void) | undefined}} [keys] Takes the shortcuts.
 */

/** @typedef {{key: string, make: () => View}} ViewChoice A view stays for as long as the key does. */

const COMPACT = { mostBots: 6, longestName: 11 };

/** @returns {View} */
function everyonesView() {
  const caveats = html("div", { id: "caveats" });
  const overview = html("div", { id: "overview" });
  const ratings = drawnSection("ratings", "Ratings", drawRatings);
  const viewer = new Viewer(null);
  const grid = new Grid();
  const others = [
    viewer,
    drawnSection("habits", "Style", drawStyles),
    drawnSection("faults", "Faults", drawEveryonesFaults),
  ];
  const hasBots = field.bots.length > 0;
  overview.append(ratings.node, ...(hasBots ? [grid.node] : []));
  return {
    title: DATA.table.title,
    page: { bot: DATA.own ? "" : null },
    nodes: [caveats, overview, ...(hasBots ? others : []).map(({ node }) => node)],
    sections: hasBots ? [ratings, grid, ...others] : [ratings],
    keys: viewer,
    showBanner() {
      showEveryonesBanner();
      redraw(
        caveats,
        DATA.table.caveats.map((caveat) => html("p", { class: "caveat" }, caveat)),
      );
      overview.classList.toggle(
        "compact",
        hasBots &&
          field.bots.length <= COMPACT.mostBots &&
          field.bots.every((bot) => field.nameOf(bot).length <= COMPACT.longestName),
      );
    },
  };
}

/** What anyone may see. @param {Version} who @param {Viewer} viewer @param {() => Version} latest */
function publicSections(who, viewer, latest) {
  const versions = drawnSection("versions", "Versions", () => drawVersions(latest()));
  if (field.rowOf(who) < 0) return [versions, viewer];
  return [
    versions,
    drawnSection("rivals", "Head to head", () => drawRivals(who)),
    drawnSection("habits", "Style", () => [styleNote(), styleCard(who)]),
    viewer,
  ];
}

/** @param {Version | undefined} who */
function hasFaults(who) {
  if (!who) return false;
  const { own } = DATA;
  const bot = field.bots[field.rowOf(who)];
  const isOwn = own?.entrant === who.entrant && own.number === who.number;
  return Boolean((bot && faultsInWords(bot)) || (isOwn && own.faults.length));
}

/** @param {string} entrant @param {number} number The version that the link asks for, or 0. */
function notFoundSection(entrant, number) {
  const isLeftOut = !number && DATA.table.skipped.includes(entrant);
  const words = isLeftOut
    ? "This bot was left out, since it could not start. Its private page says why."
    : `No bot of this name ${number ? `has a version ${number}` : "has played"}. Search for it above.`;
  return drawnSection("unknown", isLeftOut ? "Left out" : "Not found", () => [panel(html("p", {}, words))]);
}

/** @param {string} entrant @param {Version | undefined} who @param {number} number @returns {View} */
function botsView(entrant, who, number) {
  const own = DATA.own?.entrant === entrant ? DATA.own : undefined;
  const isReviewed = own && who?.number === own.number;
  const page = who ? field.routeOf(who) : { bot: entrant };
  const latest = () => /** @type {Version} */ (field.find(entrant, who?.number ?? 0));
  const viewer = new Viewer(who ?? null);
  /** @type {Section[]} */
  const sections = own?.submission || own?.cause ? [submissionSection()] : [];
  const lead = sections.length;
  if (who) {
    const faults = drawnSection("faults", "Faults", () =>
      drawBotsFaults(who, isReviewed ? DATA.own : undefined),
    );
    const review = drawnSection("review", "Review", () => drawReview(DATA.own?.review ?? null, page));
    // Faults are the first thing for an author to mend, and for a reader to know of a rating.
    sections.push(
      ...(hasFaults(who) ? [faults] : []),
      ...publicSections(who, viewer, latest),
      ...(isReviewed ? [review] : []),
      ...(hasFaults(who) || field.rowOf(who) < 0 ? [] : [faults]),
    );
  } else if (!own || number) {
    sections.push(notFoundSection(entrant, number));
  }
  if (own) sections.push(logSection());
  if (own && DATA.handout) {
    if (!own.submission?.isClosed) sections.splice(lead + (hasFaults(who) ? 1 : 0), 0, trialSection());
    sections.splice(isNewcomer() ? 0 : sections.length, 0, handoutSection());
  }
  return {
    title: `${entrant} · ${DATA.table.title}`,
    page,
    nodes: sections.map(({ node }) => node),
    sections,
    keys: viewer,
    showBanner: () => showBotsBanner(entrant, who && latest()),
  };
}

/** @param {URLSearchParams} route @returns {ViewChoice} */
function chooseView(route) {
  const { own, bracket } = DATA;
  if (bracket) {
    const isShow = route.has("show");
    return {
      key: isShow ? "show" : "bracket",
      make: () => (isShow ? showView(bracket) : bracketView(bracket)),
    };
  }
  const name = route.get("bot") ?? own?.entrant ?? "";
  if (name === "") return { key: `everyone ${field.bots.length > 0}`, make: everyonesView };
  // A live page has rows only for the versions that play, and its own part may lag behind those.
  const usual = own?.entrant === name && !route.has("bot") && !DATA.table.isLive ? own.number : null;
  const asked = wholeFrom(route.get("v"), 0);
  const nearest = field.find(name, asked || (usual ?? 0));
  const who = asked && nearest?.number !== asked ? undefined : nearest;
  const key = JSON.stringify([
    name,
    who?.number ?? asked,
    who && field.rowOf(who) >= 0,
    own?.number,
    hasFaults(who),
    Boolean(DATA.handout),
    own?.submission?.isClosed,
  ]);
  return { key, make: () => botsView(who?.entrant ?? name, who, asked) };
}
