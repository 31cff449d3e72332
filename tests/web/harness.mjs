// Real browsers on the built site. The site is written by `flip7 web --out`, and served from deep in a path
// by a host that sends no special header. FLIP7_BROWSERS=chromium or firefox picks one browser.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { SCRATCH, SOURCE, flip7 } from "./built.mjs";

export const SCREENS = {
  small: { width: 320, height: 568 },
  phone: { width: 390, height: 780 },
  laptop: { width: 1366, height: 768 },
};
export const SITE = path.join(SCRATCH, "site");
const PATIENCE_MS = 90_000;
/** Two taps that are to count as two lie further apart than this, in time or in place. */
const DOUBLE_TAP = { ms: 320, px: 30 };
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
const PROGRAMS = {
  chromium: ["chromium", "chromium-browser", "google-chrome"],
  firefox: ["firefox", "firefox-esr"],
};
const OPTIONS = {
  chromium: {
    browser: "chrome",
    pipe: true,
    args: [
      ...["--disable-gpu", "--disable-quic", "--disable-component-update", "--force-prefers-reduced-motion"],
      // Chromium draws no frame for a change that lies outside its window, so the window holds every screen.
      "--window-size=1400,1000",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  firefox: { browser: "firefox", extraPrefsFirefox: { "ui.prefersReducedMotion": 1 } },
};

flip7("web", "--out", SITE);

function findProgram(kind) {
  const places = process.env.PATH.split(path.delimiter).flatMap((folder) =>
    PROGRAMS[kind].map((name) => path.join(folder, name)),
  );
  return places.find((place) => fs.existsSync(place));
}

export function launch(kind) {
  const timeouts = { timeout: PATIENCE_MS, protocolTimeout: 4 * PATIENCE_MS };
  return puppeteer.launch({ executablePath: findProgram(kind), ...timeouts, ...OPTIONS[kind] });
}

/** A web host of its own, and so storage of its own. `extras` holds other files, by their whole paths. */
export class Host {
  extras = new Map();
  isDown = false;
  served = [];

  static async start(under = "/some%20one/flip7/") {
    const host = Object.assign(new Host(), { under });
    host.server = http.createServer((request, response) => host.answer(request, response));
    await new Promise((resolve) => host.server.listen(0, "127.0.0.1", resolve));
    host.origin = `http://127.0.0.1:${host.server.address().port}`;
    return Object.assign(host, { url: host.origin + under });
  }

  answer(request, response) {
    if (this.isDown) return request.socket.destroy();
    const { pathname } = new URL(request.url, this.origin);
    const file = path.join(SITE, pathname.slice(this.under.length) || "index.html");
    const isOurs = pathname.startsWith(this.under) && fs.existsSync(file);
    const body = this.extras.get(pathname) ?? (isOurs ? fs.readFileSync(file) : null);
    if (body === null) return response.writeHead(404).end();
    this.served.push(body);
    const headers = {
      "Content-Type": TYPES[path.extname(pathname) || ".html"] ?? "application/octet-stream",
    };
    return response.writeHead(200, headers).end(body);
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}

/** Runs in the page. The slow part of the answer to a tap comes a frame after the quick part. */
async function wholeAnswer() {
  for (const wait of [requestAnimationFrame, setTimeout, requestAnimationFrame, setTimeout]) {
    await new Promise((resolve) => wait(resolve));
  }
  return true;
}

/** A person at one tab. */
export class Visitor {
  complaints = [];
  others = [];
  tapped = { x: 0, y: 0, at: 0 };

  static async start(browser, host) {
    const visitor = Object.assign(new Visitor(), { browser, host, page: await browser.newPage() });
    const { page, complaints } = visitor;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => complaints.push(error.stack ?? error.message));
    page.on("console", (line) => line.type() === "error" && !host.isDown && complaints.push(line.text()));
    page.on("request", (request) => {
      const url = request.url();
      if (/^(https?|wss?):/.test(url) && !url.startsWith(host.origin)) complaints.push(`it fetched ${url}`);
    });
    await page.evaluateOnNewDocument(`window.wholeAnswer = ${wholeAnswer}`);
    await page.setViewport(SCREENS.phone);
    await page.bringToFront();
    return visitor;
  }

  async otherTab() {
    this.others.push(await Visitor.start(this.browser, this.host));
    return this.others.at(-1);
  }

  /** An address within the site, or a whole one. */
  async open(address) {
    await this.page.goto("about:blank");
    await this.page.goto(new URL(address, this.host.url).href);
    await this.see("main");
  }

  async reload() {
    await this.page.reload();
    await this.see("main");
  }

  /** Puts texts in storage, as an earlier visit might have. Objects are written as JSON. */
  async store(items) {
    this.host.extras.set("/blank.html", '<!doctype html><link rel="icon" href="data:,">');
    await this.page.goto(`${this.host.origin}/blank.html`);
    await this.page.evaluate((pairs) => {
      for (const [key, item] of pairs) {
        localStorage.setItem(key, typeof item === "string" ? item : JSON.stringify(item));
      }
    }, Object.entries(items));
  }

  stored() {
    return this.page.evaluate(() => ({ ...localStorage }));
  }

  async see(selector, text = "") {
    const isThere = (css, words) =>
      [...document.querySelectorAll(css)].some((node) => node.textContent.includes(words));
    await this.page.waitForFunction(isThere, { polling: 20 }, selector, text).catch(async (error) => {
      assert.fail(
        `no ${selector} with "${text}" (${error.message}) in: ${(await this.text("body")).replaceAll("\n", " ")}\n${this.complaints}`,
      );
    });
  }

  /** With a real pointer, so it must be in sight and not covered. Then it waits for the whole answer. */
  async tap(selector, count = 1) {
    await this.see(selector);
    const node = await this.page.$(selector);
    await node.hover();
    const { x, y } = await node.clickablePoint();
    if (Math.hypot(x - this.tapped.x, y - this.tapped.y) < DOUBLE_TAP.px) {
      await sleep(Math.max(0, this.tapped.at + DOUBLE_TAP.ms - performance.now()));
    }
    await this.page.mouse.click(x, y, { count });
    this.tapped = { x, y, at: performance.now() };
    // Unlike evaluate(), this outlasts a tap that leaves the page.
    await this.page.waitForFunction(() => wholeAnswer());
  }

  text(selector) {
    return this.page.$eval(selector, (node) => node.innerText);
  }

  texts(selector) {
    return this.page.$$eval(selector, (nodes) => nodes.map((node) => node.textContent));
  }

  /** The value of the piece of work that the address names. */
  saved(kind) {
    return this.page.evaluate(
      (key) => JSON.parse(localStorage[key + location.hash.slice(1)]).value,
      `flip7/${kind}/`,
    );
  }

  /** Fails unless the page as it stands fits 320 px, and passes axe's checks in both themes. */
  async audit() {
    await this.page.setViewport(SCREENS.small);
    await this.page.evaluate(fs.readFileSync(path.join(SOURCE, "node_modules/axe-core/axe.min.js"), "utf8"));
    const faults = await this.page.evaluate(async () => {
      const root = document.documentElement;
      const found = [root, ...document.querySelectorAll("dialog")]
        .filter((node) => node.scrollWidth > node.clientWidth)
        .map((node) => `${node.tagName} is too wide`);
      for (const theme of ["dark", "light"]) {
        root.dataset.theme = theme;
        const { violations } = await axe.run(theme === "light" ? {} : { runOnly: ["color-contrast"] });
        found.push(
          ...violations.map(
            ({ id, nodes }) => `${theme}, ${id}: ${nodes.map(({ html }) => html.slice(0, 150))}`,
          ),
        );
      }
      return found;
    });
    assert.deepEqual(faults, []);
    await this.page.setViewport(SCREENS.phone);
  }

  async leave() {
    for (const other of this.others) await other.leave();
    await this.page.close();
    assert.deepEqual(this.complaints, []);
  }
}

/** Gives `use` a new tab on a host of its own, and returns what it returns. */
export async function visit(browser, use) {
  const host = await Host.start();
  try {
    const visitor = await Visitor.start(browser, host);
    const result = await use(visitor).catch(async (error) => {
      await visitor.leave().catch(() => {});
      throw error;
    });
    await visitor.leave();
    return result;
  } finally {
    host.stop();
  }
}

/**
 * Runs each of `tests`, a function of a Visitor, in each browser. The page must log no error, and fetch
 * nothing from another host. Firefox is slow to drive, so those of `chromiumTests` leave it out.
 */
export function inBrowsers(tests, chromiumTests = {}) {
  for (const kind of (process.env.FLIP7_BROWSERS ?? "chromium,firefox").split(",")) {
    const skip = !findProgram(kind) && !process.env.FLIP7_REQUIRE_TOOLS && `${kind} is not installed`;
    describe(kind, { skip }, () => {
      let browser;
      before(async () => (browser = await launch(kind)));
      after(() => browser.close());
      for (const [name, play] of Object.entries({ ...tests, ...(kind === "chromium" && chromiumTests) })) {
        test(name, () => visit(browser, play));
      }
    });
  }
}
