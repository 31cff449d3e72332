// The card table at one moment of a replay, under its caption. The seats scroll by themselves, so the caption
// and the buttons keep their places, and the acting seat is brought into view.

const MOST_ROOMY_SEATS = 6;

/** An estimate is never shown as certain. @param {Scene} scene @param {number} seat */
function chanceText(scene, seat) {
  const chance = scene.chances[seat];
  const [, , , , forfeited] = scene.spreads[seat];
  if (scene.kind === "end" || forfeited) return `${chance}%`;
  return chance === 0 ? "<1%" : chance === 100 ? ">99%" : `${chance}%`;
}

/** @param {Scene} scene @param {number} seat */
function statusText(scene, seat) {
  const [, , , status, forfeited] = scene.spreads[seat];
  if (scene.seat === seat && scene.kind === "end") return "winner";
  if (scene.seat === seat && scene.result === "flip7") return "Flip 7";
  return forfeited ? "forfeit" : status === "active" ? "" : status;
}

/** @param {string} cards @param {boolean} lastIsFresh */
function drawHand(cards, lastIsFresh) {
  const drawn = cards
    .split(" ")
    .filter(Boolean)
    .map((token, index, tokens) => {
      const [card, mark = ""] = token.split(":");
      return drawCard(card, lastIsFresh && index === tokens.length - 1 ? `${mark} fresh` : mark);
    });
  return html("div", { class: "hand", "--cards": Math.max(drawn.length, 1) }, ...drawn);
}

/** @param {Player} player @param {Scene} scene @param {number} seat @param {boolean} showsChance */
function drawSeat({ name, fullName, colour }, scene, seat, showsChance) {
  const [, total, points, status, forfeited, cards] = scene.spreads[seat];
  const isBanked = scene.kind === "score" || scene.kind === "end";
  const isActing = scene.seat === seat;
  const progress = [isBanked ? total - points : total, points].map((part) =>
    html("i", { "--span": across(part / DATA.table.target) }),
  );
  const chance = showsChance ? [html("small", { class: "chance" }, `${chanceText(scene, seat)} to win`)] : [];
  const classes = `seat ${status} ${forfeited ? "forfeited" : ""} ${isActing ? "acting" : ""}`;
  return html(
    "div",
    { class: classes, "aria-current": String(isActing), "--colour": colour },
    html("div", { class: "player", title: fullName }, html("i", { class: "chip" }, `${seat}`), named(name)),
    html(
      "div",
      { class: "standing" },
      html("span", { class: "total", title: "Banked points" }, String(total)),
      ...chance,
      html("div", { class: "progress" }, ...progress),
    ),
    drawHand(cards, scene.card !== undefined && (scene.target ?? scene.seat) === seat),
    html(
      "div",
      { class: "outcome" },
      html("span", { class: "points", title: "Points this round" }, cards ? `+${points}` : ""),
      html("span", { class: "status" }, statusText(scene, seat)),
    ),
  );
}

class Felt {
  round = html("b", { id: "round" });
  caption = html("p", { id: "caption" });
  seats = html("div", { id: "seats", tabindex: 0, role: "group", "aria-label": "Seats" });
  node = html(
    "div",
    { id: "felt" },
    html("div", { id: "story", "aria-live": "polite" }, this.round, this.caption),
    this.seats,
  );

  /** @param {boolean} showsChances */
  constructor(showsChances) {
    this.showsChances = showsChances;
    this.node.className = DATA.table.seats > MOST_ROOMY_SEATS ? "crowded" : "roomy";
  }

  /** @param {Story} story @param {number} step */
  show(story, step) {
    const scene = story.scenes[step];
    this.round.textContent = `Round ${scene.round}`;
    this.caption.replaceChildren(...tell(story, step));
    const seats = story.players.map((player, seat) => drawSeat(player, scene, seat, this.showsChances));
    const { scrollTop } = this.seats;
    this.seats.replaceChildren(...seats);
    const acting = seats[scene.seat];
    if (!acting) return;
    const least = acting.offsetTop + acting.offsetHeight - this.seats.clientHeight + 1;
    this.seats.scrollTop = Math.min(Math.max(scrollTop, least), acting.offsetTop);
  }
}
