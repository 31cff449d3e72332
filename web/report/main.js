// Keeps the page in step with its link and its data.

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

  /** Goes where the link points: a section, a game, or else the top. */
  scroll() {
    const route = currentRoute();
    const section = this.view?.sections.find(({ id }) => route.get("at") === id || route.get(id) === "");
    const stage = route.has("game") ? document.getElementById("stage") : null;
    if (section) return goToSection(section);
    if (!stage) return scrollTo(0, this.key.startsWith("everyone") ? (this.scrolls.get(this.key) ?? 0) : 0);
    stage.scrollIntoView();
    stage.focus({ preventScroll: true });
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

  /** The ratings come first, and who beat whom follows once it is unpacked. */
  async takeData() {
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
      const isNew = this.choose();
      this.refresh();
      if (isNew) this.follow();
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
