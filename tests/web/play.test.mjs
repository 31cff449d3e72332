// Play and Practice.
import assert from "node:assert/strict";
import { fixture, startEngine } from "./built.mjs";
import { inBrowsers } from "./harness.mjs";
import { A_TURN, hurried, playUntil, rest } from "./playing.mjs";

const engine = await startEngine();
const MARKUP = "<img src=x>&amp;";

async function playsWholeGame(visitor, rules) {
  await visitor.store(hurried({ showsTips: true }));
  await visitor.open(`play.html?rules=${rules}&target=90&seed=whole`);
  const tips = await playUntil(visitor);
  const { setup, record, players } = await visitor.saved("game");
  assert.equal(
    record,
    engine.playOn(
      setup,
      "",
      "whole",
      players.map(({ bot }) => bot ?? "stay-at 25"),
    ),
  );

  assert.equal(new Set(tips).size, tips.length);
  assert.match(tips[0], /Race to 90/);
  const { scenes, latest } = engine.follow(setup, [record], 0);
  const { cards } = engine.rulesOf(setup);
  const pictured = scenes
    .filter(({ kind, card }) => kind === "draw" && cards[card].symbol)
    .map(({ card }) => cards[card].help);
  for (const words of ["Hit to flip", "A repeat busts", "banked", ...pictured]) {
    assert.ok(
      tips.some((tip) => tip.includes(words)),
      words,
    );
  }

  await visitor.see("h1", `with ${latest.seats[latest.seat].total}!`);
  await visitor.see(".luck", "You began");
  const { luck, decisions } = engine.review(
    setup,
    record,
    players.map(({ bot }) => !bot),
  );
  assert.match(
    await visitor.text(".luck"),
    new RegExp(`${luck[0] < 0 ? "took away" : "added"} ${Math.abs(Math.round(100 * luck[0]))} `),
  );
  const cost = ({ wins, best, played }) => wins[best] - wins[played];
  const worst = decisions.reduce((a, b) => (cost(b) > cost(a) ? b : a));
  await visitor.see("#mistakes li:first-child .better", `${(100 * worst.wins[worst.best]).toFixed(1)}%`);
  await visitor.tap("#mistakes button");
  await visitor.see("#replay .board-top", `Round ${worst.round}`);
}

inBrowsers(
  {
    "the first game is taught, played as the engine plays it, and reviewed": (visitor) =>
      playsWholeGame(visitor, "revised"),
    "so is the sequel": (visitor) => playsWholeGame(visitor, "brutal"),

    async "a hint gives each move's chance and the odds, and a reload changes nothing"(visitor) {
      await visitor.store(hurried());
      await visitor.open("play.html?seed=hint");
      await playUntil(visitor, `main:has(.near .slot:nth-child(3)) ${A_TURN}`);
      const [game, table] = [await visitor.saved("game"), await visitor.text(".board")];
      await visitor.reload();
      assert.equal(await rest(visitor), "asking");
      assert.deepEqual([await visitor.saved("game"), await visitor.text(".board")], [game, table]);
      await visitor.tap("#hint");
      const [stay, hit] = engine.advise(game.setup, [game.record]).wins;
      await visitor.see("#hit", `${(100 * hit).toFixed(1)}%`);
      await visitor.see("#stay", `${(100 * stay).toFixed(1)}%`);
      await visitor.see(
        ".caption",
        `busts ${Math.round(100 * engine.follow(game.setup, [game.record]).position.bust)}%`,
      );
      await visitor.open("play.html");
      assert.deepEqual(await visitor.saved("game"), game);
    },

    async "friends share a screen, and their game goes in a link with their names as text"(visitor) {
      const { page } = visitor;
      await visitor.store(hurried());
      await visitor.open("play.html?seats=2&target=40");
      await visitor.tap("#new-game");
      await page.select('[aria-label="Seat 2"]', "");
      await page.type('[aria-label="Name in seat 1"]', MARKUP);
      await page.type('[aria-label="Name in seat 2"]', "Zoë");
      await visitor.tap("dialog .primary");
      await playUntil(visitor, `main:has(.seat:last-child.acting) ${A_TURN}`);
      assert.match(await visitor.text(".caption b"), /^Zoë: Hit, or stay/);
      await playUntil(visitor);
      const result = await visitor.text(".result ol");
      await visitor.tap("#share");
      const link = await page.$eval("#link", (field) => field.value);
      await page.evaluate(() => localStorage.clear());
      await visitor.open(`${link}).`);
      await visitor.see(".luck", `${MARKUP} began`);
      assert.equal(await visitor.text(".result ol"), result);
      assert.deepEqual(await visitor.texts("main img, .notice"), []);
    },

    async "practice judges each answer, and keeps its score and its position"(visitor) {
      await visitor.open("practice.html");
      for (const isRight of [true, false]) {
        await visitor.see(".caption b");
        const { puzzle } = JSON.parse((await visitor.stored())["flip7/practice"]).value;
        const { wins, best } = puzzle.advice;
        const move = engine.follow(puzzle.setup, [puzzle.record]).position.moves[
          isRight ? best : wins.indexOf(Math.min(...wins))
        ];
        await visitor.tap(
          move.kind === "seat" ? `.seat:nth-child(${move.seat + 1}) > .offer` : `#${move.kind}`,
        );
        await visitor.reload();
        await visitor.see(".verdict", isRight ? "Right!" : "Not quite");
        await visitor.tap("#next");
      }
      assert.deepEqual(await visitor.texts("#score b"), ["1", "2", "0", "1"]);
      await visitor.tap("#options");
      await visitor.page.select("[name=rules]", "vengeance");
      await visitor.page.waitForFunction(() => localStorage["flip7/practice"].includes("vengeance"));
    },
  },
  {
    async "the keyboard alone plays a game of the sequel, and a screen reader is told of it"(visitor) {
      const { page } = visitor;
      await visitor.store(hurried({ showsTips: true }));
      await visitor.open("play.html?rules=vengeance&seats=2&target=60&seed=keys");
      const pressed = new Set();
      for (let state; (state = await rest(visitor)) !== "over";) {
        const { id, label, points } = await page.evaluate(() => ({
          id: document.activeElement.id,
          label: document.activeElement.getAttribute("aria-label"),
          points: parseInt(document.querySelector(".near .points").textContent),
        }));
        pressed.add(id || label.split(" ")[0]);
        if (state === "asking") await visitor.see("[role=log] p:last-child", "Holding");
        await page.keyboard.press(id === "hit" && points > 30 ? "s" : "Enter");
      }
      assert.deepEqual([...pressed].sort(), ["Give", "Keep", "Pick", "go-on", "hit"]);
      assert.equal(await page.evaluate(() => document.activeElement.tagName), "H1");
    },

    async "every screen fits 320 px, and passes the accessibility checks in both themes"(visitor) {
      await visitor.store(hurried({ showsTips: true }));
      await visitor.open("play.html?rules=vengeance&seed=keys&seats=2&target=60");
      await playUntil(visitor, ".offer");
      await visitor.tap("#hint");
      await visitor.see(".offer.best");
      await visitor.audit();
      for (const button of ["#help", "#new-game"]) {
        await visitor.page.$eval(button, (node) => node.click());
        await visitor.audit();
        await visitor.page.keyboard.press("Escape");
      }
      await visitor.open(`play.html${fixture("link-1.json").hash}`);
      await visitor.see("#chances");
      await visitor.audit();
      await visitor.open("practice.html");
      await visitor.tap(".offer, #hit");
      await visitor.audit();
      await visitor.tap("#help");
      await visitor.see("dialog .guide", "Freeze");
    },

    async "a round that is left to the bots can be skipped, and ends as it would have"(visitor) {
      await visitor.store(hurried());
      await visitor.open("play.html?seed=skip");
      await playUntil(visitor, A_TURN);
      assert.deepEqual(await visitor.texts("#skip"), []);
      await visitor.store(hurried({ pace: "slow" }));
      await visitor.open("play.html");
      // The page's clock is stopped for every wait as long as a slow beat, so only a skip can end the round.
      await visitor.see(A_TURN);
      await visitor.page.evaluate(() => {
        const wait = setTimeout;
        window.setTimeout = (call, delay) => (delay > 500 ? 0 : wait(call, delay));
      });
      await visitor.tap("#stay");
      await visitor.tap("#skip");
      await visitor.see("#go-on", "Next round");
      const { setup, record, players } = await visitor.saved("game");
      const bots = players.map(({ bot }) => bot ?? "stay-at 1");
      assert.ok(engine.playOn(setup, "", "skip", bots).startsWith(record));
    },

    async "the address gives the settings, and bad ones get a message"(visitor) {
      await visitor.open("play.html?rules=CLASSIC&target=150&seats=3&deck=freeze=1&bots=racer,stay-at+30");
      const { setup, players } = await visitor.saved("game");
      assert.deepEqual(setup, { rules: "classic", seats: 3, target: 150, deck: { freeze: 1 } });
      assert.deepEqual(
        players.map(({ bot }) => bot),
        [null, "racer", "stay-at 30"],
      );
      for (const [query, words] of [
        ["seats=40", "seats"],
        ["bots=nobody", "nobody is not"],
        ["rules=go", "vengeance"],
      ]) {
        await visitor.open(`play.html?${query}`);
        await visitor.see(".notice", words);
        assert.equal((await visitor.saved("game")).setup.rules, "revised");
      }
    },

    async "a link of format 1 opens, and a damaged one costs no game"(visitor) {
      const { hash, heading } = fixture("link-1.json");
      await visitor.store(hurried());
      await visitor.open("play.html");
      await playUntil(visitor, A_TURN);
      const game = await visitor.saved("game");
      await visitor.open(`play.html${hash}`);
      await visitor.see("h1", heading);
      const whole = JSON.parse(Buffer.from(hash.slice(7), "base64url"));
      const altered = (changes) =>
        `#watch=${Buffer.from(JSON.stringify({ ...whole, game: { ...whole.game, ...changes } })).toString("base64url")}`;
      const damages = [
        { record: "aaa" },
        { record: "b" },
        { players: [] },
        { seed: 3 },
        { setup: { ...whole.game.setup, rules: "CLASSIC" } },
      ];
      for (const damaged of [hash.slice(0, -30), "#watch=%", "#watch=A", ...damages.map(altered)]) {
        await visitor.open(`play.html${damaged}`);
        await visitor.see(".notice", "link is damaged");
        assert.deepEqual(await visitor.saved("game"), game);
      }
    },

    async "under a league's private link it plays the league's game, and sends a link without the token"(
      visitor,
    ) {
      const { host } = visitor;
      host.under = "/u/SECRET/web/";
      const settings = { rules: "classic", target: 30, seats: 2, deck: { x2: 0 } };
      host.extras.set(
        "/u/SECRET/handout.json",
        JSON.stringify({ settings: { ...settings, bots: ["./teacher.py", "racer"] } }),
      );
      await visitor.store(hurried());
      await visitor.open("/u/SECRET/web/play.html");
      const { setup, players } = await visitor.saved("game");
      assert.deepEqual([setup, players[1].bot], [settings, "racer"]);
      await playUntil(visitor);
      await visitor.tap("#share");
      assert.ok(
        (await visitor.page.$eval("#link", (field) => field.value)).startsWith(
          `${host.origin}/web/play.html#watch=`,
        ),
      );
    },
  },
);
