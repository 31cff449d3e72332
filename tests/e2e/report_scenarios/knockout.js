// A knockout's page. `matches` are those of `flip7 knockout --json`.
"use strict";

const assert = require("node:assert/strict");
const { SCREENS } = require("../report_reader.js");

const winnerOf = ({ bots, wins }) => bots[wins[0] > wins[1] ? 0 : 1];

module.exports = {
  async bracket(reader, { matches, winner }) {
    assert.equal(await reader.text("#verdict"), `${winner} wins the knockout.`);
    assert.deepEqual(
      await reader.texts(".side bdi"),
      matches.flatMap(({ bots }) => bots),
    );
    assert.deepEqual(
      await reader.texts(".side .wins"),
      matches.flatMap(({ wins }) =>
        wins.map((count) => (count === Math.max(...wins) ? `✓ ${count}` : `${count}`)),
      ),
    );
    await reader.follow(".round:last-child a");
    await reader.press("End");
    assert.equal(await reader.page.$eval(".seat.acting .player", ({ title }) => title), winner);
    assert.equal(await reader.text(".seat.acting .status"), "winner");
    await reader.resize(SCREENS.tiny);
    await reader.assertNothingSpills();
  },

  async forfeited(reader, { words }) {
    assert.equal(await reader.text(".match .note"), words);
    await reader.go("#show=0");
    assert.deepEqual(await reader.texts(".match .note"), []);
    await reader.go("#show=0&step=9999");
    await reader.untilText("#ending", words);
  },

  async show(reader, { matches, winner }) {
    await reader.resize(SCREENS.projector);
    await reader.follow(".invitation a");
    for (const [index, match] of matches.entries()) {
      assert.deepEqual(await reader.texts(".side.won bdi"), matches.slice(0, index).map(winnerOf));
      assert.equal((await reader.texts(".side .wins")).filter(Boolean).length, 2 * index);
      if (index === 0) assert.deepEqual(await reader.texts(".round:last-child bdi"), []);
      await reader.assertInView("#tree", "#keys");

      await reader.press("Space");
      await reader.untilText("#caption", "deals");
      assert.match(await reader.text("h2"), new RegExp(`: ${match.bots.join(" against ")}$`));
      assert.deepEqual(await reader.texts("#curves, #step, #game, .chance:not(:empty), #tree, #verdict"), []);
      assert.doesNotMatch(
        await reader.page.$eval("body", (body) => body.innerText),
        /wins|won|beats|winner/i,
      );
      await reader.assertInView("h2", "#felt", "#play", "#pace", "#keys");
      assert.match(await reader.text("#keys"), /^Space play.*← → step/);
      if (index === 0) {
        await reader.choose("#pace", "Fast");
        await reader.click("#play");
        await reader.until(() => document.getElementById("round").textContent !== "Round 1");
        await reader.reload();
        await reader.untilText("#round", "Round");
        assert.equal(await reader.value("#pace"), "Fast");
      }
      await reader.page.evaluate(() => {
        while (!document.getElementById("onward")) document.getElementById("next-round").click();
      });
      const score = `${Math.max(...match.wins)} to ${Math.min(...match.wins)}`;
      assert.match(await reader.text("#ending p"), new RegExp(`^${winnerOf(match)} beats .* ${score}\\.$`));
      await reader.follow("#onward");
    }
    assert.equal(await reader.text("h2"), `${winner} wins the knockout!`);
  },
};
