// The bots of the page, and all that can be looked up about one.

/** @typedef {{games: number, won: number, lost: number, isClear: boolean}} Meeting */

// How many letters of a name fit in each kind of place.
const NAME_ROOM = { grid: 14, seat: 22, whole: Infinity };
/** @typedef {keyof typeof NAME_ROOM} Room */

/** @param {Who} who */
function keyOf({ entrant, number }) {
  return `${number} ${entrant}`;
}

/** @param {Replay} replay @param {Who} who */
function hasSeat({ seats }, who) {
  return seats.some((seat) => keyOf(seat) === keyOf(who));
}

class Field {
  /** @param {PageData} data */
  constructor({ table, detail, own }) {
    this.bots = table.bots;
    this.detail = detail;
    this.rows = new Map(table.bots.map((bot, row) => [keyOf(bot), row]));
    this.profileIndexes = new Map(detail.profiles.map((profile, index) => [keyOf(profile), index]));
    /** @type {Version[]} */
    this.versions = [...table.bots, ...detail.hiddenVersions.filter((old) => !this.rows.has(keyOf(old)))];
    this.resubmitted = new Set(
      this.versions.filter(({ number }) => number > 1).map(({ entrant }) => entrant),
    );
    // A private page has some games whole that the sample may have cut, so its copies come last, and win.
    const replays = [...detail.replays, ...(own?.replays ?? [])];
    this.replays = new Map(replays.map((replay) => [replay.id, replay]));
    this.entrants = [
      ...new Set([...this.versions, ...replays.flatMap(({ seats }) => seats)].map(({ entrant }) => entrant)),
    ];
    /** @type {Map<Room, Map<string, string>>} */
    this.shortened = new Map();
    /** Null until it is unpacked. @type {?Pairs} */
    this.pairs = null;
  }

  /** The version of that number, or else the newest, preferring those with a row.
   * @param {string} entrant @param {number} number @returns {Version | undefined} */
  find(entrant, number) {
    const versions = this.versionsOf(entrant);
    return (
      versions.find((version) => version.number === number) ??
      versions.filter((version) => this.rowOf(version) >= 0).at(-1) ??
      versions.at(-1) ??
      this.versions.find(({ name }) => name === entrant)
    );
  }

  /** Oldest first. @param {string} entrant */
  versionsOf(entrant) {
    return this.versions.filter((version) => version.entrant === entrant).sort((a, b) => a.number - b.number);
  }

  /** -1 if it has none. @param {Who} who */
  rowOf(who) {
    return this.rows.get(keyOf(who)) ?? -1;
  }

  /** @param {Who} who */
  colourOf(who) {
    return this.rowOf(who) < 0 ? "var(--faint)" : colourOf(this.rowOf(who));
  }

  /** @param {Who} who @returns {Profile | undefined} */
  profileOf(who) {
    return this.detail.profiles[this.profileIndexes.get(keyOf(who)) ?? -1];
  }

  /** @param {Who} who */
  replaysOf(who) {
    return [...this.replays.values()].filter((replay) => hasSeat(replay, who));
  }

  /** From the side of the first. Null if one is too new for the detail to have counted its games.
   * @param {Who} own @param {Who} rival @returns {?Meeting} */
  meeting(own, rival) {
    const [first, second] = [own, rival].map((who) => this.profileIndexes.get(keyOf(who)) ?? -1);
    const [upper, lower] = [Math.min(first, second), Math.max(first, second)];
    const list = this.pairs?.[upper];
    if (!list) return null;
    for (let at = 0, index = upper; at < list.length && index < lower; at += 5) {
      index += list[at];
      if (index !== lower) continue;
      const [, games, upperWon, lowerWon, isClear] = list.slice(at, at + 5);
      const [won, lost] = first === upper ? [upperWon, lowerWon] : [lowerWon, upperWon];
      return { games, won, lost, isClear: isClear === 1 };
    }
    return { games: 0, won: 0, lost: 0, isClear: false };
  }

  /** @param {string} entrant @param {Room} room */
  shortName(entrant, room) {
    if (room === "whole") return entrant;
    if (!this.shortened.has(room)) this.shortened.set(room, shortNames(this.entrants, NAME_ROOM[room]));
    return this.shortened.get(room)?.get(entrant) ?? entrant;
  }

  /** "NAME", or "NAME v2" where there are several. @param {Who} who @param {Room} room */
  nameOf({ entrant, number }, room = "whole") {
    return this.shortName(entrant, room) + (this.resubmitted.has(entrant) ? ` v${number}` : "");
  }

  /** The fields of a link to its page. The newest version needs no number. @param {Who} who */
  routeOf({ entrant, number }) {
    const bot = this.bots[this.rowOf({ entrant, number })];
    return { bot: entrant, v: bot?.versions === number ? null : number };
  }
}

/** Made again whenever the data changes. @type {Field} */
let field;

/** A bot's name, after a dot of its colour, as a link to its page. @param {Who} who */
function botLink(who) {
  return html(
    "a",
    { class: "bot", href: linkTo(field.routeOf(who)), "--colour": field.colourOf(who) },
    named(field.nameOf(who)),
  );
}
