// Measures the site's size, speed and memory in Chromium: `make bench-web`.
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { SOURCE, flip7 } from "./built.mjs";
import { launch, visit } from "./harness.mjs";
import { hurried, playUntil } from "./playing.mjs";
import { TEN_LINES, openBot, run } from "./writing.mjs";

const RIVALS = ["counter", "racer", "champion"];
const browser = await launch("chromium");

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
  memory,
  python: pythonRun,
  runs: runMemory,
};
try {
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MEASURES);
  for (const name of chosen) await visit(browser, MEASURES[name]);
} finally {
  await browser.close();
}
