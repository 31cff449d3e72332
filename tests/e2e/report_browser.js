// Usage: node report_browser.js CHROMIUM PAGE SCENARIO < EXPECTED.json
// Whatever the scenario, the page must log nothing and ask for nothing but itself.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const FLAGS = [
  "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
  "--disable-component-update", "--disable-sync",
];
const PATIENCE_MS = 150_000;
const PHONE = { width: 360, height: 740 };
const TABLET = { width: 820, height: 1180 };
const PROJECTORS = [{ width: 1280, height: 720 }, { width: 1920, height: 1080 }];

const texts = (page, selector) => page.locator(selector).allTextContents();
const step = async (page) => Number(await page.inputValue("#step"));

async function checkWidth(page, viewport) {
  await page.setViewportSize(viewport);
  const spills = await page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll(".seat, .rating, .profile")]
      .filter((node) => node.scrollWidth > node.clientWidth + 1)
      .map((node) => node.className || node.tagName));
  assert.deepEqual(spills, [], `too wide at ${viewport.width}`);
}

async function checkViewerFits(page, viewport) {
  await checkWidth(page, viewport);
  await page.click("nav a[href='#replays']");
  const { y, height } = await page.locator("#viewer").boundingBox();
  assert(y >= 0 && y + height <= viewport.height, `the viewer ends at ${y + height} of ${viewport.height}`);
}

async function checkFigures(page, bots) {
  assert.deepEqual(await texts(page, ".rating .bot"), bots.map((bot) => bot.name));
  assert.deepEqual(await texts(page, ".profile h3"), bots.map((bot) => bot.name));
  const boxes = await page.locator(".interval").evaluateAll((nodes) =>
    nodes.map((node) => node.getBoundingClientRect().toJSON()));
  const last = bots.length - 1;
  const eloPerPixel = (bots[0].elo_high - bots[last].elo_high) / (boxes[0].right - boxes[last].right);
  bots.filter((bot) => bot.elo_low !== null).forEach((bot, row) =>
    assert(Math.abs(boxes[row].width - (bot.elo_high - bot.elo_low) / eloPerPixel) < 1, bot.name));

  const cell = page.locator("#rivals tbody tr:first-child td:nth-of-type(3)");
  const [won, lost] = [bots[0].wins, bots[2].wins]; // All four bots sit at every table.
  assert.equal(await cell.textContent(), `${Math.round((100 * won) / (won + lost))}%`);
  await cell.click();
  assert.equal(await page.textContent("#rivals-detail"),
    `${bots[0].name} won ${won}, and ${bots[2].name} won ${lost}.`);
}

async function checkStepping(page, games) {
  const gameOnShow = async () => games[(await page.inputValue("#game")).match(/game (\d+)/)[1]];
  const game = await gameOnShow();
  await page.click("nav a[href='#replays']");
  assert.equal(await page.locator(".curve").count(), 4);
  await page.keyboard.press("ArrowRight");
  assert.match(await page.textContent("#caption"), new RegExp(`^${game.bots[0]} is dealt`));
  assert.equal(await page.locator(".seat:first-child .card").count(), 1);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.locator(".seat .card").count(), 0);

  await page.keyboard.press("Shift+ArrowRight");
  assert.match(await page.textContent("#story"), /^Round 1The round is over/);
  assert((await page.locator(".seat .card").count()) >= 4);
  await page.keyboard.press("End");
  assert.deepEqual(await texts(page, ".seat .total"), game.totals.map(String));
  assert.equal((await texts(page, ".seat .chance"))[game.winner], "100% to win");
  assert.equal(await page.textContent("#caption"),
    `${game.bots[game.winner]} wins with ${game.totals[game.winner]}.`);

  const lastStep = await step(page);
  await page.click("#curves");
  assert(Math.abs((await step(page)) - lastStep / 2) <= 1);
  await page.keyboard.press("Home");
  assert.equal(await step(page), 0);
  await page.keyboard.press("Space");
  await page.waitForFunction(() => document.getElementById("step").valueAsNumber >= 2);
  await page.keyboard.press("n");
  assert.deepEqual([await step(page), await page.textContent("#play")], [0, "Play"]);
  assert.notEqual(await gameOnShow(), game);
  await page.keyboard.press("p");
  assert.equal(await gameOnShow(), game);
}

/** Steps through a game, and returns every caption. */
function captionsOf(page, index) {
  return page.evaluate((game) => {
    const [menu, slider] = [document.getElementById("game"), document.getElementById("step")];
    menu.selectedIndex = game;
    menu.dispatchEvent(new Event("change"));
    return Array.from({ length: Number(slider.max) }, () => {
      document.getElementById("next").click();
      return document.getElementById("caption").textContent;
    }).join("\n");
  }, index);
}

const SCENARIOS = {
  async tour(page, { bots, games }) {
    await checkFigures(page, bots);
    await checkStepping(page, games);
    assert.doesNotMatch(await captionsOf(page, 0), /undefined|NaN|null/);
    for (const viewport of [PHONE, TABLET, ...PROJECTORS]) await checkViewerFits(page, viewport);
    const { height } = await page.locator("#caption").boundingBox();
    assert(height >= 28, "the text must grow on a large screen");
  },

  async hostile(page, names) {
    for (const selector of [".rating .bot", "#rivals tbody .bot", ".profile h3"]) {
      assert.deepEqual((await texts(page, selector)).sort(), [...names].sort());
    }
    assert.deepEqual(await texts(page, "#faults .bot"), [names[0]]);
    assert.match(await page.textContent("#skipped"), /<b>absent<\/b>$/);
    const menu = await texts(page, "#game option");
    const captions = await captionsOf(page, menu.findIndex((title) => title.startsWith("An invalid answer")));
    assert(captions.includes(`${names[0]} gives an invalid answer, and forfeits.`));
    assert.equal(await page.title(), "Flip 7 tournament");
    assert.equal(await page.locator("script, img").count(), 2);
    for (const viewport of [PHONE, PROJECTORS[0]]) await checkViewerFits(page, viewport);
  },

  async crowd(page, names) {
    assert.deepEqual(await texts(page, ".rating .bot"), names.slice(0, 40));
    await page.click("#next-round");
    assert.equal(await page.locator(".seat").count(), 18);
    await checkWidth(page, PHONE);
    await checkViewerFits(page, PROJECTORS[1]);
    await page.selectOption("#group", { label: "Ranks 41–50" });
    assert.deepEqual(await texts(page, ".rating .bot"), names.slice(40));
    assert.equal(await page.locator("#rivals tbody td").count(), 10 * 10);
  },

  async empty(page) {
    const text = await page.innerText("body");
    assert.match(text, /No game has been played[^]*planned games are missing[^]*no game to replay/);
    assert.doesNotMatch(text, /undefined|NaN|null|Infinity/);
  },
};

async function main([executablePath, file, scenario]) {
  const expected = JSON.parse(fs.readFileSync(0, "utf8"));
  const browser = await chromium.launch({ executablePath, args: FLAGS, timeout: PATIENCE_MS });
  try {
    const page = await browser.newPage({ viewport: PROJECTORS[0], offline: true, reducedMotion: "reduce" });
    const url = pathToFileURL(file).href;
    const [requests, complaints] = [[], []];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("request", (request) => requests.push(request.url()));
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.stack));
    await page.goto(url);
    assert.deepEqual(complaints, []);
    await SCENARIOS[scenario](page, expected);
    assert.deepEqual({ requests, complaints }, { requests: [url], complaints: [] });
  } finally {
    await browser.close();
  }
}

main(process.argv.slice(2));
