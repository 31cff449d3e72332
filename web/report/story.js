// A replay made ready to show: its players, the whole table at each frame, and each frame in words.

/** @typedef {{name: string, fullName: string, colour: string}} Player */
/** @typedef {Frame & {round: number, spreads: Spread[]}} Scene */
/** @typedef {{replay: Replay, players: Player[], scenes: Scene[]}} Story */

const FORFEITS = {
  timeout: "runs out of time",
  crash: "crashes",
  invalid: "gives an invalid answer",
  retired: "has been retired",
};
const DRAWS = { deal: "is dealt", hit: "and draws", forced: "must hit, and draws", flip: "must flip" };
const RESULTS = { bust: ": bust!", saved: ", but its Second Chance saves it.", flip7: ": Flip 7!" };

/** Seats keep their bots' colours where those are few, and all differ. @param {Replay} replay */
function playersOf({ seats }) {
  const rows = new Set(
    seats.map((who) => field.rowOf(who)).filter((row) => row >= 0 && row < PLAINEST_COLOURS),
  );
  return seats.map((who, seat) => {
    const tag = seats.filter((other) => keyOf(other) === keyOf(who)).length > 1 ? ` (${seat})` : "";
    return {
      name: field.nameOf(who, "seat") + tag,
      fullName: field.nameOf(who),
      colour: rows.size === seats.length ? field.colourOf(who) : colourOf(seat),
    };
  });
}

/** @param {Replay} replay @returns {Promise<Story>} */
async function storyOf(replay) {
  /** @type {Frame[]} */
  const frames = await unpack(replay.frames);
  /** @type {Spread[]} */
  const spreads = [];
  let round = 0;
  const scenes = frames.map((frame) => {
    round = frame.round ?? round;
    for (const spread of frame.changes) spreads[spread[0]] = spread;
    return { ...frame, round, spreads: [...spreads] };
  });
  return { replay, players: playersOf(replay), scenes };
}

/** @param {Scene} scene @param {(seat: number) => Child} who @param {Child[]} chooser @returns {Child[]} */
function tellAction({ seat, card = "", target = -1 }, who, chooser) {
  const title = cardTitle(card);
  if (target < 0) return [who(seat), ` discards the ${title}.`];
  if (card !== "second_chance") {
    return [...chooser, ` plays the ${title} on `, target === seat ? "itself" : who(target), "."];
  }
  if (target === seat) return [who(seat), ` keeps the ${title}.`];
  return [...chooser, ` gives the ${title} to `, who(target), "."];
}

/** @param {Story} story @param {number} step @returns {Child[]} */
function tell({ players, scenes }, step) {
  const scene = scenes[step];
  /** @param {number} seat */
  const who = (seat) => named(players[seat].name);
  const [, total, points, , forfeited] = scene.spreads[scene.seat] ?? [];
  /** After a forfeit, a seat's choices are not its bot's. */
  const chooser = () => (forfeited ? ["The referee, moving for ", who(scene.seat), ","] : [who(scene.seat)]);
  switch (scene.kind) {
    case "round": {
      const isCut = step === 0 && scene.round > 1;
      return [who(scene.seat), " deals.", isCut ? " The earlier rounds are left out, for room." : ""];
    }
    case "stay":
      if (forfeited) return ["The referee moves for ", who(scene.seat), `, and stays on ${points}.`];
      return [who(scene.seat), ` stays on ${points}, at ${scene.risk}% risk.`];
    case "action":
      return tellAction(scene, who, chooser());
    case "shuffle":
      return ["The discards are shuffled into a new pile."];
    case "forfeit":
      return [who(scene.seat), ` ${FORFEITS[scene.fault ?? "retired"]}, and forfeits.`];
    case "score":
      return ["The round is over, and the points are banked."];
    case "end":
      if (scene.seat < 0) return ["Nobody wins, since everyone forfeited."];
      return [who(scene.seat), ` wins with ${total}.`];
    default: {
      const actor =
        scene.kind === "hit" ? [...chooser(), ` hits at ${scene.risk}% risk,`] : [who(scene.seat)];
      const ending = scene.result ? RESULTS[scene.result] : ".";
      return [...actor, ` ${DRAWS[scene.kind]} ${cardTitle(scene.card ?? "")}${ending}`];
    }
  }
}
