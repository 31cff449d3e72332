// The ratings, the grid and the bots' pages. `bots` are those of `flip7 standings --json`.
"use strict";

const assert = require("node:assert/strict");
const { SCREENS } = require("../report_reader.js");

const cell = (row, column) => `#rivals tbody tr:nth-child(${row + 1}) td:nth-of-type(${column + 1})`;

/** No two read alike, and no part of any is cut off. */
async function assertToldApart(reader, selector, count) {
  const names = await reader.shownTexts(selector);
  assert.equal(new Set(names).size, count, `${selector}: ${names}`);
  const cut = await reader.page.$$eval(selector, (nodes) =>
    nodes
      .filter((node) => node.scrollWidth > node.clientWidth + 1 || node.scrollHeight > node.clientHeight + 3)
      .map((node) => node.textContent),
  );
  assert.deepEqual(cut, [], selector);
}

module.exports = {
  async ratings(reader, { bots, title }) {
    assert.deepEqual([await reader.page.title(), await reader.text("h1")], [title, title]);
    assert.match(await reader.text("#made"), /^Made \d+ \w+ \d{4}, \d\d:\d\d$/);
    assert.deepEqual(
      await reader.texts(".rating .bot"),
      bots.map(({ name }) => name),
    );
    assert.deepEqual(
      await reader.texts(".profile h3"),
      bots.map(({ name }) => name),
    );
    const figures = await reader.texts(".rating:not(.head) .elo");
    const boxes = await reader.page.$$eval(".interval", (nodes) =>
      nodes.map((node) => node.getBoundingClientRect().toJSON()),
    );
    const bounded = bots.filter(({ margin }) => margin !== null);
    const middle = (row) => boxes[row].left + boxes[row].width / 2;
    const eloPerPixel = (bots[0].elo - bounded.at(-1).elo) / (middle(0) - middle(bounded.length - 1));
    bounded.forEach(({ elo, margin }, row) => {
      const [shownElo, shownMargin] = figures[row].split(" ±").map(Number);
      assert(Math.abs(shownElo - elo) < 0.56 && Math.abs(shownMargin - margin) < 0.56, figures[row]);
      assert(Math.abs(boxes[row].width - (2 * margin) / eloPerPixel) < 1);
    });
  },

  async verdicts(reader, { lopsided, even }) {
    for (const [{ row, column, words }, sign] of [
      [lopsided, "▲"],
      [even, ""],
    ]) {
      await reader.click(cell(row, column));
      assert.equal(await reader.text("#rivals-detail"), words);
      assert.match(await reader.text(cell(row, column)), new RegExp(`^${sign}\\d+%$`));
    }
    await reader.click(cell(lopsided.column, lopsided.row));
    assert.equal(await reader.text("#rivals-detail"), lopsided.words);
    assert.match(await reader.text(cell(lopsided.column, lopsided.row)), /^▼\d+%$/);
    assert.equal(await reader.text("#rivals .key"), "▲beats it▼loses to ittoo close to call");
    await reader.reload();
    assert.equal(await reader.text("#rivals-detail"), lopsided.words);
    await reader.assertInView(cell(lopsided.column, lopsided.row));
  },

  async winless(reader, { row, column, words, name, line }) {
    await reader.click(cell(row, column));
    assert.deepEqual(
      [await reader.text("#rivals-detail"), await reader.text(cell(row, column))],
      [words, "0–0"],
    );
    await reader.go(`#bot=${name}`);
    assert.deepEqual([await reader.texts(".close li"), await reader.texts(".unmet")], [[line], []]);
  },

  async leftOut(reader, { name }) {
    await reader.page.type("#find", name.slice(0, 3));
    assert.equal(await reader.text("#ratings li"), `${name} was left out, since it could not start.`);
    await reader.press("Enter");
    await reader.untilText("h1", name);
    assert.match(await reader.text("main"), /^Left outThis bot was left out/);
  },

  /** In vertical writing such letters stand upright by themselves, and run downwards. */
  async upright(reader, { name }) {
    await reader.resize(SCREENS.phone);
    const tops = await reader.page.$eval(`#rivals thead th[title='${name}'] bdi`, ({ firstChild: text }) =>
      [...text.data].map((_, index) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + 1);
        return range.getBoundingClientRect().top;
      }),
    );
    assert(tops[0] < tops[1] && tops[1] < tops[2], String(tops));
  },

  async names(reader, { bots }) {
    for (const screen of [SCREENS.phone, SCREENS.tiny]) {
      await reader.resize(screen);
      for (const place of [".rating .bot bdi", "#rivals tbody th bdi", "#rivals thead th bdi"]) {
        await assertToldApart(reader, place, bots.length);
      }
      await reader.assertNothingSpills();
    }
    assert.equal(new Set(await reader.texts("#games-of option")).size, 1 + bots.length);
    const seatNames = new Map();
    for (const option of (await reader.texts("#games-of option")).slice(1)) {
      await reader.choose("#games-of", option);
      await assertToldApart(reader, ".seat bdi", 4);
      for (const [full, shown] of await reader.page.$$eval(".seat .player", (nodes) =>
        nodes.map((node) => [node.title, node.querySelector("bdi").textContent]),
      )) {
        seatNames.set(full, shown);
      }
    }
    assert.equal(new Set(seatNames.values()).size, bots.length);
  },

  async search(reader, { sought, found }) {
    await reader.resize(SCREENS.phone);
    await reader.assertInView("#find");
    await reader.page.type("#find", sought);
    assert.deepEqual(await reader.texts(".rating .bot"), found);
    await reader.reload();
    assert.deepEqual([await reader.value("#find"), await reader.texts(".rating .bot")], [sought, found]);
    await reader.page.focus("#find");
    await reader.press("Enter");
    await reader.untilText("h1", found[0]);
    await reader.page.type("#find", "no such bot");
    assert.match(await reader.text("#ratings"), /Found 0 of[^]*No bot has such a name/);
  },

  async sixty(reader, { bots, words }) {
    assert.deepEqual(
      await reader.shownTexts(".rating .bot"),
      bots.map(({ name }) => name),
    );
    await reader.click(cell(39, 40));
    assert.equal(await reader.text("#rivals-detail"), words);
    for (const screen of [SCREENS.laptop, SCREENS.small]) {
      await reader.resize(screen);
      for (const [row, column] of [
        [0, 2],
        [55, 50],
      ]) {
        await reader.click(cell(row, column));
        await reader.assertInView(
          "#rivals-detail",
          cell(row, column),
          `#rivals thead th:nth-of-type(${column + 1})`,
          `#rivals tbody tr:nth-child(${row + 1}) th`,
        );
      }
    }
  },

  async thousand(reader, { bots, words, isChromium }) {
    const names = bots.map(({ name }) => name);
    assert.deepEqual(await reader.shownTexts(".rating .bot"), names.slice(0, 100));
    assert.equal(await reader.text("#more-ratings"), "Show 900 more");
    if (isChromium) {
      await reader.page.emulateMediaType("print");
      await reader.until(() => !document.querySelector(".more"));
      const printed = await reader.shownTexts(".rating .bot");
      await reader.page.emulateMediaType();
      await reader.until(() => document.querySelector(".more"));
      assert.deepEqual(printed, names);
    }
    await reader.choose("#grid-columns", "Ranks 961");
    await reader.click(cell(3, 39));
    assert.equal(await reader.text("#rivals-detail"), words);
    await reader.click("#more-ratings");
    assert.deepEqual(await reader.shownTexts(".rating .bot"), names);
    assert.equal(await reader.page.evaluate(() => document.activeElement.textContent), names[100]);
    await reader.follow(".rating:last-child .bot");
    await reader.page.$$eval("#rivals .more", (buttons) => buttons.forEach((more) => more.click()));
    assert.deepEqual((await reader.texts("#rivals li .bot")).sort(), names.slice(0, -1).sort());
  },

  async versions(reader, { entrant, names, entrants }) {
    assert.match(await reader.text("#summary"), new RegExp(` ${entrants} bots in ${entrants + 1} versions `));
    const rows = (await reader.texts(".rating .name"))
      .filter((text) => text.startsWith(`${entrant} v`))
      .sort();
    assert.deepEqual(
      rows.map((text) => text.replace(/\d+ \w+, \d\d:\d\d$/, "DATE")),
      [`${entrant} v1older, DATE`, `${entrant} v2newest, DATE`],
    );
    await reader.follow(`.rating a[href='#bot=${entrant}']`);
    assert.equal(await reader.text("h1"), `${entrant} v2`);
    assert.deepEqual(
      await reader.texts("#versions tbody th"),
      [2, 1].map((number) => `v${number} ${names[number - 1].slice(entrant.length)}`),
    );
    assert.equal((await reader.texts("#versions tbody time")).length, 2);
    assert.equal((await reader.texts("#versions .mark")).length, 2);
    await reader.follow("#versions tbody tr:last-child a");
    await reader.reload();
    assert.equal(await reader.text("h1"), `${entrant} v1`);
  },

  async rivals(reader, { name, lists }) {
    for (const [standing, lines] of Object.entries(lists)) {
      assert.deepEqual((await reader.texts(`#rivals .${standing} li`)).sort(), lines.sort(), standing);
    }
    await reader.follow("header .back");
    await reader.page.evaluate(() => history.back());
    await reader.untilText("h1", name);
  },

  async hostile(reader, { names, title }) {
    assert.deepEqual((await reader.texts(".rating .bot")).sort(), [...names].sort());
    assert.deepEqual(await reader.texts("#faults .bot"), [names[0]]);
    assert.match(await reader.text("#skipped"), /<b>absent<\/b>$/);
    assert.equal(await reader.page.title(), title);
    await reader.resize(SCREENS.tiny);
    await reader.assertNothingSpills();
    for (const [row, name] of (await reader.texts(".rating .bot")).entries()) {
      await reader.follow(`.rating:nth-child(${row + 2}) .bot`);
      assert.equal(await reader.text("h1"), name);
      await reader.assertNothingSpills();
      await reader.follow("header .back");
    }
    assert.equal((await reader.texts("script, img")).length, 2);
  },

  async empty(reader) {
    const text = await reader.page.$eval("body", (body) => body.innerText);
    assert.match(text, /No game has been played[^]*missing[^]*no game to replay/);
    assert.doesNotMatch(text, /undefined|NaN|null|Infinity/);
    await reader.go("#bot=nobody&v=x&game=0&step=-1");
    assert.match(await reader.text("main"), /No bot of this name has played/);
  },
};
