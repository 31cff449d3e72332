// What a reader does with a page, and what they can see of it.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");

const PATIENCE_MS = Number(process.env.FLIP7_PATIENCE_MS ?? 150_000);
const SCREENS = {
  tiny: { width: 320, height: 568 },
  small: { width: 360, height: 640 },
  phone: { width: 390, height: 800 },
  sideways: { width: 844, height: 390 },
  tinySideways: { width: 568, height: 320 },
  tablet: { width: 820, height: 1180 },
  laptop: { width: 1280, height: 720 },
  projector: { width: 1920, height: 1080 },
};

/** Runs in the page. Whether all of the node is in the window, neither covered nor cut. */
function isInFullView(node) {
  const { left, top, right, bottom, width, height } = node.getBoundingClientRect();
  if (width === 0 || left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) {
    return false;
  }
  const [middle, inset] = [(left + right) / 2, Math.min(3, height / 2)];
  const points = [
    [middle, top + inset],
    [middle, bottom - inset],
    [left + 3, top + height / 2],
    [right - 3, top + height / 2],
  ];
  return points.every(([x, y]) => node.contains(document.elementFromPoint(x, y)));
}

class Reader {
  constructor(page, url) {
    this.page = page;
    this.url = url;
  }

  /** Loads the page afresh, as from a link. */
  async open(hash = "") {
    const isHere = await this.page.evaluate(
      (url, link) => {
        if (location.href.split("#")[0] !== url) return false;
        history.replaceState(null, "", link);
        history.replaceState = () => {}; // The old page may still have a change of its address to make.
        return true;
      },
      this.url,
      this.url + hash,
    );
    await (isHere ? this.page.reload() : this.page.goto(this.url + hash));
    await this.settle();
  }

  /** Follows a link within the page, which is far quicker than loading it again. */
  async go(hash) {
    await this.page.evaluate((link) => {
      const followed = new Promise((done) => addEventListener("hashchange", () => done(), { once: true }));
      location.hash = link;
      return followed;
    }, hash);
    await this.settle();
  }

  async reload() {
    await this.open(await this.hash());
  }

  hash() {
    return this.page.evaluate(() => location.hash);
  }

  until(condition, ...values) {
    return this.page.waitForFunction(condition, { polling: 20 }, ...values);
  }

  untilText(selector, text) {
    return this.until(
      (css, sought) => document.querySelector(css)?.textContent.includes(sought),
      selector,
      text,
    );
  }

  settle() {
    return this.until(() => document.querySelector("h1") && !document.querySelector("[aria-busy=true]"));
  }

  async resize(screen) {
    await this.page.setViewport(screen);
    await this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }

  async click(selector) {
    await this.page.click(selector);
    await this.settle();
  }

  /** Clicks a link, and waits for the page to have followed it. */
  async follow(selector) {
    await this.page.evaluate(() => {
      window.followed = new Promise((done) => addEventListener("hashchange", () => done(), { once: true }));
    });
    await this.page.click(selector);
    await this.page.evaluate(() => window.followed);
    await this.settle();
  }

  async press(...keys) {
    for (const key of keys) {
      const [name, modifier] = key.split("+").reverse();
      if (modifier) await this.page.keyboard.down(modifier);
      await this.page.keyboard.press(name === "Space" ? " " : name);
      if (modifier) await this.page.keyboard.up(modifier);
    }
    await this.settle();
  }

  /** Picks the first entry of a menu that starts so. */
  async choose(selector, start) {
    const value = await this.page.$eval(
      selector,
      (menu, text) => [...menu.options].find((option) => option.text.startsWith(text))?.value,
      start,
    );
    assert(value !== undefined, `${selector} has no "${start}"`);
    await this.page.select(selector, value);
    await this.settle();
  }

  texts(selector) {
    return this.page.$$eval(selector, (nodes) => nodes.map((node) => node.textContent));
  }

  async text(selector) {
    const texts = await this.texts(selector);
    assert.equal(texts.length, 1, `${selector} matches ${texts.length} nodes`);
    return texts[0];
  }

  /** Of those that are drawn, wherever on the page. */
  shownTexts(selector) {
    return this.page.$$eval(selector, (nodes) =>
      nodes.filter((node) => node.getClientRects().length > 0).map((node) => node.textContent),
    );
  }

  value(selector) {
    return this.page.$eval(selector, (node) => node.value);
  }

  async step() {
    return Number(await this.value("#step"));
  }

  async assertInView(...selectors) {
    for (const selector of selectors) {
      assert(await this.page.$eval(selector, isInFullView), `${selector} is not in full view`);
    }
  }

  async assertAllInView(selector, count) {
    await this.page.evaluate(`window.isInFullView = ${isInFullView}; null`);
    const seen = await this.page.$$eval(selector, (nodes) => nodes.map(window.isInFullView));
    assert.deepEqual(seen, Array(count).fill(true), `${selector} at ${JSON.stringify(this.page.viewport())}`);
  }

  async assertNothingSpills() {
    const spills = await this.page.evaluate(() =>
      [document.documentElement, ...document.querySelectorAll(".seat, .rating, .panel, .match, header")]
        .filter((node) => node.scrollWidth > node.clientWidth + 1)
        .map((node) => `${node.tagName}.${node.className} at ${innerWidth} px`),
    );
    assert.deepEqual(spills, []);
  }

  /** Steps from where the replay stands to its end, and returns what `look` saw in the page at each step. */
  async walk(look, most = Infinity) {
    await this.page.evaluate(`window.look = ${look}; window.isInFullView = ${isInFullView}; null`);
    return this.page.$eval(
      "#step",
      (slider, limit) =>
        Array.from(
          { length: Math.min(slider.max - slider.value, limit ?? Infinity) },
          () => (document.getElementById("next").click(), window.look()),
        ),
      most === Infinity ? null : most,
    );
  }

  async assertAccessible() {
    if (!(await this.page.evaluate(() => "axe" in window))) {
      await this.page.evaluate(`${fs.readFileSync(require.resolve("axe-core/axe.min.js"), "utf8")}; null`);
    }
    const violations = await this.page.evaluate(async () => {
      const options = { resultTypes: ["violations"], rules: { "target-size": { enabled: true } } };
      const found = await window.axe.run(options);
      return found.violations.flatMap(({ id, nodes }) =>
        nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
      );
    });
    assert.deepEqual(violations, []);
  }
}

module.exports = { PATIENCE_MS, SCREENS, Reader };
