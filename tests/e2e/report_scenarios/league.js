// A league's pages, while it runs.
"use strict";

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { SCREENS } = require("../report_reader.js");

/** Fails if the page was loaded again meanwhile. Leaves it for a blank one, so that it stops polling. */
async function withoutReload(reader, act) {
  await reader.page.evaluate(() => (window.isSamePage = true));
  try {
    await act();
    assert(await reader.page.evaluate(() => window.isSamePage));
  } finally {
    await reader.page.goto("about:blank");
  }
}

async function handIn(reader, file) {
  await (await reader.page.$("#upload-file")).uploadFile(file);
  await reader.untilText(".upload-outcome", "was received");
}

module.exports = {
  /** A newcomer's bot is copied into the submissions, while a reader is in the middle of a replay. */
  watchTable(reader, { source, target, alias }) {
    return withoutReload(reader, async () => {
      await reader.untilText("#caption", "deals");
      await reader.click("#next-round");
      const before = [await reader.text("#source"), await reader.text("#felt")];
      fs.copyFileSync(source, target);
      await reader.until(
        (name) =>
          [...document.querySelectorAll(".rating")].some(
            (row) => row.textContent.includes(name) && row.textContent.includes("±"),
          ),
        alias,
      );
      await reader.untilText("#being-rated", "Nobody is waiting");
      assert.deepEqual([await reader.text("#source"), await reader.text("#felt")], before);
    });
  },

  beingRated(reader, { alias }) {
    return withoutReload(reader, async () => {
      await reader.untilText("#being-rated", alias);
      assert.match(await reader.text("#being-rated"), /^Being rated now: /);
      assert((await reader.texts(".rating:has(.busy) .bot")).includes(alias));
    });
  },

  async unserved(reader, { name, state }) {
    assert.deepEqual([await reader.text("h1"), await reader.text(".state h3")], [name, state]);
    assert.deepEqual(await reader.shownTexts("#upload"), []);
    await reader.assertAccessible();
  },

  upload(reader, { broken, sound, alias }) {
    return withoutReload(reader, async () => {
      await reader.resize(SCREENS.phone);
      assert.equal(await reader.text(".state h3"), "Nothing has been handed in");
      await handIn(reader, broken);
      await reader.untilText(".state", "rejected");
      assert.match(await reader.text("#submission"), /SyntaxError/);
      await reader.assertAccessible();
      await handIn(reader, sound);
      await reader.untilText(".state", "Your bot is rated");
      await reader.untilText("#verdict", "Elo");
      await reader.untilText("#review", "Costliest moves");
      await reader.untilText("#log", "my own words");
      assert.equal(await reader.text("h1"), alias);
      assert.doesNotMatch(await reader.text("#submission"), /SyntaxError/);
      await reader.follow("#costliest a");
      await reader.untilText("#remark", "The next move is costly");
      await reader.assertNothingSpills();
    });
  },
};
