// Your Flip 7 bot. Change `choose`. plumbing.js says what a Question holds.
"use strict";

const { play } = require("./plumbing.js");

/**
 * Returns "hit" or "stay" on a turn, and a seat when an action card needs a target.
 * @param {import("./plumbing.js").Question} question
 * @returns {import("./plumbing.js").Move}
 */
function choose(question) {
  if (question.type === "target") return question.legal[0];
  const me = question.players[question.you];
  const repeats = me.numbers.reduce((sum, number) => sum + question.deck.counts[number], 0);
  const bustChance = me.second_chance ? 0 : repeats / question.deck.size;
  return bustChance < 0.25 ? "hit" : "stay";
}

play(choose);
