// The card table at one moment of a replay, under its caption. It shrinks until every seat shows. Where that
// would make a crowd too small to read, the seats scroll instead, and the acting one is brought into view.

// In percent.
const ZOOM = { step: 5, least: 50, leastInCrowd: 75 };

/** An estimate is never shown as certain. @param {Scene} scene @param {number} seat */
function chanceText(scene, seat) {
  const chance = scene.chances[seat];
  const [, , , , forfeited] = scene.spreads[seat];
  if (scene.kind === "end" || forfeited) return `${chance}%`;
  return chance === 0 ? "<1%" : chance === 100 ? ">99%" : `${chance}%`;
}

/** A class of the felt's style sheet, and its words. @param {Scene} scene @param {number} seat */
function statusOf(scene, seat) {
  const [, , , status, forfeited] = scene.spreads[seat];
  if (scene.seat === seat && scene.kind === "end") return ["winner", "winner"];
  if (scene.effects?.some((effect) => effect.kind === "flip7" && effect.seat === seat)) {
    return ["flip7", "Flip 7"];
  }
  return forfeited ? [`${status} forfeited`, "forfeit"] : [status, status === "active" ? "" : status];
}

/** @param {Scene} scene @param {number} seat */
function handOf(scene, seat) {
  const [, , , , , cards] = scene.spreads[seat];
  const picked = scene.kind === "pick" && scene.target === seat && !scene.effects ? scene.card : null;
  return cards
    .split(" ")
    .filter(Boolean)
    .map((token) => {
      const [name, mark] = token.split(":");
      const card = cardNamed(name);
      const isPlayed = card.class === "action" && card.use !== "shield";
      return { card, mark: token === picked ? "picked" : (mark ?? (isPlayed ? "played" : "")) };
    });
}

class CardTable {
  round = html("b", { id: "round" });
  caption = html("p", { id: "caption" });
  felt = new Felt();
  seats = html("div", { id: "seats", tabindex: 0, role: "group", "aria-label": "Table" }, this.felt.node);
  node = html(
    "div",
    { id: "felt" },
    html("div", { id: "story", "aria-live": "polite" }, this.round, this.caption),
    this.seats,
  );
  /** It only shrinks during a game, so that the cards do not jump to and fro. */
  zoom = 100;
  scrolls = false;
  /** @type {?Story} */
  story = null;

  /** @param {boolean} showsChances */
  constructor(showsChances) {
    this.showsChances = showsChances;
    addEventListener("resize", () => this.node.isConnected && this.fit(true));
  }

  /** @param {number} zoom */
  fitsAt(zoom) {
    this.felt.node.style.setProperty("--zoom", `${zoom}%`);
    return this.felt.node.getBoundingClientRect().height <= this.seats.clientHeight + 1;
  }

  /** @param {boolean} isAfresh After a change of game or of window. */
  fit(isAfresh) {
    const isCrowd = this.felt.node.matches(".crowded");
    const least = isCrowd ? ZOOM.leastInCrowd : ZOOM.least;
    if (isAfresh) Object.assign(this, { zoom: 100, scrolls: false });
    while (!this.scrolls && !this.fitsAt(this.zoom)) {
      this.scrolls = this.zoom <= least;
      if (!this.scrolls) this.zoom -= ZOOM.step;
      else if (isCrowd) this.fitsAt(100);
    }
    const acting = this.seats.querySelector(".acting")?.getBoundingClientRect();
    const { top, bottom } = this.seats.getBoundingClientRect();
    if (acting) this.seats.scrollTop += Math.min(Math.max(0, acting.bottom - bottom + 1), acting.top - top);
  }

  /** @param {Story} story @param {number} step */
  show(story, step) {
    const scene = story.scenes[step];
    this.round.textContent = `Round ${scene.round}`;
    this.caption.replaceChildren(...tell(story, step));
    /** @type {SeatLook[]} */
    const looks = story.players.map(({ name, colour }, seat) => {
      const [, total, points] = scene.spreads[seat];
      const [status, statusText] = statusOf(scene, seat);
      return {
        name,
        colour,
        badge: String(seat),
        total,
        points,
        isBanked: scene.kind === "score" || scene.kind === "end",
        status,
        statusText,
        note: this.showsChances ? `${chanceText(scene, seat)} to win` : "",
        isActing: scene.seat === seat,
        cards: handOf(scene, seat),
      };
    });
    this.felt.show(looks, DATA.table.target);
    this.seats.querySelectorAll(".player").forEach((node, seat) => {
      node.setAttribute("title", story.players[seat].fullName);
    });
    this.fit(story !== this.story);
    this.story = story;
  }
}
