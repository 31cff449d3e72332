// A page's data, as the C files beside this folder write it. The scripts only draw it: they know no rule of
// the game, and judge nothing. Their comments are published with every page, so no example in them uses a
// person's name: a teacher may search a site for a student's.
"use strict";

/**
 * @typedef {object} PageData
 * @property {Table} table A league's private page starts without this and `detail`, and loads them.
 * @property {Detail} detail
 * @property {Stamp} [stamp]
 * @property {Own} [own] Only on a private page.
 * @property {Bracket} [bracket] Only on a knockout's.
 */

/** @typedef {{table: string, detail: string}} Stamp A digest of each part of a league's data. */
/** @typedef {{entrant: string, number: number}} Who One version of a bot, numbered from 1 by date. */

/**
 * @typedef {object} Table
 * @property {string} title
 * @property {string} made Like every time here, in ISO 8601.
 * @property {string} program The version of flip7.
 * @property {string} rules
 * @property {number} target
 * @property {number} seats
 * @property {Record<string, number>} deck The copies of each card, where they are not the usual.
 * @property {boolean} isLive
 * @property {string[]} beingRated
 * @property {number} games
 * @property {string} verdict Whether the leader is really ahead.
 * @property {string} method How the ratings were made.
 * @property {string[]} caveats
 * @property {string[]} skipped The bots that could not start.
 * @property {Bot[]} bots Best first. An index into this is a row.
 */

/**
 * @typedef {object} Rating
 * @property {string} name As commands take it: "NAME", or "NAME@4d0b" where there are several versions.
 * @property {?string} date Of its first game.
 * @property {?number} elo Null for an entrant who has nothing to play.
 * @property {?number} margin At 95%, for comparing any two bots. Null if it never won, or never lost.
 * @property {?number} low The 95% interval, null at an end that the games do not bound.
 * @property {?number} high
 * @property {number} games
 */

/** @typedef {Who & Rating} Version */
/** @typedef {"timeout" | "crash" | "invalid" | "retired"} FaultKind */

/**
 * `versions` counts its entrant's, and `ahead` is the chance that it is really stronger than the next.
 * @typedef {Version & {versions: number, ahead: string, wins: number, faults: Record<FaultKind, number>}} Bot
 */

/**
 * @typedef {object} Detail On a league's page it may be a little older than the table.
 * @property {number} levelMargin
 * @property {(Who & Profile)[]} profiles
 * @property {Version[]} hiddenVersions Those without a row.
 * @property {string} pairs Packed Pairs.
 * @property {Replay[]} replays
 */

/**
 * For each profile, four numbers for each later one that it has met: how far on that is from the one before,
 * the games that this bot won, those that the other won, and 1 if the gap is more than luck explains.
 * @typedef {number[][]} Pairs
 */

/**
 * @typedef {object} Profile
 * @property {?number} score
 * @property {?number} busts As a share of its rounds.
 * @property {?number} flip7s The same.
 * @property {string} thinks The mean time for a move.
 * @property {(?number)[]} hitPercent By the hand's points, the last for that many or more; null if too rare.
 * @property {{behind: ?number, level: ?number, ahead: ?number}} staysOn Mean points.
 */

/**
 * @typedef {object} Replay
 * @property {string} id
 * @property {number} game
 * @property {?string} run The start of its run's id, where there may be several runs.
 * @property {string} started When that run did.
 * @property {string} reason Why it is on the page.
 * @property {Who[]} seats
 * @property {number} winner A seat, or -1.
 * @property {string} frames A packed list of Frames.
 */

/**
 * @typedef {object} Frame
 * @property {"round"|"deal"|"hit"|"forced"|"flip"|"stay"|"action"|"shuffle"|"forfeit"|"score"|"end"} kind
 * @property {number} seat Who acts, deals or wins; -1 for nobody.
 * @property {number} [round]
 * @property {string} [card]
 * @property {number} [target] The seat that an action card goes to; -1 for the discards.
 * @property {number} [risk] The chance that a hit busts, in percent.
 * @property {"bust"|"saved"|"flip7"} [result]
 * @property {FaultKind} [fault]
 * @property {number[]} chances Each seat's chance to win, in percent.
 * @property {Spread[]} changes The seats that differ from the frame before; all of them in the first.
 */

/**
 * The cards are names with spaces between, and a name may end in :waiting, :repeat or :leaving.
 * @typedef {[seat: number, total: number, points: number, status: string, forfeited: 0|1, cards: string]}
 *   Spread
 */

/**
 * @typedef {object} Own What only a bot's author may see.
 * @property {string} name
 * @property {string} entrant The name, or its alias.
 * @property {?number} number The version that the faults and the review are of.
 * @property {?string} cause Why the latest submission cannot play.
 * @property {?Submission} submission Only in a league.
 * @property {{text: string, isKept: boolean, isCut: boolean}} log
 * @property {OwnFault[]} faults The first of each kind.
 * @property {?Review} review
 * @property {Replay[]} replays Of the faults and the costliest moves.
 */

/**
 * @typedef {object} Submission
 * @property {"rated" | "playing" | "rejected" | "missing"} status
 * @property {boolean} isPending
 * @property {?string} checkLines
 * @property {?string} fileName
 * @property {?string} submitted
 * @property {?string} deadline
 * @property {?string} uploadRefusal
 * @property {number} mostBytes 0 where no server stands behind the page.
 */

/**
 * @typedef {object} OwnFault
 * @property {"timeout" | "crash" | "invalid"} kind
 * @property {?string} detail
 * @property {string} question
 * @property {string} replay A Replay's id.
 * @property {number} step An index into its frames.
 */

/**
 * @typedef {object} Review Costs are in wins in 100 games.
 * @property {number} games
 * @property {number} decisions
 * @property {number} mistakes
 * @property {number} cost
 * @property {{words: string, occasions: number, mistakes: number, cost: number}[]} habits
 * @property {Mistake[]} costliest
 */

/**
 * @typedef {object} Mistake
 * @property {string} replay
 * @property {number} step The frame just before the move.
 * @property {number} round
 * @property {number} seat
 * @property {number} points
 * @property {?string} card The action card to aim, if it is not a choice to hit or stay.
 * @property {"hit" | "stay" | number} played
 * @property {"hit" | "stay" | number} better
 * @property {number} playedWin
 * @property {number} betterWin
 */

/**
 * @typedef {object} Bracket
 * @property {number} bestOf
 * @property {number} rounds
 * @property {?string} winner
 * @property {Match[]} matches By round, then from the top. A bye is no match.
 */

/**
 * @typedef {object} Match
 * @property {number} round From 1.
 * @property {number} place From 0, among the places that its round would have without byes.
 * @property {Side[]} sides Two.
 * @property {?number} winner A side, once it is decided.
 * @property {?string} replay The id of its deciding game.
 */

/**
 * @typedef {object} Side
 * @property {?string} name Null until the match that it comes from is decided.
 * @property {?number} seed From 1.
 * @property {?number} from The index of that match; null in a bot's first.
 * @property {number} wins
 */

/** @type {PageData} */
const DATA = JSON.parse(document.getElementById("data")?.textContent ?? "");
