// The replay viewer: a menu of the sample's games, the table, and the curves.

const BY_NAME = new Intl.Collator("en", { numeric: true });

/** @implements {Section} */
class Viewer {
  id = "replays";
  title = "Replays";
  sampleNote = note();
  lists = html("div", { class: "game-lists" });
  botMenu = html("select", { id: "games-of" });
  menu = html("select", { id: "game" });
  missing = html("p", { class: "caveat", id: "missing", tabindex: -1, hidden: "" });
  table = new CardTable(true);
  slider = html("input", { id: "step", type: "range", min: 0, "aria-label": "Step of the game" });
  remark = html("p", { id: "remark", role: "status" });
  stage = html("div", { id: "stage", tabindex: -1, "--seats": DATA.table.seats });
  playback = new Playback(this.stage, (story, step) => this.draw(story, step));
  curves = new Curves((share) => this.playback.seek(Math.round(share * this.playback.lastStep)));
  source = html("p", { class: "note", id: "source" });
  /** The games of the menu. @type {Replay[]} */
  listed = [];
  /** The game that is open, or on its way. @type {?Replay} */
  replay = null;
  /** The id that the link gives, if the page has no such game. @type {?string} */
  wanted = null;
  /** The link stays short until the reader picks a game or a step. */
  isInLink = true;

  /** @param {?Who} who The bot whose page it is on. */
  constructor(who) {
    this.who = who;
    this.stage.append(this.table.node, this.remark, this.slider, this.playback.controls());
    const chances = html(
      "div",
      { class: "panel", id: "chances" },
      html("h3", {}, "Chance to win ", html("small", {}, "a model's estimate, by round")),
      this.curves.node,
      keyHints(
        keyHint(["←", "→"], "step"),
        keyHint(["Shift"], "by rounds"),
        keyHint(["Space"], "play"),
        keyHint(["P", "N"], "game"),
      ),
    );
    const botChoice =
      who || DATA.bracket ? [] : [html("label", {}, html("span", {}, "Games of"), this.botMenu)];
    this.screen = html("div", { id: "viewer" }, this.stage, chances);
    this.body = html(
      "div",
      {},
      html("div", { class: "menus" }, ...botChoice, html("label", {}, html("span", {}, "Game"), this.menu)),
      this.screen,
      this.source,
    );
    this.node = sectionNode(this.id, this.title, this.sampleNote, this.lists, this.missing, this.body);
    this.playback.connectMenu(this.menu, () => this.open(this.listed[this.menu.selectedIndex]));
    this.slider.oninput = () => this.playback.seek(this.slider.valueAsNumber);
    this.slider.onchange = () => this.playback.reveal();
    this.playback.connectMenu(this.botMenu, () => {
      const [first] = this.gamesToList();
      if (first) this.open(first);
    });
  }

  /** @returns {?Who} */
  get chosenBot() {
    return this.who ?? field.bots[field.rows.get(this.botMenu.value) ?? -1] ?? null;
  }

  gamesToList() {
    return this.chosenBot ? field.replaysOf(this.chosenBot) : [...field.replays.values()];
  }

  /** A league's sample moves on, but the game that is open stays in the menu. */
  fillMenu() {
    const { chosenBot, replay } = this;
    this.listed = this.gamesToList();
    if (replay && !this.listed.some(({ id }) => id === replay.id)) this.listed.unshift(replay);
    const options = this.listed.map((each) => html("option", { value: each.id }, gameTitle(each, chosenBot)));
    redraw(this.menu, options);
    this.menu.value = replay?.id ?? "";
  }

  refresh() {
    if (this.who) {
      redraw(this.lists, drawGameLists(this.who));
    } else {
      const chosen = this.botMenu.value;
      const bots = [...field.bots]
        .sort((a, b) => BY_NAME.compare(a.entrant, b.entrant) || a.number - b.number)
        .map((bot) => html("option", { value: keyOf(bot) }, field.nameOf(bot, "seat")));
      redraw(this.botMenu, [html("option", { value: "" }, "Every bot"), ...bots]);
      this.botMenu.value = field.rows.has(chosen) ? chosen : "";
    }
    const [first] = this.gamesToList();
    if (this.wanted !== null && field.replays.has(this.wanted)) this.follow(currentRoute());
    else if (first && !this.replay && this.wanted === null) this.open(first, 0, false);
    else this.fillMenu();
    this.sampleNote.textContent = this.listed.length
      ? sampleInWords(this.who)
      : "There is no game to replay yet.";
    this.body.hidden = this.listed.length === 0;
  }

  /** @param {URLSearchParams} route */
  follow(route) {
    const id = route.get("game");
    const replay = this.replay?.id === id ? this.replay : field.replays.get(id ?? "");
    if (replay) {
      this.open(replay, wholeFrom(route.get("step"), 0), false);
    } else if (id !== null || this.wanted !== null) {
      this.playback.pause();
      this.replay = this.playback.story = null;
      this.want(id);
      this.refresh();
    }
  }

  /** No other game plays in the place of one that a link asks for. @param {?string} id */
  want(id) {
    this.wanted = id;
    this.missing.hidden = id === null;
    this.screen.hidden = this.source.hidden = id !== null;
    this.stage.ariaBusy = "false";
    this.missing.replaceChildren(...(id === null ? [] : missingGameInWords(id)));
  }

  /** @param {Replay} replay @param {number} step @param {boolean} isByReader */
  async open(replay, step = 0, isByReader = true) {
    this.playback.pause();
    this.replay = replay;
    this.want(null);
    this.stage.ariaBusy = "true";
    this.fillMenu();
    const story = await storyOf(replay);
    if (this.replay !== replay || !this.node.isConnected) return;
    this.playback.story = story;
    this.slider.max = String(this.playback.lastStep);
    this.curves.draw(story);
    this.source.replaceChildren(...gameSource(replay));
    this.isInLink = isByReader;
    this.playback.seek(step);
    this.isInLink = true;
    this.stage.ariaBusy = "false";
  }

  /** @param {Story} story @param {number} step */
  draw(story, step) {
    this.slider.value = String(step);
    this.remark.replaceChildren(...remarkOn(story, step));
    this.table.show(story, step);
    this.curves.moveCursor(story, step);
    if (this.isInLink) amendRoute({ game: story.replay.id, step, ...(this.isInSight && { at: null }) });
  }

  /** Whether it fills enough of the window to take the keys that would scroll the page. */
  get isInSight() {
    const { top, bottom, height } = this.stage.getBoundingClientRect();
    return height > 0 && Math.min(bottom, innerHeight) - Math.max(top, 0) > Math.min(height, innerHeight) / 2;
  }

  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  actionFor(event) {
    const isFromMenu = event.target === this.menu || event.target === this.botMenu;
    if (!this.isInSight && !isFromMenu) {
      // A slider that has the focus would step by itself.
      return event.target === this.slider && /^Arrow(Left|Right)$/.test(event.key) ? () => {} : undefined;
    }
    const action = this.stepFor(event);
    return (
      action &&
      (() => {
        this.playback.reveal();
        action();
      })
    );
  }

  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  stepFor(event) {
    const direction = { n: 1, p: -1 }[event.key.toLowerCase()];
    const { length } = this.listed;
    if (direction) {
      return () => this.open(this.listed[(this.menu.selectedIndex + direction + length) % length]);
    }
    if (event.key === "End") return () => this.playback.seek(this.playback.lastStep);
    return this.playback.actionFor(event);
  }
}
