// The card table at one moment of a replay.

/** An estimate is never shown as certain. @param {Scene} scene @param {number} seat */
function chanceText(scene, seat) {
  const chance = scene.chances[seat] / 1000;
  const [, , , , forfeited] = scene.spreads[seat];
  if (scene.kind === "end" || forfeited) return percent(chance, 0);
  return chance < 0.005 ? "<1%" : chance >= 0.995 ? ">99%" : percent(chance, 0);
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
  const slots = cards.split(" ").filter(Boolean).map((token, index, tokens) => {
    const [card, mark = ""] = token.split(":");
    const isFresh = lastIsFresh && index === tokens.length - 1;
    return html("div", {}, drawCard(card, isFresh ? `${mark} fresh` : mark));
  });
  return html("div", { class: "hand" }, ...slots);
}

/** @param {Player} player @param {Scene} scene @param {number} seat */
function drawSeat({ name, colour }, scene, seat) {
  const [, total, points, status, forfeited, cards] = scene.spreads[seat];
  const isBanked = scene.kind === "score" || scene.kind === "end";
  const isActing = scene.seat === seat && scene.kind !== "round";
  const progress = [isBanked ? total - points : total, points].map((part) =>
    html("i", { "--span": across(part / TOURNAMENT.target) }));
  return html("div", { class: `seat ${status} ${forfeited ? "forfeited" : ""} ${isActing ? "acting" : ""}` },
    html("div", {},
      botLabel(name, colour),
      html("div", { class: "standing" },
        html("span", { class: "total", title: "Banked points" }, String(total)),
        html("small", { class: "chance" }, `${chanceText(scene, seat)} to win`)),
      html("div", { class: "progress" }, ...progress)),
    drawHand(cards, scene.card !== undefined && (scene.target ?? scene.seat) === seat),
    html("div", { class: "outcome" },
      html("span", { class: "points", title: "Points this round" }, cards ? `+${points}` : ""),
      html("span", { class: "status" }, statusText(scene, seat))));
}

/** @param {Story} story @param {number} step */
function showTable(story, step) {
  const scene = story.scenes[step];
  byId("round").textContent = `Round ${scene.round}`;
  byId("caption").replaceChildren(...tell(story, step));
  byId("seats").replaceChildren(...story.players.map((player, seat) => drawSeat(player, scene, seat)));
}
