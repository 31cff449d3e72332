// Keeping a league's page up to date, by polling. site.h describes the files.

const POLL = {
  everyMs: 2000,
  patienceMs: 30_000,
  detailMs: 60_000,
  newcomerMs: 8000,
  ownMs: 30_000,
  handoutMs: 120_000,
};

/** The part that each script last handed over. @type {Map<string, any>} */
const RECEIVED = new Map();

/** Called by stamp.js, table.js and detail.js. @param {string} part @param {unknown} value */
function receive(part, value) {
  RECEIVED.set(part, value);
}

/** @param {string} part @param {string} query @returns {Promise<any>} */
function loadPart(part, query) {
  const script = html("script", { src: `${DATA.own ? "../../" : ""}${part}.js?${query}` });
  RECEIVED.delete(part);
  return new Promise((resolve, reject) => {
    const fail = () => reject(new Error(`${part}.js did not load`));
    script.onload = () => (RECEIVED.has(part) ? resolve(RECEIVED.get(part)) : fail());
    script.onerror = fail;
    setTimeout(fail, POLL.patienceMs);
    document.head.append(script);
  }).finally(() => script.remove());
}

/** The server knows no such private link. */
class DeadLink extends Error {}

/** @param {string} name */
async function fetchBeside(name) {
  const response = await fetch(name, { cache: "no-store", signal: AbortSignal.timeout(POLL.patienceMs) });
  if (response.status === 404 && name === "status.json") throw new DeadLink();
  if (!response.ok) throw new Error(`${name} did not load`);
  return response.text();
}

class News {
  /** @type {"lost" | "replaced" | null} */
  trouble = null;
  /** @type {Status} */
  status = {};
  isAsking = false;
  hasChanged = false;
  timer = 0;
  stamp = { table: "", detail: "", ...DATA.stamp };
  /** The text of an entrant's own files, as last seen. */
  seen = { status: "", own: JSON.stringify(DATA.own), handout: "" };
  /** When each costly part was last loaded. */
  loadedAt = {
    detail: DATA.detail ? performance.now() : -Infinity,
    own: performance.now(),
    handout: -Infinity,
  };
  onChange = () => {};

  /** The detail is large, so it lags, though less once the table has a bot that it lacks. */
  get isDetailDue() {
    const known = new Set(DATA.detail?.profiles.map(keyOf));
    const hasNewcomer = DATA.table.bots.some((bot) => !known.has(keyOf(bot)));
    const isSettling = hasNewcomer || DATA.table.beingRated.length === 0;
    return performance.now() - this.loadedAt.detail > (isSettling ? POLL.newcomerMs : POLL.detailMs);
  }

  async askForPublic() {
    /** @type {Stamp} */
    const stamp = await loadPart("stamp", String(Date.now()));
    if (stamp.table !== this.stamp.table) {
      DATA.table = await loadPart("table", stamp.table);
      this.stamp.table = stamp.table;
      this.hasChanged = true;
    }
    if (stamp.detail !== this.stamp.detail && this.isDetailDue) {
      DATA.detail = await loadPart("detail", stamp.detail);
      this.stamp.detail = stamp.detail;
      this.loadedAt.detail = performance.now();
      this.hasChanged = true;
    }
  }

  async askForOwn() {
    const status = await fetchBeside("status.json");
    if (status === this.seen.status && performance.now() - this.loadedAt.own < POLL.ownMs) return;
    const own = await fetchBeside("own.json");
    this.hasChanged ||= status !== this.seen.status || own !== this.seen.own;
    DATA.own = JSON.parse(own);
    this.status = JSON.parse(status);
    Object.assign(this.seen, { status, own });
    this.loadedAt.own = performance.now();
  }

  async askForHandout() {
    if (performance.now() - this.loadedAt.handout < POLL.handoutMs) return;
    const handout = await fetchBeside("handout.json");
    this.loadedAt.handout = performance.now();
    if (handout === this.seen.handout) return;
    DATA.handout = JSON.parse(handout);
    this.seen.handout = handout;
    this.hasChanged = true;
  }

  async askNow() {
    if (this.isAsking || this.trouble === "replaced") return;
    clearTimeout(this.timer);
    this.isAsking = true;
    const answers = await Promise.allSettled([
      this.askForPublic(),
      ...(DATA.own ? [this.askForOwn(), this.askForHandout()] : []),
    ]);
    const errors = answers.flatMap((answer) => (answer.status === "rejected" ? [answer.reason] : []));
    const trouble = errors.some((error) => error instanceof DeadLink)
      ? "replaced"
      : errors.length
        ? "lost"
        : null;
    const hasChanged = this.hasChanged || trouble !== this.trouble;
    Object.assign(this, { trouble, isAsking: false, hasChanged: false });
    this.timer = setTimeout(() => document.hidden || this.askNow(), POLL.everyMs);
    if (hasChanged) this.onChange();
  }

  /** A page that nobody can see stops asking. @param {() => void} onChange */
  start(onChange) {
    this.onChange = onChange;
    document.addEventListener("visibilitychange", () => document.hidden || this.askNow());
    this.askNow();
  }
}

const news = new News();
