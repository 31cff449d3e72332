// A replay made ready to show: its players, the whole table at each frame, and each frame in words.

/** @typedef {{name: string, colour: string}} Player */
/** @typedef {Frame & {round: number, spreads: Spread[]}} Scene */
/** @typedef {{players: Player[], scenes: Scene[]}} Story */

const FORFEITS = {
  timeout: "runs out of time, and forfeits",
  crash: "crashes, and forfeits",
  invalid: "gives an invalid answer, and forfeits",
  retired: "has been retired, and forfeits",
};
const DRAWS = { deal: "is dealt", hit: "and draws", forced: "must hit, and draws", flip: "must flip" };
const RESULTS = { bust: ": bust!", saved: ", but its Second Chance saves it.", flip7: ": Flip 7!" };

/** Seats keep their bots' colours where those all differ. @param {Replay} replay @returns {Player[]} */
function playersOf({ seats }) {
  const colours = new Set(seats.filter(({ row }) => row >= 0).map(({ row }) => colourOf(row)));
  return seats.map(({ name, row }, seat) => ({
    name: seats.filter((other) => other.name === name).length > 1 ? `${name} (${seat})` : name,
    colour: colourOf(colours.size === seats.length ? row : seat),
  }));
}

/** @param {Replay} replay @returns {Story} */
function storyOf(replay) {
  /** @type {Spread[]} */
  const spreads = [];
  let round = 0;
  const scenes = replay.frames.map((frame) => {
    round = frame.round ?? round;
    for (const spread of frame.changes) spreads[spread[0]] = spread;
    return { ...frame, round, spreads: [...spreads] };
  });
  return { players: playersOf(replay), scenes };
}

/** @param {Scene} scene @param {(seat: number) => Child} who @returns {Child[]} */
function tellAction({ seat, card = "", target = -1 }, who) {
  const title = cardTitle(card);
  if (target < 0) return [who(seat), ` discards the ${title}.`];
  if (card !== "second_chance") {
    return [who(seat), ` plays the ${title} on `, target === seat ? "itself" : who(target), "."];
  }
  if (target === seat) return [who(seat), ` keeps the ${title}.`];
  return [who(seat), ` gives the ${title} to `, who(target), "."];
}

/** @param {Story} story @param {number} step @returns {Child[]} */
function tell({ players, scenes }, step) {
  const scene = scenes[step];
  /** @param {number} seat */
  const who = (seat) => html("bdi", {}, players[seat].name);
  const [, total, points] = scene.spreads[scene.seat] ?? [];
  const risk = `${percent((scene.risk ?? 0) / 1000, 0)} risk`;
  switch (scene.kind) {
    case "round": {
      const isCut = step === 0 && scene.round > 1;
      return [who(scene.seat), " deals.", isCut ? " This long game's earlier rounds are left out." : ""];
    }
    case "stay":
      return [who(scene.seat), ` stays on ${points}, at ${risk}.`];
    case "action":
      return tellAction(scene, who);
    case "shuffle":
      return ["The discards are shuffled into a new pile."];
    case "forfeit":
      return [who(scene.seat), ` ${FORFEITS[scene.fault ?? "retired"]}.`];
    case "score":
      return ["The round is over, and the points are banked."];
    case "end":
      if (scene.seat < 0) return ["Nobody wins, since everyone forfeited."];
      return [who(scene.seat), ` wins with ${total}.`];
    default: {
      const choice = scene.kind === "hit" ? ` hits at ${risk},` : "";
      const ending = scene.result ? RESULTS[scene.result] : ".";
      return [who(scene.seat), `${choice} ${DRAWS[scene.kind]} ${cardTitle(scene.card ?? "")}${ending}`];
    }
  }
}
