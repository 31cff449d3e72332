// A page's data, as referee/pages/ writes it. The scripts only draw it: they know no rule of
// the game, and judge nothing. Their comments are published with every page, so no example in them uses a
// person's name: a teacher may search a site for a student's.
"use strict";

/**
 * @typedef {object} PageData
 * @property {Table} table A league's private page starts without this and `detail`, and loads them.
 * @property {Detail} detail
 * @property {Stamp} [stamp]
 * @property {Own} [own] Only on a private page.
 * @property {Handout} [handout] Loaded by a private page that a league serves.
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
 * @property {CardKind[]} cards Those of the edition.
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
 * `use` tells how to speak of giving it to a seat: it is played on them, or they hold it, perhaps as a shield
 * against a repeat. A topic is no card, but something else that a seat is chosen for.
 * @typedef {CardFace & {use: "played" | "held" | "shield" | "topic"}} CardKind
 */

/**
 * @typedef {object} Rating
 * @property {string} name As commands take it: "NAME", or "NAME@4d0b" where there are several versions.
 * @property {?string} date Of its first game.
 * @property {string} rating As the terminal prints it: "1521 ±12", "> 1400" or "-". The rest is for drawing.
 * @property {?number} elo Null for an entrant who has nothing to play.
 * @property {?number} margin At 95%, for comparing any two bots. Null if it never won, or never lost.
 * @property {?number} low The 95% interval, null at an end that the games do not bound.
 * @property {?number} high
 * @property {number} games
 */

/** @typedef {Who & Rating} Version */
/** @typedef {"timeout" | "crash" | "invalid" | "retired"} FaultKind */

/**
 * @typedef {object} Placing
 * @property {number} versions How many its entrant has.
 * @property {boolean} isHouse
 * @property {string} ahead The chance that it is really stronger than the next.
 * @property {number} wins
 * @property {string} winShare
 * @property {Record<FaultKind, number>} faults
 */

/** @typedef {Version & Placing} Bot */

/**
 * @typedef {object} Detail On a league's page it may be a little older than the table.
 * @property {number} levelMargin
 * @property {(Who & Profile)[]} profiles
 * @property {Version[]} hiddenVersions Those without a row.
 * @property {string} pairs Packed Pairs.
 * @property {Replay[]} replays
 */

/**
 * For each profile, five numbers for each later one that it has met: how far on that is from the one before,
 * their games, those that this bot won, those that the other won, and 1 if luck cannot explain the gap.
 * @typedef {number[][]} Pairs
 */

/**
 * @typedef {object} Profile
 * @property {string} score
 * @property {string} busts As a share of its rounds.
 * @property {string} flip7s The same.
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
 * @property {Draw | "round" | "stay" | "action" | "pick" | "shuffle" | "forfeit" | "score" | "end"} kind
 * @property {number} seat Who acts, deals or wins; -1 for nobody.
 * @property {number} [round]
 * @property {string} [card]
 * @property {number} [target] The seat that an action goes to, or -1 for none; or whose card is picked.
 * @property {number} [risk] The chance that a hit busts, in percent.
 * @property {Effect[]} [effects] What it did at once.
 * @property {FaultKind} [fault]
 * @property {number[]} chances Each seat's chance to win, in percent.
 * @property {Spread[]} changes The seats that differ from the frame before; all of them in the first.
 */

/** @typedef {"deal" | "hit" | "forced" | "flip"} Draw */

/**
 * @typedef {object} Effect
 * @property {"bust" | "saved" | "flip7" | "transfer"} kind
 * @property {number} seat Whom it befalls, or who loses the card.
 * @property {string} [card] That is lost, or that saves.
 * @property {number} [target] Who gets it; -1 for nobody.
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
 * @property {?number} number The version that plays, which the review is of.
 * @property {?number} benched A newer one that was set aside. The faults and the log are then its.
 * @property {?string} cause Why the latest entry does not play, or what faults the playing one has.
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
 * @property {boolean} isRefused The latest entry was rejected, came late or was set aside.
 * @property {boolean} isClosed The entrant's deadline has passed.
 * @property {?string} checkLines
 * @property {?string} fileName
 * @property {?string} submitted
 * @property {?string} deadline
 * @property {?string} uploadRefusal
 * @property {number} mostBytes 0 where no server stands behind the page.
 */

/**
 * @typedef {object} Status A league's status.json, as far as the page reads it.
 * @property {boolean} [checking]
 * @property {?Trial} [trial]
 */

/**
 * @typedef {object} Trial
 * @property {"playing" | "rated" | "rejected"} status
 * @property {?string} cause
 * @property {?number} elo
 * @property {?number} margin
 * @property {?number} games
 * @property {?string} file
 * @property {?string} [anchor] What fixes its scale, as NAME=ELO.
 */

/**
 * @typedef {object} Handout
 * @property {?Markup} assignment
 * @property {?Markup} rules
 * @property {?Markup} protocol
 * @property {{language: string, url: string}[]} starters
 * @property {?string} web Where the browser site is served, if it is.
 * @property {{mark: string, points: number}[]} points Each mark is a rating or a house bot.
 * @property {{seats: number, move_ms: number}} settings
 */

/**
 * @typedef {object} Markup An element of a Markdown file.
 * @property {keyof HTMLElementTagNameMap | "heading" | "entity"} tag
 * @property {string | number} [value] A link's address, a heading's level, a list's start, or the entity.
 * @property {(Markup | string)[]} children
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
 * @property {string} cost
 * @property {{words: string, occasions: number, share: string, cost: string}[]} habits
 * @property {Mistake[]} costliest
 */

/**
 * @typedef {object} Mistake
 * @property {string} replay
 * @property {number} step The frame just before the move.
 * @property {number} round
 * @property {number} seat
 * @property {number} points
 * @property {?string} card What the question is about, if it is not a choice to hit or stay.
 * @property {Move} played
 * @property {Move} better
 */

/**
 * @typedef {object} Move
 * @property {"hit" | "stay" | null} turn
 * @property {number} seat The one that it names, or -1.
 * @property {?string} pick The card of that seat that it names.
 * @property {string} win The chance to win after it.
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
 * @property {?number} decider The number of its deciding game.
 * @property {?string} result How it ended, with {0} and {1} for the names of its sides.
 * @property {boolean} hasForfeits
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

/** @param {string} name As in the protocol. */
function cardNamed(name) {
  return /** @type {CardKind} */ (DATA.table.cards.find((card) => card.name === name));
}
