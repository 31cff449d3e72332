// Talks to the referee: a JSON object a line, on standard input and output. You need not change this.
"use strict";

const readline = require("node:readline");

const GAMES_AT_ONCE = 256;

/** @typedef {"stay" | "hit" | number} Move A number is a seat. */

/**
 * @typedef {object} Player
 * @property {number} total Banked in earlier rounds.
 * @property {number} points What the hand scores now.
 * @property {"active" | "stayed" | "frozen" | "busted"} status
 * @property {number[]} numbers
 * @property {number[]} plus
 * @property {boolean} x2
 * @property {boolean} second_chance
 * @property {boolean} forfeited
 */

/**
 * @typedef {object} Pile What a pile holds. Its order is never known.
 * @property {number} size
 * @property {number[]} counts How many it holds of each number, 0 to 12.
 * @property {number[]} plus
 * @property {number} x2
 * @property {number} freeze
 * @property {number} flip_three
 * @property {number} second_chance
 */

/**
 * @typedef {object} Question
 * @property {"turn" | "target"} type
 * @property {number} id
 * @property {number} game
 * @property {number} you Your seat.
 * @property {"freeze" | "flip_three" | "second_chance"} [card] What a "target" question is about.
 * @property {Move[]} legal The harmless default comes first.
 * @property {number} time_ms
 * @property {number} more How many further questions are on their way.
 * @property {number} rand Seed any randomness with it, and a run repeats exactly.
 * @property {{set: "classic" | "revised", target: number}} rules
 * @property {number} round
 * @property {number} dealer
 * @property {"deal" | "play"} phase
 * @property {number} turn Whose deal slot or turn is being played out.
 * @property {{seat: number, draws: number, cards: string[]}[]} pending Open Flip Threes, innermost first.
 * @property {string[]} spent Cards on the table but in no hand.
 * @property {Player[]} players
 * @property {Pile} deck
 * @property {Pile} discard
 */

/**
 * Answers each question with choose(question). Many games take turns, so keep nothing between calls.
 * @param {(question: Question) => Move} choose
 */
function play(choose) {
  // From here on console.log goes to the bot's log, where it cannot be taken for an answer.
  console.log = console.error;
  let answers = "";
  readline.createInterface({ input: process.stdin }).on("line", (line) => {
    const message = JSON.parse(line);
    if (message.type === "hello") {
      process.stdout.write(JSON.stringify({ type: "ready", games: GAMES_AT_ONCE }) + "\n");
    } else if (message.type === "turn" || message.type === "target") {
      answers += JSON.stringify({ id: message.id, move: choose(message) }) + "\n";
      if (message.more > 0) return;
      process.stdout.write(answers);
      answers = "";
    }
  });
}

module.exports = { play };
