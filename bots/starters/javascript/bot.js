// Your Flip 7 bot. Change `choose`. It plays both games, and needs no other file.
// The end of this file says what a Question holds.
"use strict";

const readline = require("node:readline");

/**
 * Returns one of question.legal: "hit" or "stay", a seat or, in the sequel, a card such as "2:11".
 * @param {Question} question
 * @returns {Move}
 */
function choose(question) {
  if (question.pick === "card") {
    const appeals = question.legal.map((move) => appeal(question, move));
    return question.legal[appeals.indexOf(Math.max(...appeals))];
  }
  if (question.type === "target") return question.legal[0];
  return bustChance(question) < 0.25 ? "hit" : "stay";
}

/** @param {Question} question */
function bustChance({ players, you, deck }) {
  const me = players[you];
  let repeats = me.numbers.reduce((sum, number) => sum + deck.counts[number], 0);
  if (me.lucky_13) repeats -= deck.counts[13]; // It may lie beside a plain 13.
  return me.second_chance ? 0 : repeats / deck.size;
}

/**
 * For a Swap, Steal or Discard: go for a rival's best card, or be rid of your own worst.
 * @param {Question} question
 * @param {Move} move
 */
function appeal(question, move) {
  const [seat, card] = String(move).split(":");
  const worth = { 0: -20, half: -10, unlucky_7: -10, lucky_13: 13 }[card] ?? Number(card);
  if (Number(seat) === question.you) return question.picked ? 100 - worth : -worth;
  const wouldBust = question.card !== "discard" && question.players[question.you].numbers.includes(worth);
  return wouldBust ? -100 : worth;
}

// Talks to the referee: a JSON object a line. You need not change this.
// From here on console.log goes to the bot's log, where it cannot be taken for an answer.
console.log = console.error;
let answers = "";
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (message.type === "hello") {
    process.stdout.write(JSON.stringify({ type: "ready", games: 256 }) + "\n");
  } else if (message.type === "turn" || message.type === "target") {
    answers += JSON.stringify({ id: message.id, move: choose(message) }) + "\n";
    if (message.more > 0) return;
    process.stdout.write(answers);
    answers = "";
  }
});

/** @typedef {"stay" | "hit" | number | `${number}:${string}`} Move A number is a seat. */

/**
 * @typedef {object} Question Many games take turns, so keep nothing from one question to the next.
 * @property {"turn" | "target"} type
 * @property {number} id
 * @property {number} game
 * @property {number} you Your seat.
 * @property {string} [card] What a "target" question is about, such as "freeze" or "swap".
 * @property {"seat" | "card"} [pick] In the sequel, what a "target" question asks for.
 * @property {Move} [picked] In a Swap's second question, the first move.
 * @property {Move[]} legal A fair default comes first.
 * @property {number} time_ms
 * @property {number} more How many further questions are on their way.
 * @property {number} rand Seed any randomness with it, and a run repeats exactly.
 * @property {{set: "classic" | "revised" | "vengeance" | "brutal", target: number}} rules
 * @property {number} round
 * @property {number} dealer
 * @property {"deal" | "play"} phase
 * @property {number} turn Whose deal slot or turn is being played out.
 * @property {{seat: number, card?: string, draws: number, cards: string[]}[]} pending Innermost first.
 * @property {string[]} spent Cards on the table but in no hand.
 * @property {Player[]} players
 * @property {Pile} deck
 * @property {Pile} discard
 */

/**
 * @typedef {object} Player
 * @property {number} total Banked in earlier rounds.
 * @property {number} points What the hand scores now.
 * @property {"active" | "stayed" | "frozen" | "busted"} status
 * @property {boolean} forfeited
 * @property {number[]} numbers The sequel's two special numbers are among them.
 * @property {number[]} [plus] This and the next two are in the first game.
 * @property {boolean} [x2]
 * @property {boolean} [second_chance]
 * @property {number[]} [minus] This and the rest are in the sequel.
 * @property {boolean} [half]
 * @property {boolean} [unlucky_7]
 * @property {boolean} [lucky_13]
 */

/**
 * What a pile holds, never in what order. `counts` has the copies of each plain number, and each card that is
 * named has its own count.
 * @typedef {{size: number, counts: number[], plus?: number[], minus?: number[]} &
 *   {[card in Named]?: number}} Pile
 * @typedef {"x2" | "freeze" | "flip_three" | "second_chance" | "unlucky_7" | "lucky_13" | "half" |
 *   "just_one_more" | "flip_four" | "swap" | "steal" | "discard"} Named
 */
