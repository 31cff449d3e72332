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

/** @typedef {(seat: number) => Child} Namer */

/** @param {string} card */
function titleOf(card) {
  return typeset(cardNamed(card).title);
}

/** After a forfeit, a seat's choices are not its bot's. @param {Scene} scene @param {Namer} who */
function chooserOf({ seat, spreads }, who) {
  const [, , , , forfeited] = spreads[seat];
  return forfeited ? ["The referee, moving for ", who(seat), ","] : [who(seat)];
}

/** @param {Scene} scene @param {Namer} who @returns {Child[]} */
function tellAction(scene, who) {
  const { seat, card = "", target = -1 } = scene;
  const { use, class: cardClass } = cardNamed(card);
  const title = titleOf(card);
  const chooser = chooserOf(scene, who);
  if (target < 0) return [who(seat), ` cannot play the ${title}, so it is discarded`];
  if (use === "played") {
    return [...chooser, ` plays the ${title} on `, target === seat ? "itself" : who(target)];
  }
  const isUsed = use === "held" && cardClass === "action";
  if (target === seat) return [who(seat), ` ${isUsed ? "uses" : "keeps"} the ${title}`];
  return [
    ...chooser,
    use === "topic" ? ` turns the ${title} against ` : ` gives the ${title} to `,
    who(target),
  ];
}

/** The transfer of a picked card, if all that happens to it is that its picker takes or discards it.
 * @param {Scene} scene */
function fateOfPick({ kind, seat, target, effects = [] }) {
  const [first, ...rest] = effects.filter((effect) => effect.kind === "transfer");
  const isSwap = rest.some((effect) => effect.target !== -1);
  const isPlain = kind === "pick" && !isSwap && first?.seat === target;
  return isPlain && (first.target === seat || first.target === -1) ? first : undefined;
}

/** The start of a sentence, for a frame that can have effects.
 * @param {Scene} scene @param {Namer} who @returns {Child[]} */
function tellDeed(scene, who) {
  const { kind, seat, card = "", target = -1, risk } = scene;
  const title = titleOf(card);
  if (kind === "action") return tellAction(scene, who);
  if (kind === "pick") {
    const fate = fateOfPick(scene);
    const verb = !fate ? " picks " : fate.target === seat ? " takes " : " discards ";
    const owner = target === seat ? ["its own"] : [who(target), "'s"];
    return [...chooserOf(scene, who), verb, ...owner, ` ${title}`];
  }
  const actor = kind === "hit" ? [...chooserOf(scene, who), ` hits at ${risk}% risk,`] : [who(seat)];
  return [...actor, ` ${DRAWS[/** @type {Draw} */ (kind)]} ${title}`];
}

/** A sentence on the cards that leave one hand for another, or for none.
 * @param {Effect[]} transfers @param {Namer} who @returns {Child[]} */
function tellTransfers(transfers, who) {
  const [{ seat, target = -1 }] = transfers;
  const cards = inSeries(transfers.map(({ card = "" }) => titleOf(card)));
  return target < 0
    ? [" ", who(seat), ` loses ${cards}.`]
    : [" ", who(target), " gets ", who(seat), `'s ${cards}.`];
}

/** The end of the deed's sentence, and any that follow. @param {Scene} scene @param {Namer} who */
function tellEffects(scene, who) {
  const { kind, seat, effects = [] } = scene;
  const [first] = effects;
  if (kind in DRAWS && effects.length === 1 && first.seat === seat && first.kind !== "transfer") {
    if (first.kind === "saved") return [`, but its ${cardNamed(first.card ?? "").title} saves it.`];
    return [first.kind === "bust" ? ": bust!" : ": Flip 7!"];
  }
  const transfers = effects.filter((effect) => effect.kind === "transfer" && effect !== fateOfPick(scene));
  const paths = new Set(transfers.map((effect) => `${effect.seat} ${effect.target}`));
  const endings = { bust: " busts!", flip7: " has a Flip 7!", saved: " is saved." };
  return [
    ".",
    ...[...paths].flatMap((path) =>
      tellTransfers(
        transfers.filter((effect) => `${effect.seat} ${effect.target}` === path),
        who,
      ),
    ),
    ...effects.flatMap((effect) =>
      effect.kind === "transfer" ? [] : [" ", who(effect.seat), endings[effect.kind]],
    ),
  ];
}

/** @param {Story} story @param {number} step @returns {Child[]} */
function tell({ players, scenes }, step) {
  const scene = scenes[step];
  /** @type {Namer} */
  const who = (seat) => named(players[seat].name);
  const [, total, points, , forfeited] = scene.spreads[scene.seat] ?? [];
  switch (scene.kind) {
    case "round": {
      const isCut = step === 0 && scene.round > 1;
      return [who(scene.seat), " deals.", isCut ? " The earlier rounds are left out, for room." : ""];
    }
    case "stay": {
      const stays = `stays on ${typeset(String(points))}`;
      if (forfeited) return ["The referee moves for ", who(scene.seat), `, and ${stays}.`];
      return [who(scene.seat), ` ${stays}, at ${scene.risk}% risk.`];
    }
    case "shuffle":
      return ["The discards are shuffled into a new pile."];
    case "forfeit":
      return [who(scene.seat), ` ${FORFEITS[scene.fault ?? "retired"]}, and forfeits.`];
    case "score":
      return ["The round is over, and the points are banked."];
    case "end":
      if (scene.seat < 0) return ["Nobody wins, since everyone forfeited."];
      return [who(scene.seat), ` wins with ${typeset(String(total))}.`];
    default:
      return [...tellDeed(scene, who), ...tellEffects(scene, who)];
  }
}
