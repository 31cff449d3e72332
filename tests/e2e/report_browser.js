// Usage: node report_browser.js chromium|firefox PROGRAM
// Keeps one browser open. Each line of input names a scenario of report_scenarios/, a page and some facts,
// and gets a line back: what the scenario returned, or its error. The page opens at the fact
// `link`, if there is one. Whatever the scenario, the page must log
// nothing but the fact `mayLog`, and ask for nothing from outside its own site.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const readline = require("node:readline");
const puppeteer = require("puppeteer-core");
const { PATIENCE_MS, SCREENS, Reader } = require("./report_reader.js");

const FOLDER = path.join(__dirname, "report_scenarios");
const SCENARIOS = Object.assign(
  {},
  ...fs.readdirSync(FOLDER).map((file) => require(path.join(FOLDER, file))),
);

const OPTIONS = {
  chromium: {
    browser: "chrome",
    pipe: true,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-component-update",
      "--force-prefers-reduced-motion",
      "--disable-features=BackForwardCache,SpareRendererForSitePerProcess",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  firefox: { browser: "firefox", extraPrefsFirefox: { "ui.prefersReducedMotion": 1 } },
};

async function play(page, { scenario, url, facts }) {
  const [requests, complaints] = [[], []];
  page.on("request", (request) => requests.push(request.url()));
  page.on("console", (message) => {
    if (!facts.mayLog || !message.text().includes(facts.mayLog)) complaints.push(message.text());
  });
  page.on("pageerror", (error) => complaints.push(error.stack));
  try {
    const reader = new Reader(page, url);
    await page.setViewport(SCREENS.laptop);
    await reader.open(facts.link);
    const result = await SCENARIOS[scenario](reader, facts);
    const site = facts.site ?? url.split("#")[0];
    const strays = requests.filter((request) => !request.startsWith(site) && !request.startsWith("data:"));
    assert.deepEqual({ strays, complaints }, { strays: [], complaints: [] });
    return { result: result ?? null };
  } catch (error) {
    return { error: [error.stack, ...complaints].join("\n") };
  } finally {
    for (const event of ["request", "console", "pageerror"]) page.removeAllListeners(event);
  }
}

async function main([kind, executablePath]) {
  const timeouts = { timeout: PATIENCE_MS, protocolTimeout: PATIENCE_MS };
  const browser = await puppeteer.launch({ executablePath, ...timeouts, ...OPTIONS[kind] });
  try {
    const page = await browser.newPage();
    await page.bringToFront(); // Firefox presses no button in a page that lacks the focus.
    page.setDefaultTimeout(PATIENCE_MS);
    for await (const line of readline.createInterface({ input: process.stdin })) {
      console.log(JSON.stringify(await play(page, JSON.parse(line))));
    }
  } finally {
    await browser.close();
  }
}

main(process.argv.slice(2));
