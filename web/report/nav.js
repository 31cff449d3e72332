// The bar of links to a page's sections, and the search for a bot.

/** Without case or accents. @param {string} text */
function searchable(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

/** The rows that the search leaves: all of them, if it is empty. */
function foundRows() {
  const sought = searchable(currentRoute().get("find") ?? "");
  return [...field.bots.keys()].filter(
    (row) =>
      !sought ||
      [field.bots[row].name, field.nameOf(field.bots[row])].some((name) => searchable(name).includes(sought)),
  );
}

/** The names that a search finds among the bots without a row: left out, or no longer playing. */
function foundUnrated() {
  const sought = searchable(currentRoute().get("find") ?? "");
  const rated = new Set(field.bots.map(({ entrant }) => entrant));
  const names = new Set([...DATA.table.skipped, ...field.versions.map(({ entrant }) => entrant)]);
  return [...names].filter((name) => sought && !rated.has(name) && searchable(name).includes(sought));
}

/** A private page opens on its own bot, so there the table needs an empty `bot`. @param {RouteFields} more */
function everyonesLink(more = {}) {
  return linkTo({ bot: DATA.own ? "" : null, ...more });
}

const SEARCH = html("input", {
  id: "find",
  type: "search",
  placeholder: "Find a bot",
  "aria-label": "Find a bot",
  autocomplete: "off",
  autocapitalize: "none",
  spellcheck: "false",
  enterkeyhint: "go",
});

/** @param {(text: string) => void} search */
function connectSearch(search) {
  SEARCH.oninput = () => search(SEARCH.value);
  SEARCH.onkeydown = ({ key }) => {
    if (key !== "Enter" || !SEARCH.value) return;
    const found = [
      ...foundRows().map((row) => field.routeOf(field.bots[row])),
      ...foundUnrated().map((bot) => ({ bot })),
    ];
    const best = found.find(({ bot }) => searchable(bot) === searchable(SEARCH.value)) ?? found[0];
    if (best) location.hash = linkTo(best);
  };
  byId("nav").append(html("div", { class: "column" }, html("div", { id: "links" }), SEARCH));
  // The bar's height depends on how it wraps, and a heading must stop just below it.
  new ResizeObserver(measureNav).observe(byId("nav"));
}

function measureNav() {
  const covers = getComputedStyle(byId("nav")).position === "sticky" ? byId("nav").offsetHeight : 0;
  document.documentElement.style.setProperty("--nav", `${covers}px`);
}

/** @param {Section} section */
function goToSection({ node }) {
  node.scrollIntoView();
  node.querySelector("h2")?.focus({ preventScroll: true });
}

/** @param {Section[]} sections @param {RouteFields} page */
function showNav(sections, page) {
  const links = sections.map((section) =>
    Object.assign(html("a", { href: linkTo({ ...page, at: section.id }) }, section.title), {
      /** The game and the step stay in the link. @param {MouseEvent} event */
      onclick(event) {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        amendRoute({ at: section.id });
        goToSection(section);
      },
    }),
  );
  const { own } = DATA;
  const home = own && page.bot !== own.entrant ? [html("a", { href: "#", class: "home" }, "Your bot")] : [];
  byId("links").replaceChildren(...home, ...links);
  byId("nav").hidden = sections.length === 0 || Boolean(DATA.bracket);
  if (document.activeElement !== SEARCH) SEARCH.value = currentRoute().get("find") ?? "";
  measureNav();
}
