// At the table.
import assert from "node:assert/strict";
import { startEngine } from "./built.mjs";
import { inBrowsers } from "./harness.mjs";

const engine = await startEngine();

async function start(visitor, names, how = "#start-cards", fillIn = async () => {}) {
  await visitor.open("table.html");
  const fields = await visitor.page.$$("[name=name]");
  for (const [seat, name] of names.entries()) await fields[seat].type(name);
  await fillIn(visitor.page);
  await visitor.tap(how);
}

async function tapCards(visitor, ...names) {
  for (const name of names) await visitor.tap(name === "stay" ? "#stay" : `[data-card="${name}"]`);
}

async function addRound(visitor, ...points) {
  await visitor.see("[name=points]");
  const fields = await visitor.page.$$("[name=points]");
  for (const [seat, each] of points.entries()) await fields[seat].type(String(each));
  await visitor.tap("#add-round");
}

/** What to tap for each step of a record. A hit has no tap of its own. */
function tapsOf(setup, record) {
  const { cards } = engine.rulesOf(setup);
  const taps = [];
  for (let at = 0; at < record.length;) {
    const { position, latest } = engine.follow(setup, [record.slice(0, at)]);
    const move = position.moves.find(({ mark }) => record.startsWith(mark, at));
    const seat = `.seat:nth-child(${move?.seat + 1})`;
    if (!move) taps.push(`[data-card="${cards.find(({ mark }) => mark === record[at]).name}"]`);
    else if (move.kind === "card") {
      taps.push(`${seat} .slot:nth-child(${latest.seats[move.seat].cards.indexOf(move.card) + 1}) .offer`);
    } else if (move.kind !== "hit") taps.push(move.kind === "stay" ? "#stay" : `${seat} > .offer`);
    at += move?.mark.length ?? 1;
  }
  return taps;
}

inBrowsers(
  {
    async "it scores, counts and advises, and undoes across a reload"(visitor) {
      await start(visitor, ["Ana", "<b>Bo</b>", "Cy"]);
      await visitor.see(".keypad:not(:has(.card:empty))", "FREEZE");
      await tapCards(visitor, "12", "5", "x2", "11", "5", "10");
      await visitor.see(".seat.busted", "<b>Bo</b>");
      assert.deepEqual(await visitor.texts('[data-card="5"] i, [data-card="12"] i'), ["3", "11"]);
      await visitor.tap("#hint");
      await visitor.see(".caption", `busts ${Math.round((100 * 21) / 88)}%`);
      await tapCards(visitor, "stay", "stay");
      assert.deepEqual(await visitor.texts(".seat .total"), ["23", "0", "20"]);
      await visitor.reload();
      for (let count = 0; count < 4; count++) await visitor.tap("#undo");
      assert.deepEqual(await visitor.texts(".seat .points, .busted"), ["+23", "+5", "+0"]);
      await visitor.tap("#redo");
      await visitor.see(".seat.busted");
    },

    async "a double tap enters one card and one stay, but undoes two entries"(visitor) {
      await start(visitor, ["Ana", "Bo", "Cy"]);
      await visitor.tap('[data-card="5"]', 2);
      await tapCards(visitor, "5", "7");
      await visitor.tap("#stay", 2);
      assert.deepEqual(await visitor.texts(".seat .points"), ["+5", "+5", "+7"]);
      await visitor.see(".caption b", "Bo: tap");
      await visitor.tap("#undo", 2);
      await visitor.see(".caption b", "Which card does Cy get?");
    },

    async "it takes each round's scores, and a tie at the target plays on"(visitor) {
      await start(visitor, ["Ana", "Bo", "Cy"], "#start-scores");
      await addRound(visitor);
      await visitor.see(".error", "Type the points");
      await visitor.page.type("[name=points]", "200\n200\n\n");
      await visitor.see("h2", "Round 2");
      await addRound(visitor, 0, 7, 31);
      await visitor.see("h2", "Bo wins with 207!");
      assert.deepEqual(await visitor.texts("tfoot td"), ["200", "207", "31"]);
      await visitor.tap("#undo");
      await visitor.see("h2", "Round 2");
    },
  },
  {
    async "whole games of both editions can be tapped in"(visitor) {
      for (const rules of ["revised", "brutal"]) {
        const setup = { rules, seats: 3, target: 70 };
        const record = engine.playOn(setup, "", "real cards", ["stay-at 30", "random", "stay-at 22"]);
        await visitor.store({});
        await visitor.page.evaluate(() => localStorage.clear());
        await start(visitor, [], "#start-cards", async (page) => {
          await page.select("[name=rules]", rules);
          await page.click("[name=target]", { count: 3 });
          await page.keyboard.type("70");
        });
        await visitor.page.evaluate(
          async (taps) => {
            for (const tap of taps) {
              document.querySelector(tap).click();
              await wholeAnswer();
            }
          },
          tapsOf(setup, record),
        );
        assert.equal((await visitor.saved("table")).entries.join(""), record);
        const { latest } = engine.follow(setup, [record]);
        await visitor.see(
          ".caption",
          `Player ${latest.seat + 1} wins with ${latest.seats[latest.seat].total}`,
        );
      }
    },

    async "having joined late, it says what it cannot know until a shuffle"(visitor) {
      await start(visitor, ["Ana", "Bo", "Cy"], "#start-cards", async (page) => {
        await page.click("[name=joined]");
        await page.type("[name=total]", "120");
        await page.select("[name=dealer]", "0");
        await visitor.audit();
      });
      await visitor.see(".caption", "Which card does Bo get?");
      await visitor.see("#doubt", "cannot know");
      await tapCards(visitor, "1", "2", "3", "stay", "stay", "stay");
      assert.deepEqual(await visitor.texts(".seat .total"), ["123", "1", "2"]);
      await visitor.audit();
      await tapCards(visitor, "1");
      await visitor.see("dialog", "No 1 is left");
      await visitor.tap("#did-shuffle");
      assert.deepEqual(await visitor.texts('#doubt, [data-card="1"] i, [data-card="2"] i'), ["0", "2"]);
      await visitor.tap("[data-tab=Scores]");
      await addRound(visitor, 10, 20, 30);
      assert.deepEqual(await visitor.texts("tbody td:nth-child(2), tfoot td:nth-child(2)"), [
        "120",
        "3",
        "10",
        "133",
      ]);
      await visitor.audit();
      await visitor.tap("[data-tab=Cards]");
      await visitor.see("#doubt", "A round’s cards were not entered");
    },
  },
);
