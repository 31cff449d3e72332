// Measures the site in Chromium, at a phone's size: `make bench-web`.
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { SOURCE, flip7, startEngine } from "./built.mjs";
import { Host, Visitor, launch } from "./harness.mjs";
import { hurried, playUntil, rest } from "./playing.mjs";
import { TEN_LINES, openBot, run } from "./writing.mjs";

const SLOWDOWN = 4;
const RIVALS = ["counter", "racer", "champion"];
const engine = await startEngine();
const browser = await launch("chromium");

async function visit(measure) {
  const host = await Host.start();
  const visitor = await Visitor.start(browser, host);
  await measure(visitor);
  await visitor.leave();
  host.stop();
}

/** The service worker starts to fetch the other pages at once, so this counts them too. */
async function download(visitor) {
  await visitor.open("play.html");
  await visitor.tap("#go-on");
  await visitor.see("[data-offline=ready] .slot");
  const files = new Map(visitor.host.served.map((body) => [body.toString("latin1"), body]));
  const size = [...files.values()].reduce((sum, body) => sum + gzipSync(body).length, 0);
  console.log(
    `Play's first card, with all that is kept for offline use: ${Math.round(size / 1000)} KB gzipped`,
  );
}

/**
 * Taps what `next` names, until it names nothing. A tap's time runs from the press to the next frame on the
 * screen, as the Event Timing API gives it. That reports nothing below 16 ms.
 */
async function timeTaps(visitor, title, next) {
  const { page } = visitor;
  await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "no-preference" }]);
  await page.evaluate(() => {
    window.longest = 16;
    const note = ({ interactionId, duration }) =>
      interactionId && (window.longest = Math.max(window.longest, duration));
    new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({
      type: "event",
      durationThreshold: 16,
    });
  });
  await page.emulateCPUThrottling(SLOWDOWN);
  const taps = [];
  for (let selector; (selector = await next(taps.length));) {
    await visitor.tap(selector);
    await new Promise((resolve) => setTimeout(resolve, 700));
    taps.push({ selector, ms: await page.evaluate(() => [window.longest, (window.longest = 16)][0]) });
  }
  taps.sort((a, b) => b.ms - a.ms);
  const slowest = taps.slice(0, 3).map(({ selector, ms }) => `${ms} ms (${selector})`);
  const median = taps[taps.length >> 1].ms;
  console.log(
    `${title}, slowed ${SLOWDOWN} times: ${taps.length} taps, median ${median} ms, longest ${slowest.join(", ")}`,
  );
}

async function playTaps(visitor, rules) {
  await visitor.store(hurried({ pace: "fast" }));
  await visitor.open(`play.html?rules=${rules}&bots=champion&seats=4&seed=bench&target=70`);
  await visitor.see("[data-offline=ready]");
  const opening = ["#help", "dialog .quiet", "#new-game", "dialog .quiet"];
  const ending = ["#mistakes button", "#share", "dialog .quiet", "#again"];
  await timeTaps(visitor, `Play, ${rules}`, async (count) => {
    if (count < opening.length) return opening[count];
    if (ending.length < 4 || (await rest(visitor)) === "over") return ending.shift();
    return visitor.page.evaluate(
      (wantsHint) => {
        const points = parseInt(document.querySelector(".near .points").textContent);
        const choices = ["#go-on", wantsHint && "#hint", ".offer.default", points < 20 ? "#hit" : "#stay"];
        return choices.find((selector) => selector && document.querySelector(selector));
      },
      count % 3 === 0,
    );
  });
}

/** Late in a long game, where there is most to replay. */
async function tableTaps(visitor) {
  const setup = engine.settle({ rules: "vengeance", seats: 6, target: 300 });
  const record = engine.playOn(setup, "", "bench", Array(6).fill("stay-at 25"));
  const entries = record.match(/T?[a-~]|[A-R][a-~]?|S/g).reduce((list, marks) => {
    // Only the engine knows whether a seat and a card are one step or two.
    const { moves } = engine.follow(setup, [list.join("")]).position;
    return [...list, ...(moves[0]?.kind === "seat" ? marks : [marks])];
  }, []);
  const start = { totals: Array(6).fill(0), dealer: 5 };
  const undone = entries.splice(-20).reverse();
  const value = { setup, names: [..."ABCDEF"], start, isJoined: false, entries, undone, showsCards: true };
  await visitor.store({ "flip7/table/1": { format: 1, saved: 1, value } });
  await visitor.open("table.html");
  await visitor.see("[data-offline=ready]");
  const taps = ["#hint", "#scores", "#cards", ...Array(20).fill("#redo"), "#undo", "#new-game"];
  await timeTaps(visitor, `At the table, after ${entries.length} entries`, (count) => taps[count]);
}

async function practiceTaps(visitor) {
  await visitor.open("practice.html");
  await visitor.see("[data-offline=ready]");
  await timeTaps(visitor, "Practice", (count) => count < 12 && (count % 2 ? "#next" : ".offer, #hit"));
}

async function writeTaps(visitor) {
  await openBot(visitor, { "bot.py": TEN_LINES }, { games: 40, rivals: RIVALS });
  await run(visitor);
  await visitor.see("[data-offline=ready]");
  const tabs = ["Games", "Review", "Output", "Versions", "Rules", "Protocol"];
  const dialogs = ["#settings", "#files", "#new"].flatMap((button) => [button, "dialog .quiet"]);
  const taps = [
    ...tabs.map((name) => `[data-tab=${name}]`),
    ...dialogs,
    "#new",
    "#new-javascript",
    "#run",
    "#run",
  ];
  await timeTaps(visitor, "Write a bot", (count) => taps[count]);
}

async function memory(visitor) {
  await visitor.store(hurried());
  await visitor.open("play.html?target=20&seats=2");
  const devTools = await visitor.page.createCDPSession();
  const sizes = [];
  for (let game = 1; game <= 50; game++) {
    await playUntil(visitor);
    await visitor.see("#chances");
    await visitor.page.evaluate(() => document.querySelector("#again").click());
    if (game % 10) continue;
    await devTools.send("HeapProfiler.collectGarbage");
    sizes.push(((await visitor.page.metrics()).JSHeapUsedSize / 1e6).toFixed(1));
  }
  console.log(`The page's heap after each 10 of 50 games: ${sizes.join(", ")} MB`);
}

/** From the press of Run to the final standings, with Python loaded beforehand, as it is while one types. */
async function pythonRun(visitor) {
  await openBot(visitor, { "bot.py": TEN_LINES }, { games: 4, rivals: RIVALS, seed: "bench" });
  await run(visitor);
  await visitor.see("[data-offline=ready]");
  await visitor.tap("#settings");
  await visitor.page.$eval("[name=games]", (field) => (field.value = 2000));
  await visitor.tap("#apply");
  await new Promise((resolve) => setTimeout(resolve, 8000));
  visitor.page.setDefaultTimeout(600_000);
  const started = performance.now();
  await run(visitor);
  const between = performance.now();
  flip7(
    "run",
    path.join(SOURCE, "bots/ten_lines.py"),
    ...RIVALS,
    "--games",
    2000,
    "--seed",
    "bench",
    "-j",
    1,
    "--subtract-luck",
  );
  const [here, native] = [between - started, performance.now() - between].map((time) => time / 1000);
  console.log(
    `2,000 games of the ten-line bot: ${here.toFixed(1)} s, and ${native.toFixed(1)} s in flip7 run -j 1: ${(here / native).toFixed(2)} times`,
  );
}

/** All of the browser's processes, since a bot runs in one of its own. Linux only. */
async function browserMegabytes() {
  const devTools = await browser.target().createCDPSession();
  const { processInfo } = await devTools.send("SystemInfo.getProcessInfo");
  const sizeOf = ({ id }) =>
    Number(/^Pss:\s*(\d+)/m.exec(fs.readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))[1]);
  return Math.round(processInfo.reduce((sum, each) => sum + sizeOf(each), 0) / 1000);
}

async function runMemory(visitor) {
  await openBot(visitor, { "bot.py": TEN_LINES }, { games: 40, rivals: RIVALS });
  const sizes = [];
  for (let count = 1; count <= 50; count++) {
    await run(visitor);
    if (count % 10) continue;
    await new Promise((resolve) => setTimeout(resolve, 8000));
    sizes.push(await browserMegabytes());
  }
  console.log(`The browser's memory after each 10 of 50 Python runs: ${sizes.join(", ")} MB`);
}

const MEASURES = {
  download,
  play: (visitor) => playTaps(visitor, "revised"),
  sequel: (visitor) => playTaps(visitor, "vengeance"),
  table: tableTaps,
  practice: practiceTaps,
  write: writeTaps,
  memory,
  python: pythonRun,
  runs: runMemory,
};
try {
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MEASURES);
  for (const name of chosen) await visit(MEASURES[name]);
} finally {
  await browser.close();
}
