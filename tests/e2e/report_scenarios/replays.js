// The replay viewer. `games` are the game lines of the results, by number.
"use strict";

const assert = require("node:assert/strict");
const { SCREENS } = require("../report_reader.js");

const caption = () => document.getElementById("caption").textContent;
const gameNumber = async (reader) => Number((await reader.text("#source")).match(/^Game (\d+)/)[1]);

module.exports = {
  async stepping(reader, { games }) {
    const game = games[await gameNumber(reader)];
    await reader.click("nav a[href$='replays']");
    await reader.press("ArrowRight");
    assert.match(await reader.text("#caption"), new RegExp(`^${game.bots[0]} is dealt`));
    assert.equal((await reader.texts(".seat .card")).length, 1);
    await reader.press("ArrowLeft", "ArrowLeft");
    assert.equal((await reader.texts(".seat .card")).length, 0);
    await reader.press("Shift+ArrowRight");
    assert.match(await reader.text("#story"), /^Round 1The round is over/);
    await reader.press("End");
    assert.deepEqual(await reader.texts(".seat .total"), game.totals.map(String));
    assert.equal((await reader.texts(".seat .chance"))[game.winner], "100% to win");
    assert.equal(
      await reader.text("#caption"),
      `${game.bots[game.winner]} wins with ${game.totals[game.winner]}.`,
    );
    const lastStep = await reader.step();
    await reader.click("#curves");
    assert(Math.abs((await reader.step()) - lastStep / 2) <= 1);
    await reader.press("n");
    assert.notEqual(await gameNumber(reader), game.game);
    await reader.press("p");
    assert.deepEqual([await gameNumber(reader), await reader.step()], [game.game, 0]);
    assert.doesNotMatch((await reader.walk(caption, 60)).join(), /undefined|NaN|null/);
  },

  async keyboard(reader) {
    await reader.resize(SCREENS.small);
    await reader.press("ArrowRight", "Space");
    assert.deepEqual([await reader.step(), await reader.text("#play")], [0, "Play"], "it is out of view");

    await reader.page.focus("#ratings .rating:last-child a");
    await reader.press("Tab", "ArrowDown", "ArrowRight");
    const names = await reader.texts(".rating .bot");
    assert.deepEqual((await reader.texts("#rivals-detail .bot")).sort(), [names[1], names[2]].sort());
    assert.equal(await reader.step(), 0);

    await reader.click("#next-round");
    const step = await reader.step();
    await reader.press("Space");
    assert.equal(await reader.text("#play"), "Pause");
    await reader.until((from) => document.getElementById("step").valueAsNumber >= from + 2, step);
    await reader.press("Space");
    assert.equal(await reader.text("#play"), "Play");

    await reader.press("Home");
    await reader.page.focus("#play");
    await reader.press("Tab", "Space", "Enter");
    assert.equal(await reader.step(), 2, "a button that the keys reached still takes them");
    await reader.page.type("#find", "n p");
    assert.equal(await reader.value("#find"), "n p");
  },

  async link(reader, { name }) {
    await reader.follow(`.rating a[href='#bot=${name}']`);
    await reader.follow("#lost a");
    await reader.press("Shift+ArrowRight", "ArrowRight", "ArrowRight");
    const look = async () => [
      await reader.text("h1"),
      await reader.text("#source"),
      await reader.text("#felt"),
    ];
    const before = await look();
    await reader.reload();
    assert.deepEqual(await look(), before);
    await reader.assertInView("#caption", "#play");
  },

  async deadLink(reader, { name, game }) {
    await reader.resize(SCREENS.phone);
    const assertNothingPlays = async () => {
      await reader.assertInView("#missing");
      assert.match(await reader.text("#missing"), /not in the page's sample.*--run abc123 --game 999/);
      await reader.press("ArrowRight");
      assert.deepEqual([await reader.shownTexts("#felt, #source"), await reader.value("#game")], [[], ""]);
      assert.match(await reader.hash(), /game=abc123-999/);
    };
    await reader.open("#game=abc123-999&step=5");
    await assertNothingPlays();
    await reader.choose("#game", "Closest");
    assert.deepEqual(await reader.shownTexts("#missing"), []);
    await reader.assertInView("#caption");
    await reader.go(`#bot=${name}&game=${game}`);
    await reader.go(`#bot=${name}&game=abc123-999`);
    await assertNothingPlays();
    await reader.go(`#bot=${name}&v=2`);
    assert.match(await reader.text("main"), /^Not foundNo bot of this name has a version 2/);
  },

  async address(reader) {
    await reader.click("nav a[href$='replays']");
    // The page's own timers tell the time, so a busy machine cannot fail this.
    const [step, hash] = await reader.page.evaluate(async () => {
      for (let click = 0; click < 100; click++) document.getElementById("next").click();
      await new Promise((done) => setTimeout(done, 300));
      return [document.getElementById("step").value, location.hash];
    });
    assert.match(hash, new RegExp(`^#game=[^&]+&step=${step}$`));
    await reader.page.$eval("#habits", (node) => node.scrollIntoView());
    await reader.until(() => location.hash.endsWith("&at=habits"));
    await reader.page.evaluate(() => scrollTo(0, 0));
    await reader.until(() => location.hash.endsWith("&at=top"));
    await reader.reload();
    assert.deepEqual([await reader.page.evaluate(() => scrollY), await reader.step()], [0, Number(step)]);
    await reader.go("#at=faults");
    await reader.page.evaluate(() => scrollTo(0, 0));
    await reader.until(() => location.hash === "");
  },

  async menuKeys(reader, { menus }) {
    await reader.untilText("#caption", "deals");
    for (const menu of menus) {
      for (const isByKey of [false, true]) {
        await reader.page.focus(menu);
        if (isByKey) await reader.press("ArrowDown");
        else await reader.choose(menu, (await reader.texts(`${menu} option`))[2]);
        const chosen = await reader.value(menu);
        await reader.press("ArrowRight");
        assert.match(await reader.text("#caption"), / is dealt /);
        await reader.press("Space");
        assert.deepEqual([await reader.text("#play"), await reader.value(menu)], ["Pause", chosen]);
        await reader.press("Space");
        await reader.click("#previous-round");
      }
    }
  },

  /** The page unpacks its counts and its replay side by side, and either may be ready first. */
  async slowReplay(reader, { name, game }) {
    const { identifier } = await reader.page.evaluateOnNewDocument(() => {
      const parse = Response.prototype.json;
      Response.prototype.json = async function () {
        const value = await parse.call(this);
        while (value[0]?.changes && document.querySelector("#rivals [aria-busy=true]")) {
          await new Promise(requestAnimationFrame);
        }
        return value;
      };
    });
    try {
      await reader.open(`#bot=${name}&game=${game}`);
      await reader.assertInView("#caption", "#play");
    } finally {
      await reader.page.removeScriptToEvaluateOnNewDocument(identifier);
    }
  },

  /** Returns the command and the totals of a win and of a loss. */
  async winAndLoss(reader, { name }) {
    assert.match(await reader.text("#replays > .note"), /^A sample: \d+ of the [\d,]+ games/);
    await reader.choose("#games-of", name);
    assert.deepEqual(
      new Set((await reader.texts("#game option")).map((text) => text.match(/^\w+/)[0])),
      new Set(["Won", "Lost"]),
    );
    await reader.go(`#bot=${name}`);
    const seen = [];
    for (const list of ["#won", "#lost"]) {
      await reader.follow(`${list} a`);
      await reader.press("End");
      assert.equal((await reader.text("#caption")).startsWith(`${name} wins`), list === "#won");
      seen.push({ command: await reader.text("#source code"), totals: await reader.texts(".seat .total") });
    }
    return seen;
  },

  async crowd(reader, { game }) {
    await reader.resize(SCREENS.small);
    await reader.choose("#game", `Chosen: game ${game}`);
    const sights = await reader.walk(() => {
      const seat = document.querySelector(".seat.acting");
      const cards = [...document.querySelectorAll(".seat.acting .card")];
      const boxes = cards.map((card) => card.getBoundingClientRect());
      const parts = [seat, document.getElementById("caption"), document.getElementById("next")].filter(
        Boolean,
      );
      return {
        isInView: parts.every(window.isInFullView),
        cards: cards.length,
        isLegible: boxes.every(
          (box, index) =>
            box.width >= 28 &&
            !(index && Math.abs(box.top - boxes[index - 1].top) < 9 && box.left < boxes[index - 1].right - 4),
        ),
      };
    }, 70);
    assert.deepEqual(
      sights.filter(({ isInView, isLegible }) => !isInView || !isLegible),
      [],
    );
    await reader.assertNothingSpills();
    await reader.resize(SCREENS.projector);
    await reader.click("#next");
    await reader.assertInView(".seat:first-child", ".seat:last-child", "#play");
  },

  async longHand(reader, { cards, seats }) {
    for (const screen of [SCREENS.phone, SCREENS.tiny, SCREENS.sideways, SCREENS.tinySideways]) {
      await reader.resize(screen);
      await reader.page.$eval("#stage", (stage) => stage.scrollIntoView({ block: "center" }));
      const boxes = await reader.page.$$eval(".seat.acting .slot:not(.waiting, .repeat, .leaving)", (nodes) =>
        nodes.map((node) => node.getBoundingClientRect().toJSON()),
      );
      const overlap = (a, b) => a !== b && a.left < b.right - 1 && b.left < a.right - 1 && a.top === b.top;
      const narrowest = seats <= 4 && screen.width < screen.height ? 28 : 19;
      assert(boxes.every((box) => box.width >= narrowest && !boxes.some((other) => overlap(box, other))));
      await reader.assertAllInView(".seat", seats);
      await reader.assertAllInView(".seat.acting .slot", cards);
      await reader.assertInView("#caption", "#next");
    }
  },

  /** `captions` has a pattern for each link. */
  async sequel(reader, { captions, below }) {
    assert.match(await reader.text("#costliest"), /It chose/);
    assert.doesNotMatch(await reader.text("main"), /undefined|NaN|null|Second Chance/);
    for (const [link, pattern] of Object.entries(captions)) {
      await reader.go(link);
      assert.match(await reader.text("#caption"), new RegExp(pattern));
      assert.equal((await reader.texts(".slot.picked")).length, pattern.includes("picks") ? 1 : 0);
    }
    await reader.go(below);
    for (const figure of [".total", ".points"]) assert.match((await reader.texts(figure)).join(), /−\d/);
    assert.doesNotMatch((await reader.walk(caption, 60)).join(), /undefined|NaN|null/);
  },

  async crash(reader, { name }) {
    await reader.choose("#game", "A crash");
    const captions = await reader.walk(caption);
    const after = captions.slice(captions.indexOf(`${name} crashes, and forfeits.`) + 1);
    assert(after.length < captions.length);
    assert(after.some((text) => text.startsWith(`The referee moves for ${name}, and stays on `)));
    assert.deepEqual(
      after.filter((text) => new RegExp(`^${name} (stays|hits|plays|gives)`).test(text)),
      [],
    );
  },

  async uncovered(reader) {
    for (const screen of [SCREENS.small, SCREENS.tiny, SCREENS.tablet]) {
      await reader.resize(screen);
      for (const id of ["ratings", "rivals", "replays", "habits", "faults"]) {
        await reader.click(`nav a[href$='${id}']`);
        await reader.assertInView(`#${id} h2`);
      }
      await reader.click("#next");
      await reader.assertInView("#caption", "#step", "#previous-round", "#play", "#next-round");
      await reader.assertNothingSpills();
    }
  },
};
