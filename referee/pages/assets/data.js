// The report's data, as data.c, replays.c and frames.c write it. The scripts only draw it: they know no rule.
"use strict";

/**
 * @typedef {object} Tournament
 * @property {string} program The version of flip7.
 * @property {number} games
 * @property {string} rules
 * @property {number} target
 * @property {number} seats
 * @property {Record<string, number>} deck The copies of each card, where they are not the usual.
 * @property {string} verdict Whether the leader is really ahead.
 * @property {string[]} caveats
 * @property {string[]} skipped The bots that could not start.
 * @property {number} groupSize How many bots are shown at a time.
 * @property {number} levelMargin
 * @property {Bot[]} bots Best first. An index into this is a row.
 * @property {Replay[]} replays
 */

/**
 * @typedef {object} Bot
 * @property {string} name
 * @property {number} elo
 * @property {?number} low The 95% interval, null at an end that the games do not bound.
 * @property {?number} high
 * @property {string} ahead The chance that it is really stronger than the next.
 * @property {number} games
 * @property {number} wins
 * @property {?number} score
 * @property {?number} busts As a share of its rounds.
 * @property {?number} flip7s The same.
 * @property {string} thinks The mean time for a move.
 * @property {{timeout: number, crash: number, invalid: number, retired: number}} faults
 * @property {number[]} beat For each bot of its group, the games that it won with that bot at the table.
 * @property {(?number)[]} hitPercent By the hand's points, the last for that many or more; null if too rare.
 * @property {{behind: ?number, level: ?number, ahead: ?number}} staysOn Mean points.
 */

/**
 * @typedef {object} Replay
 * @property {number} game
 * @property {string} reason Why it is in the sample.
 * @property {{name: string, row: number}[]} seats The row is -1 for a version that has none.
 * @property {Frame[]} frames
 */

/**
 * @typedef {object} Frame
 * @property {"round"|"deal"|"hit"|"forced"|"flip"|"stay"|"action"|"shuffle"|"forfeit"|"score"|"end"} kind
 * @property {number} seat Who acts, deals or wins; -1 for nobody.
 * @property {number} [round]
 * @property {string} [card]
 * @property {number} [target] The seat that an action card goes to; -1 for the discards.
 * @property {number} [risk] The chance that a hit busts, in thousandths.
 * @property {"bust"|"saved"|"flip7"} [result]
 * @property {"timeout"|"crash"|"invalid"|"retired"} [fault]
 * @property {number[]} chances Each seat's chance to win, in thousandths.
 * @property {Spread[]} changes The seats that differ from the frame before; all of them in the first.
 */

/**
 * The cards are names with spaces between, and a name may end in :waiting, :repeat or :leaving.
 * @typedef {[seat: number, total: number, points: number, status: string, forfeited: 0|1, cards: string]}
 *   Spread
 */

/** @type {Tournament} */
const TOURNAMENT = JSON.parse(document.getElementById("data")?.textContent ?? "");
