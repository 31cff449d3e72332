// The faults: counts for everyone, and for a bot's author what went wrong and how to mend it.

const MOST_UNFOLDED_FAULTS = 20;

/** @type {Record<OwnFault["kind"], {title: string, cure: string}>} */
const FAULT_HELP = {
  timeout: {
    title: "It ran out of time",
    cure:
      "End each answer with a line break, and flush the output. If it already does, look for a loop that " +
      "never ends on this question, or make it think less.",
  },
  crash: {
    title: "It crashed",
    cure: "Mend the error that it printed, and keep reading questions until the input ends.",
  },
  invalid: {
    title: "It gave an invalid answer",
    cure:
      'Answer with the question\'s "id" and one of its "legal" moves. Print anything else to standard ' +
      "error.",
  },
};

/** "4 crashes, 1 timeout", or nothing. @param {Bot} bot */
function faultsInWords({ faults: { timeout, crash, invalid, retired } }) {
  return [
    timeout && counted(timeout, "timeout"),
    crash && `${grouped(crash)} crash${crash === 1 ? "" : "es"}`,
    invalid && counted(invalid, "invalid answer"),
    retired && `${counted(retired, "seat")} forfeited once it was retired`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** @param {Bot[]} bots */
function faultCounts(bots) {
  const faulty = bots.filter(faultsInWords);
  if (faulty.length === 0) return [html("p", {}, "No timeouts, crashes or invalid answers.")];
  return [
    ...foldedList("faults", faulty, MOST_UNFOLDED_FAULTS, (bot) => [botLink(bot), " ", faultsInWords(bot)]),
    note(
      "A fault forfeits the game, and the referee moves for the bot until it ends. After too many, a bot " +
        "is retired, and forfeits without being asked.",
    ),
  ];
}

function drawEveryonesFaults() {
  const names = DATA.table.skipped.map((name) => named(name));
  const skipped = html("p", { id: "skipped" }, "Left out for failing to start: ", ...withCommas(names));
  return [panel(...faultCounts(field.bots), ...(names.length ? [skipped] : []))];
}

/** @param {OwnFault} fault @param {RouteFields} page */
function faultCase({ kind, detail, question, replay, step }, page) {
  const { title, cure } = FAULT_HELP[kind];
  return html(
    "div",
    { class: "panel fault" },
    html("h3", {}, title),
    printed(`${title}: what happened`, detail ?? ""),
    html("p", {}, html("b", {}, "The cure. "), cure),
    html(
      "p",
      {},
      html("b", {}, "The question. "),
      "To ask it again, save it as question.json and run ",
      html("code", {}, "flip7 check --ask question.json YOUR_BOT"),
      ".",
    ),
    printed(`${title}: the question`, question),
    html("p", {}, html("a", { href: linkTo({ ...page, game: replay, step }) }, "Watch it happen")),
  );
}

/** @param {Who} who @param {Own} [own] If the page is that version's private one. */
function drawBotsFaults(who, own) {
  const bot = field.bots[field.rowOf(who)];
  const benched = own?.benched ? `These faults are of v${own.benched}, which was set aside.` : "";
  return [
    benched ? panel(html("p", {}, benched)) : panel(...faultCounts(bot ? [bot] : [])),
    ...(own?.faults ?? []).map((fault) => faultCase(fault, field.routeOf(who))),
  ];
}
