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

async function send(reader, section, file, outcome = "was received") {
  await (await reader.page.$(`#${section}-file`)).uploadFile(file);
  await reader.untilText(`#${section} .upload-outcome`, outcome);
}

const sectionIds = (reader) => reader.page.$$eval("section", (nodes) => nodes.map(({ id }) => id));

async function readAssignment(reader) {
  await reader.untilText("#assignment", "Week 3");
  assert.deepEqual((await sectionIds(reader)).slice(0, 3), ["assignment", "submission", "trial"]);
  const text = "#assignment .panel:first-child > .markdown";
  assert.deepEqual(await reader.texts(`${text} :is([aria-level='3'], strong, td)`), [
    "Week 3",
    "counter",
    "a & b",
  ]);
  assert.match(await reader.text(text), /<script>document.title = "hit"<\/script>/);
  assert.doesNotMatch(await reader.text(text), /the answer/);
  assert.deepEqual(
    await reader.page.$$eval(`${text} :is(a, img, script)`, (nodes) => nodes.map(({ href }) => href)),
    ["https://example.org/notes?a=1&b=2", "https://example.org/plot.png"],
  );
  assert.deepEqual(await reader.texts("#points tbody tr"), ["A rating of 130050", "counter100"]);
  assert.match(await reader.text("#start"), /2 seats, classic rules, to 100,/);
  const zip = await reader.page.$eval("#start a[href$='python.zip']", async ({ href }) =>
    (await fetch(href)).text(),
  );
  assert(zip.startsWith("PK"));
  for (const id of ["rules", "protocol"]) await reader.click(`#${id} summary`);
  assert.match((await reader.shownTexts("#rules .markdown"))[0], /Flip 7/);
  assert((await reader.shownTexts("#protocol td")).includes("games"));
  assert.match(await reader.text("#deadline"), /^Your deadline is \d+ \w+ 2099/);
  await reader.assertNothingSpills();
  await reader.assertAccessible();
}

async function tryOut(reader, { broken, sound }) {
  await send(reader, "trial", broken);
  await reader.untilText("#trial .state", "bot.py would be rejected");
  assert.match(await reader.text("#trial pre"), /SyntaxError/);
  await send(reader, "trial", sound);
  await reader.untilText("#trial .state", "Elo");
  assert.match(await reader.text("#trial .state"), /bot.py plays at \d+ ±\d+ Elo.*where counter is 1500/);
  assert.equal(await reader.text("#submission h3"), "Nothing has been handed in");
}

async function handIn(reader, { broken, sound, tooLarge, alias }) {
  await send(reader, "submission", broken);
  await reader.untilText("#submission .state", "rejected");
  assert.match(await reader.text("#submission"), /SyntaxError/);
  // The view is drawn anew once the bot has a row, and the reader may be in the file chooser just then.
  const chooser = await reader.page.$("#submission-file");
  await reader.page.$eval("#submission-button", (node) => node.scrollIntoView());
  await send(reader, "submission", sound);
  await reader.untilText("#submission .state", "Your bot is rated");
  await reader.untilText("#verdict", "Elo");
  await reader.untilText("#review", "Costliest moves");
  await reader.assertInView("#submission .state", "#submission .upload-outcome");
  await chooser.uploadFile(tooLarge);
  await reader.untilText("#submission .upload-outcome", "over the limit");
  await reader.untilText("#log", "my own words");
  assert.equal(await reader.text("h1"), alias);
  assert.doesNotMatch(await reader.text("#submission"), /SyntaxError/);
  await reader.follow("#costliest a");
  await reader.untilText("#remark", "The next move is costly");
  await reader.assertNothingSpills();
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

  house(reader, { house, entrants }) {
    return withoutReload(reader, async () => {
      assert.deepEqual((await reader.texts(".rating:has(.house) .bot")).sort(), house);
      assert.match(await reader.text("#summary"), / 2 entrants and 2 house bots /);
      const verdict = await reader.text("#verdict");
      assert.deepEqual(
        [...house, ...entrants].filter((name) => verdict.includes(name)),
        entrants,
      );
    });
  },

  /** `lead` is the start of the page's sections, and `says` is somewhere on it. */
  async unserved(reader, { name, state, lead, says }) {
    assert.deepEqual([await reader.text("h1"), await reader.text(".state h3")], [name, state]);
    assert.deepEqual((await sectionIds(reader)).slice(0, lead.length), lead);
    assert.equal((await reader.texts(".state .good")).length, state === "Your bot is rated" ? 1 : 0);
    assert.match(await reader.text("main"), new RegExp(says));
    assert.deepEqual(await reader.shownTexts(".upload"), []);
  },

  /** From the assignment to the deadline, on a phone. Each of `edits` is a path and its new text. */
  student(reader, facts) {
    return withoutReload(reader, async () => {
      await reader.resize(SCREENS.phone);
      await readAssignment(reader);
      await tryOut(reader, facts);
      await handIn(reader, facts);

      const [list, pattern] = facts.edits.deadline;
      fs.writeFileSync(list, pattern.replace("{}", new Date().toISOString().replace(/\.\d+/, "")));
      await reader.untilText("#deadline", "Your deadline passed");
      assert.deepEqual(await reader.shownTexts(".upload"), []);
      // The league keeps a late entry, but does not play it.
      await reader.page.evaluate(() => fetch("late.py", { method: "PUT", body: "late(" }));
      await reader.untilText("#submission pre", "after the deadline");
      assert.doesNotMatch(await reader.text("#submission"), /Mend|again/);

      fs.writeFileSync(...facts.edits.links);
      await reader.untilText("h1", "This link no longer works");
      assert.doesNotMatch(await reader.page.$eval("body", (body) => body.innerText), /cannot be reached/);
    });
  },
};
