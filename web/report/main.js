// Keeps the page in step with its link and its data.

const SCROLL_REST_MS = 150;

/** Whether more than a sliver of it is in the window, below the bar of links. @param {Element} node */
function isOnScreen(node) {
  const { top, bottom, height } = node.getBoundingClientRect();
  const covered = Math.max(0, byId("nav").getBoundingClientRect().bottom);
  return Math.min(bottom, innerHeight) - Math.max(top, covered) > Math.min(height, innerHeight) / 4;
}

class Page {
  /** @type {?View} */
  view = null;
  key = "";
  /** Where the reader left each view, for the Back button. @type {Map<string, number>} */
  scrolls = new Map();

  /** Changes the view if the link or the data now call for another, and says whether it did. */
  choose() {
    const { key, make } = chooseView(currentRoute());
    if (key === this.key) return false;
    this.scrolls.set(this.key, scrollY);
    this.key = key;
    this.view = make();
    document.title = this.view.title;
    byId("view").replaceChildren(...this.view.nodes);
    showNav(this.view.sections, this.view.page);
    return true;
  }

  refresh() {
    this.view?.showBanner();
    for (const section of this.view?.sections ?? []) section.refresh();
  }

  follow() {
    for (const section of this.view?.sections ?? []) section.follow?.(currentRoute());
  }

  /** What the link points at: a section, a game's stage, or the word that it has no such game. */
  get target() {
    const route = currentRoute();
    const section = this.view?.sections.find(({ id }) => route.get("at") === id || route.get(id) === "");
    const hasGame = route.has("game") && !route.has("at");
    const game = document.querySelector("#missing:not([hidden])") ?? document.getElementById("stage");
    return { section, game: hasGame && !section ? /** @type {?HTMLElement} */ (game) : null };
  }

  /** Goes where the link points, or else to the top. */
  scroll() {
    const { section, game } = this.target;
    if (section) return goToSection(section);
    if (!game) return scrollTo(0, this.key.startsWith("everyone") ? (this.scrolls.get(this.key) ?? 0) : 0);
    game.scrollIntoView();
    game.focus({ preventScroll: true });
  }

  /** Once the reader has scrolled away from where the link points, it points at where they are. */
  keepUp() {
    const { section, game } = this.target;
    const node = section?.node ?? game;
    const route = currentRoute();
    if (node ? isOnScreen(node) : !route.has("at")) return;
    const here = scrollY > 0 ? this.view?.sections.find((each) => isOnScreen(each.node)) : undefined;
    const at = here?.id ?? (route.has("game") ? "top" : null);
    if (at !== route.get("at") || section) amendRoute({ ...(section && { [section.id]: null }), at });
  }

  navigate() {
    const hadView = this.view !== null;
    const isNew = this.choose();
    this.refresh();
    this.follow();
    if (isNew && hadView) document.querySelector("h1")?.focus({ preventScroll: true });
    this.scroll();
  }

  /** @param {string} text */
  search(text) {
    if (this.key.startsWith("everyone")) amendRoute({ find: text || null, at: null });
    else history.pushState(null, "", everyonesLink({ find: text }));
    if (this.choose()) this.refresh();
    const shown = this.view?.sections ?? [];
    for (const section of shown.filter(({ id }) => id === "ratings" || id === "habits")) section.refresh();
    const { top } = shown[0].node.getBoundingClientRect();
    if (top < 0) shown[0].node.scrollIntoView();
  }

  /** If the news calls for another view, the section that the reader is at stays where it is. */
  takeNews() {
    const anchor = scrollY > 0 && this.view?.sections.find(({ node }) => isOnScreen(node));
    const top = anchor ? anchor.node.getBoundingClientRect().top : 0;
    const isNew = this.choose();
    this.refresh();
    if (!isNew) return;
    this.follow();
    const twin = anchor && document.getElementById(anchor.id);
    if (twin) scrollBy(0, twin.getBoundingClientRect().top - top);
  }

  sayLinkIsDead() {
    this.view = null;
    byId("nav").hidden = true;
    redraw(byId("banner"), [html("div", { class: "column" }, pageHeading("This link no longer works"))]);
    const cure = "It has been replaced or withdrawn. Ask whoever runs the league for your new link.";
    byId("view").replaceChildren(html("p", { class: "caveat", role: "alert" }, cure));
  }

  /** The ratings come first, and who beat whom follows once it is unpacked. */
  async takeData() {
    if (news.trouble === "replaced") return this.sayLinkIsDead();
    if (!DATA.table || !DATA.detail) {
      byId("view").replaceChildren(html("p", { class: "caveat" }, "The league cannot be reached just now."));
      return;
    }
    const isFirst = this.view === null;
    const next = new Field(DATA);
    if (!isFirst) next.pairs = next.detail === field.detail ? field.pairs : await unpack(next.detail.pairs);
    field = next;
    byId("footer").textContent = `Made by flip7 ${DATA.table.program}. The cards are its own drawings.`;
    if (isFirst) {
      this.navigate();
    } else {
      this.takeNews();
    }
    if (next.pairs || next.bots.length === 0) return;
    const arrivedAt = scrollY;
    next.pairs = await unpack(next.detail.pairs);
    const hasStayed = scrollY === arrivedAt;
    this.view?.sections.find(({ id }) => id === "rivals")?.refresh();
    if (isFirst && hasStayed) this.scroll();
  }
}

function start() {
  const page = new Page();
  history.scrollRestoration = "manual";
  connectFolds(() => page.refresh());
  connectSearch((text) => page.search(text));
  addEventListener("hashchange", () => {
    forgetAmendment();
    if (page.view) page.navigate();
  });
  let resting = 0;
  addEventListener("scroll", () => {
    clearTimeout(resting);
    resting = setTimeout(() => page.keepUp(), SCROLL_REST_MS);
  });
  // A link to where the page already is changes nothing, so no event would come.
  document.addEventListener("click", ({ target, defaultPrevented }) => {
    const link = target instanceof Element ? target.closest("a") : null;
    if (link?.hash === location.hash && !defaultPrevented) setTimeout(() => page.scroll());
  });
  document.addEventListener("keydown", (event) => {
    const action = isShortcut(event) && page.view?.keys?.actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
  if (DATA.table) page.takeData();
  if (!DATA.table || DATA.table.isLive) news.start(() => page.takeData());
}

start();
