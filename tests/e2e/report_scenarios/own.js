// A bot's private page.
"use strict";

const assert = require("node:assert/strict");

module.exports = {
  /** `review` is that of `flip7 review --json`. Returns the question of the fault. */
  async own(reader, { name, review }) {
    assert.equal(await reader.text("h1"), name);
    assert.match(await reader.text(".fault"), /It crashed[^]*ZeroDivisionError[^]*The cure/);
    await reader.follow(".fault a");
    assert.equal(await reader.text("#caption"), `${name} crashes, and forfeits.`);
    assert.match(await reader.text("#log pre"), /my own words/);
    assert.match((await reader.texts("#log mark")).join(), /crash/);

    assert.equal((await reader.texts("#review tbody td"))[0], review.habits[0].wins_lost_in_100.toFixed(1));
    for (const [index, { game, round, seat, move, question }] of review.costliest.entries()) {
      await reader.follow(`#costliest li:nth-child(${index + 1}) a`);
      await reader.assertInView("#caption", "#remark");
      assert.match(await reader.text("#source"), new RegExp(`^Game ${game}\\b`));
      assert.equal(await reader.text("#round"), `Round ${round}`);
      assert.deepEqual(
        await reader.texts(".seat .total"),
        question.players.map(({ total }) => `${total}`),
      );
      await reader.press("ArrowRight");
      assert.equal(await reader.text(".seat.acting .chip"), `${seat}`);
      assert.match(
        await reader.text("#caption"),
        { hit: / hits /, stay: / stays / }[move] ?? / (plays|gives|keeps) /,
      );
    }
    const question = (await reader.texts(".fault pre"))[1];
    await reader.follow("header .back");
    assert.equal(await reader.text(".rating:has(.tag) .bot"), name);
    await reader.follow("nav .home");
    assert.equal(await reader.text("h1"), name);
    return question;
  },
};
