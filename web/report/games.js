// Naming the games of the sample, and listing a bot's.

const MOST_UNFOLDED_GAMES = 4;

/** Every run numbers its games from 0, so a number alone may be another's. @param {Replay} replay */
function gameName({ game, run }) {
  return run === null ? `game ${game}` : `game ${game} of run ${run}`;
}

/** @param {Replay} replay @param {Who} who */
function isWonBy({ seats, winner }, who) {
  return winner >= 0 && keyOf(seats[winner]) === keyOf(who);
}

/** @param {Replay} replay @param {?Who} who Whose side it is told from. */
function gameTitle(replay, who) {
  const winner = replay.winner < 0 ? "nobody" : field.nameOf(replay.seats[replay.winner], "seat");
  if (!who || !hasSeat(replay, who)) return `${replay.reason}: ${gameName(replay)}, won by ${winner}`;
  if (isWonBy(replay, who)) return `Won: ${gameName(replay)}`;
  return `Lost${replay.winner < 0 ? "" : ` to ${winner}`}: ${gameName(replay)}`;
}

/** @param {Replay} replay @returns {Child[]} */
function gameSource(replay) {
  const run = replay.run === null ? "" : ` --run ${replay.run}`;
  return [
    capitalised(gameName(replay)),
    ...(run ? [", which began ", timeOf(replay.started)] : []),
    ". With the results at hand, ",
    html("code", {}, `flip7 replay RESULTS${run} --game ${replay.game}`),
    " tells it in full.",
  ];
}

/** @param {string} id As a link gives it. @returns {Child[]} */
function missingGameInWords(id) {
  const [, run, game] = id.match(/^(\w{1,8})-(\d{1,15})$/) ?? [];
  const why = DATA.table.isLive ? ", which changes as the league plays" : "";
  const command = html("code", {}, `flip7 replay RESULTS --run ${run} --game ${game}`);
  return [
    `The game in this link is not in the page's sample${why}. Pick another below.`,
    ...(run ? [" With the results at hand, ", command, " tells it in full."] : []),
  ];
}

/** @param {?Who} who The bot whose page it is. */
function sampleInWords(who) {
  if (DATA.bracket) return "The last game of each match, which decided it.";
  if (who) {
    const games = field.find(who.entrant, who.number)?.games ?? 0;
    return `A sample: ${grouped(field.replaysOf(who).length)} of its ${counted(games, "game")}.`;
  }
  return (
    `A sample: ${grouped(field.replays.size)} of the ${counted(DATA.table.games, "game")}, with a win and ` +
    "a loss for each bot that has them."
  );
}

/** @param {Replay} replay @param {Who} who */
function gameLine(replay, who) {
  const href = linkTo({ ...field.routeOf(who), game: replay.id });
  const link = html("a", { href }, capitalised(gameName(replay)));
  if (replay.winner < 0 || isWonBy(replay, who)) return [link];
  return [link, ", to ", named(field.nameOf(replay.seats[replay.winner], "seat"))];
}

/** @param {Who} who */
function drawGameLists(who) {
  const bot = field.bots[field.rowOf(who)];
  return ["won", "lost"].map((result) => {
    const replays = field.replaysOf(who).filter((replay) => isWonBy(replay, who) === (result === "won"));
    const never = bot && bot.wins === (result === "won" ? 0 : bot.games);
    const list = replays.length
      ? foldedList(result, replays, MOST_UNFOLDED_GAMES, (replay) => gameLine(replay, who))
      : [note(never ? `It has not ${result} a game.` : "None is in the sample.")];
    return html("div", { class: "panel", id: result }, html("h3", {}, capitalised(result)), ...list);
  });
}
