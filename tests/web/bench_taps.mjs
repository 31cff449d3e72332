// Times taps in Chromium, at a phone's size and with the processor slowed: `make bench-taps`.
// Each tour opens a page, and then yields what to tap. A function stands for some other input, such as a key.
import { startEngine } from "./built.mjs";
import { launch, visit } from "./harness.mjs";
import { hurried, rest } from "./playing.mjs";
import { TEN_LINES, openBot, run } from "./writing.mjs";

const SLOWDOWN = 4;
const TARGET_MS = 100;
/** A tap's time is its median over these, since any one can meet a pause of the machine. */
const VISITS = Number(process.env.VISITS ?? 5);
const CLOSE = "dialog .quiet";
const engine = await startEngine();

function stored(value) {
  return { format: 1, saved: 1, value };
}

/** As many finished games as Play keeps. */
function earlierGames(rules) {
  const setup = engine.settle({ rules, seats: 4 });
  const players = Array(4).fill({ bot: "stay-at 25", name: "" });
  const record = engine.playOn(setup, "", "bench", Array(4).fill("stay-at 25"));
  const game = stored({ setup, players, seed: "bench", record });
  return Object.fromEntries(Array.from({ length: 50 }, (_, id) => [`flip7/game/${id}`, game]));
}

function nextMove(wantsHint) {
  const points = parseInt(document.querySelector(".near .points").textContent);
  const choices = ["#go-on", wantsHint && "#hint", ".offer.default", points < 20 ? "#hit" : "#stay"];
  return choices.find((selector) => selector && document.querySelector(selector));
}

async function* play(visitor, rules, seats, target) {
  await visitor.store({ ...hurried({ pace: seats > 4 ? "instant" : "fast" }), ...earlierGames(rules) });
  await visitor.open(`play.html?rules=${rules}&bots=champion&seats=${seats}&seed=bench&target=${target}`);
  yield* ["#help", CLOSE, "#new-game", CLOSE, ".theme"];
  for (let count = 0; (await rest(visitor)) !== "over"; count++) {
    yield await visitor.page.evaluate(nextMove, count % 3 === 0);
  }
  yield* ["#replay input", ".curve svg", "[aria-label='One step on']", "#share", CLOSE];
  yield* ["#new-game", "dialog .primary"];
}

/** Late in a long game, where there is most to replay. */
async function* table(visitor, seats) {
  const setup = engine.settle({ rules: "vengeance", seats, target: 300 });
  const record = engine.playOn(setup, "", "bench", Array(seats).fill("stay-at 25"));
  const entries = record.match(/T?[a-~]|[A-R][a-~]?|S/g).reduce((list, marks) => {
    // Only the engine knows whether a seat and a card are one step or two.
    const { moves } = engine.follow(setup, [list.join("")]).position;
    return [...list, ...(moves[0]?.kind === "seat" ? marks : [marks])];
  }, []);
  const start = { totals: Array(seats).fill(0), dealer: seats - 1 };
  const undone = entries.splice(-20).reverse();
  const names = [..."ABCDEFGHIJKLMNOPQR"].slice(0, seats);
  const sheet = { setup, names, start, isJoined: false, entries, undone, showsCards: true };
  await visitor.store({ "flip7/table/1": stored(sheet) });
  await visitor.open("table.html");
  yield* [
    "#hint",
    "[data-tab=Scores]",
    "[data-tab=Cards]",
    ...Array(20).fill("#redo"),
    "#undo",
    "#new-game",
    "#start-cards",
  ];
  yield* [".keypad [data-card='5']", ".keypad [data-card='9']", "#undo"];
}

async function* practice(visitor) {
  await visitor.open("practice.html");
  yield* ["#help", CLOSE, "#options", CLOSE];
  for (let count = 0; count < 5; count++) yield* [".offer, #hit", "#next"];
}

async function* write(visitor) {
  const contents = Array.from({ length: 30 }, (_, number) => `${TEN_LINES}# ${number}\n`);
  const versions = contents.map((_, at) => ({ number: at + 1, saved: 1, note: "", files: { "bot.py": at } }));
  const settings = { games: 40, rivals: ["counter", "racer", "champion"] };
  await openBot(visitor, { "bot.py": TEN_LINES }, settings, { versions, contents });
  await run(visitor);
  const typing = () => visitor.page.keyboard.press("x");
  yield* ["Games", "Review", "Output", "Rules", "Protocol", "Versions"].map((name) => `[data-tab=${name}]`);
  yield* [".restore", ".cm-line", typing, "#settings", "#apply", "#files", CLOSE];
  yield* ["#new", "#new-javascript", "#run", "#run", "#new", "#lesson-2", ".code [data-tab]:nth-child(2)"];
}

/** From the press to the next frame, by the Event Timing API, which reports nothing below 16 ms. */
function watchTaps() {
  window.longest = 16;
  const note = ({ interactionId, duration }) =>
    interactionId && (window.longest = Math.max(window.longest, duration));
  const observer = new PerformanceObserver((list) => list.getEntries().forEach(note));
  observer.observe({ type: "event", durationThreshold: 16 });
}

async function timeTaps(visitor, tour) {
  const { page } = visitor;
  await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "no-preference" }]);
  const taps = [];
  for await (const tap of tour(visitor)) {
    if (taps.length === 0) {
      await visitor.see("[data-offline=ready]");
      await page.evaluate(watchTaps);
      await page.emulateCPUThrottling(SLOWDOWN);
    }
    await (typeof tap === "string" ? visitor.tap(tap) : tap());
    await new Promise((resolve) => setTimeout(resolve, 700));
    const ms = await page.evaluate(() => [window.longest, (window.longest = 16)][0]);
    taps.push({ name: tap.name ?? tap, ms });
  }
  return taps;
}

function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

function report(title, visits) {
  const taps = visits[0].map(({ name }, at) => ({ name, ms: median(visits.map((each) => each[at].ms)) }));
  const slowest = taps.toSorted((a, b) => b.ms - a.ms).slice(0, 3);
  const all = visits.flat().map(({ ms }) => ms);
  console.log(
    `${title}: ${taps.length} taps, median ${median(all)} ms; ` +
      `slowest ${slowest.map(({ name, ms }) => `${ms} ms (${name})`).join(", ")}. ` +
      `Singly, ${all.filter((ms) => ms > TARGET_MS).length} of ${all.length} took over ${TARGET_MS} ms, ` +
      `and the longest ${Math.max(...all)}.`,
  );
}

const TOURS = {
  play: (visitor) => play(visitor, "revised", 4, 70),
  sequel: (visitor) => play(visitor, "vengeance", 4, 70),
  "play-18": (visitor) => play(visitor, "revised", 18, 60),
  table: (visitor) => table(visitor, 6),
  "table-18": (visitor) => table(visitor, 18),
  practice,
  write,
};
const browser = await launch("chromium");
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TOURS)) {
    const visits = [];
    while (visits.length < VISITS) visits.push(await visit(browser, (each) => timeTaps(each, TOURS[name])));
    report(name, visits);
  }
} finally {
  await browser.close();
}
