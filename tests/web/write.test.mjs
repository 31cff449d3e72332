// Write a bot. Python takes seconds to start, so most cases are in JavaScript.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { PROGRAM, SCRATCH, fixture, flip7 } from "./built.mjs";
import { inBrowsers } from "./harness.mjs";
import { TEN_LINES, openBot, retype, run } from "./writing.mjs";

/** Its fourth line is `onQuestion`. */
function nodeBot(stayAt, onQuestion = "") {
  return `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const ask = JSON.parse(line);
  if (ask.type === "hello") return console.log('{"type":"ready"}');
  ${onQuestion}
  const hits = ask.type === "turn" && ask.players[ask.you].points < ${stayAt};
  console.log(JSON.stringify({ id: ask.id, move: hits ? "hit" : ask.legal[0] }));
});`;
}

/** Its ninth line is `onQuestion`. */
function pythonBot(onQuestion) {
  return TEN_LINES.replace("        hit =", `        ${onQuestion}\n        hit =`);
}

/** Runs the command that the page shows on the same files, and compares the standings. */
async function assertSameAsProgram(visitor) {
  const { name: title, files } = await visitor.saved("bot");
  const folder = fs.mkdtempSync(path.join(SCRATCH, "bot-"));
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
  const [command] = await visitor.texts("#command");
  const words = command.replace("BOT", `${title}=${folder}`).split(" ").slice(1);
  const { bots } = JSON.parse(
    flip7(...words, "--json", "--no-clock", "--jobs", 1, "--out", `${folder}.jsonl`),
  );
  const shown = await visitor.texts("#standings tbody :is(th, td:nth-child(3))");
  assert.deepEqual(
    shown,
    bots.flatMap((bot) => [bot.name, `${(100 * bot.win_share).toFixed(1)}%`]),
  );
  const elos = (await visitor.texts("#standings td:nth-child(2)")).map((text) => parseInt(text));
  assert.ok(
    elos.every((elo, place) => Math.abs(elo - bots[place].elo) <= 0.55),
    String(elos),
  );
}

async function setGames(visitor, games, rules = "classic") {
  await visitor.tap("#settings");
  await visitor.page.$eval("[name=games]", (field, value) => (field.value = value), games);
  await visitor.page.select("[name=rules]", rules);
  await visitor.tap("#apply");
}

async function assertFault(visitor, code, words, line, id) {
  await retype(visitor, code);
  assert.match(await run(visitor), words);
  if (line) {
    await visitor.see("#point", `line ${line}`);
    await visitor.see(".cm-line:has(.cm-lintRange-error)", code.split("\n")[line - 1].trim());
  }
  if (id) assert.equal(JSON.parse(await visitor.text("#question")).id, id);
}

async function startLeague() {
  const folder = fs.mkdtempSync(path.join(SCRATCH, "league-"));
  fs.writeFileSync(path.join(folder, "entrants.csv"), "name\nana\n");
  fs.writeFileSync(
    path.join(folder, "league.json"),
    '{"rules": "revised", "seats": 2, "target": 30, "bots": ["racer"]}',
  );
  const env = { ...process.env, XDG_CACHE_HOME: path.join(SCRATCH, "cache") };
  const league = spawn(PROGRAM, ["league", folder, "--serve", "0", "--jobs", "1", "--move-ms", "20000"], {
    env,
  });
  let said = "";
  const origin = await new Promise((resolve, reject) => {
    const listen = (text) =>
      /http:\/\/[\d.:]+/.test((said += text)) && resolve(/http:\/\/[\d.:]+/.exec(said)[0]);
    for (const stream of [league.stdout, league.stderr]) stream.on("data", listen);
    league.on("exit", () => reject(new Error(said)));
  });
  const [token] = /u\/[\w-]+/.exec(fs.readFileSync(path.join(folder, "links.csv"), "utf8"));
  return { origin, link: `${origin}/${token}/`, stop: () => (league.kill(), once(league, "exit")) };
}

inBrowsers(
  {
    async "both starters run offline, with the standings that the same files get from flip7 run"(visitor) {
      await visitor.open("write.html");
      await visitor.see(".cm-line", "return legal[0]");
      await visitor.see("[data-offline=ready]");
      visitor.host.isDown = true;
      await visitor.reload();
      await setGames(visitor, 24);
      await run(visitor);
      await assertSameAsProgram(visitor);
      await visitor.tap("#see-mistakes");
      await visitor.see("#review", "first 24 games");
      await visitor.tap("[data-tab=Games]");
      await visitor.see("#replay", "mine");

      await visitor.tap("#new");
      await visitor.tap("#new-javascript");
      await setGames(visitor, 12, "vengeance");
      await run(visitor);
      await assertSameAsProgram(visitor);
    },

    async "a bot reaches neither the host, the page, its storage nor its address"(visitor) {
      const { host } = visitor;
      host.extras.set("/probe", "reached");
      const probe = JSON.stringify(`${host.origin}/probe`);
      const code = `const tries = {
        fetch: () => fetch(${probe}, { mode: "no-cors" }),
        script: () => importScripts(${probe}),
        module: () => (0, eval)('import(${probe})'),
        database: () => new Promise((yes, no) => Object.assign(indexedDB.open("x"), { onsuccess: yes, onerror: no })),
        caches: () => caches.keys(),
        storage: () => localStorage.length,
        page: () => parent.document,
      };
      export const isModule = true;
      for (const [name, attempt] of Object.entries(tries)) {
        await Promise.resolve().then(attempt).then(() => console.error("reached", name), () => {});
      }
      console.error("at", origin, location.href.includes("flip7"), "<b>as text</b>");`;
      await openBot(visitor, { "bot.js": `${code}\n${nodeBot(20)}` });
      assert.match(await run(visitor), /8 games were played/);
      await visitor.tap("[data-tab=Output]");
      assert.equal(await visitor.text("#output"), "at null false <b>as text</b>");
      assert.ok(!host.served.includes("reached"));
      visitor.complaints.length = 0; // The browser logs what it has blocked.
    },

    async "JavaScript's faults show their line and question, and an endless loop is ended"(visitor) {
      await openBot(visitor, { "bot.js": "" }, { moveMs: 100 });
      await assertFault(visitor, nodeBot(20, "if (ask.id === 3) ask.no.such;"), /TypeError/, 4, 3);
      await assertFault(visitor, nodeBot(20, "if (ask.id === 40) for (;;);"), /endless loop/, null, 40);
      await retype(visitor, nodeBot(20));
      assert.match(await run(visitor), /8 games were played/);
    },
  },
  {
    async "Python's faults show their line and question, and so does an endless loop"(visitor) {
      await openBot(visitor, { "bot.py": "" });
      await assertFault(visitor, pythonBot('print("seen", 1 / (3 - ask["id"]))'), /ZeroDivisionError/, 9, 3);
      await visitor.tap("[data-tab=Output]");
      assert.equal(await visitor.text("#output"), "seen 0.5\nseen 1.0");
      await assertFault(visitor, pythonBot('while ask["id"] == 5: pass'), /endless loop/, 9, 5);
      await assertFault(
        visitor,
        pythonBot('ask["legal"] = ["fold"]; ask["type"] = ""'),
        /not one of "legal"/,
        11,
        1,
      );
      await assertFault(visitor, `import numpy\n${TEN_LINES}`, /numpy.*only Python's standard library/, 1);
      await assertFault(visitor, pythonBot("if ask"), /SyntaxError/, 9);
    },

    async "other ways to go wrong each get their own message"(visitor) {
      await openBot(visitor, { "bot.js": "" }, { moveMs: 100 });
      await assertFault(visitor, nodeBot(20, "let = = 1;"), /SyntaxError/, 4);
      await assertFault(visitor, nodeBot(20, 'require("lodash");'), /Cannot find module 'lodash'/, 4, 1);
      await assertFault(visitor, nodeBot(20, "if (ask.id === 2) return;"), /no answer/, null, 2);
      await assertFault(visitor, nodeBot(20, "if (ask.id === 2) process.exit();"), /ended before/, null, 2);
      await assertFault(visitor, nodeBot(20, "ask.id++;"), /wrong id/, 6, 1);
      await visitor.audit();
    },

    async "a change is compared with the version before, which can be brought back after a reload"(visitor) {
      const setup = { rules: "classic", seats: 2, target: 200, deck: {} };
      await openBot(visitor, { "bot.js": nodeBot(17) }, { setup });
      await run(visitor);
      await visitor.audit();
      await retype(visitor, "a typo");
      await run(visitor);
      await retype(visitor, nodeBot(25));
      await run(visitor, "#compare");
      await visitor.see("#verdict.good", "version 3");
      await visitor.see("#verdict", "version 1");
      await retype(visitor, "// not yet run");
      await visitor.reload();
      await visitor.see("#last-result", "for version 3");
      await visitor.tap("[data-tab=Versions]");
      await visitor.tap('[aria-label="Version 1"] .restore');
      await visitor.see(".cm-content", "points < 17");
      const { contents } = await visitor.saved("bot");
      assert.deepEqual(contents, [nodeBot(17), "a typo", nodeBot(25), "// not yet run"]);
    },

    async "damaged settings cost no code, and a connection that has come back costs no run"(visitor) {
      await visitor.page.setBypassServiceWorker(true);
      await openBot(visitor, { "bot.js": nodeBot(25) }, { rivals: ["nobody"] });
      await visitor.see(".notice", "settings were damaged");
      assert.equal((await visitor.saved("bot")).files["bot.js"], nodeBot(25));
      await setGames(visitor, 4);
      visitor.host.isDown = true;
      await run(visitor); // This may have the sandbox that was loaded before.
      assert.match(await run(visitor), /could not be loaded/);
      await visitor.page.waitForNetworkIdle({ idleTime: 100 });
      visitor.host.isDown = false;
      assert.match(await run(visitor), /4 games were played/);
    },

    async "a double tap deletes no bot, and a new file or bot gets a name of its own"(visitor) {
      await openBot(visitor, { "bot.js": "// kept" });
      await visitor.tap("#settings");
      await visitor.tap("dialog summary", 2);
      await visitor.see("dialog details[open]");
      await visitor.tap("dialog .quiet");
      await visitor.tap("#files");
      await visitor.page.type("[name=file]", "Bot.js\n");
      await visitor.see("dialog .error", "taken");
      await visitor.page.type("[name=file]", "on\n");
      await visitor.see(".cm-content[aria-label='Bot.json']:focus");
      await visitor.page.keyboard.type("7");
      assert.deepEqual((await visitor.saved("bot")).files, { "bot.js": "// kept", "Bot.json": "7" });
      await visitor.tap("#new");
      await visitor.tap("#new-javascript");
      await visitor.see("h1", "mine-2");
    },

    async "Stop keeps the standings so far"(visitor) {
      await openBot(visitor, { "bot.js": nodeBot(25) }, { games: 100000 });
      await visitor.tap("#run");
      await visitor.see("#standings");
      await visitor.tap("#run");
      await visitor.see("#results[data-state=stopped] #standings", "counter");
    },

    async "files that are opened wait to be run, and can be modules that read their neighbours"(visitor) {
      const files = {
        "bot.json": '{"command": "node main.mjs 7"}',
        "limit.json": "18",
        "rule.mjs":
          "export default (ask, limit) => ask.type === 'turn' && ask.players[ask.you].points < limit;",
        "main.mjs": `import { createInterface } from "node:readline";
          import fs from "node:fs";
          import hits from "./rule.mjs";
          const limit = Number(process.argv[2]) + Number(fs.readFileSync(new URL("limit.json", import.meta.url)));
          for await (const line of createInterface({ input: process.stdin })) {
            const ask = JSON.parse(line);
            const answer = ask.legal ? { id: ask.id, move: hits(ask, limit) ? "hit" : ask.legal[0] } : { type: "ready" };
            process.stdout.write(JSON.stringify(answer) + "\\n");
          }`,
      };
      const folder = fs.mkdtempSync(path.join(SCRATCH, "open-"));
      for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
      await openBot(visitor, { "bot.js": "// kept" });
      await visitor.tap("#new");
      await visitor.audit();
      await (
        await visitor.page.$("#open-files")
      ).uploadFile(...Object.keys(files).map((name) => path.join(folder, name)));
      await visitor.see(".cm-content", "createInterface");
      await visitor.see(".sheet", "Press Run");
      await visitor.tap("#settings");
      await visitor.page.$eval("[name=name]", (field) => (field.value = "mine"));
      await visitor.tap("#apply");
      await setGames(visitor, 12);
      await run(visitor);
      await assertSameAsProgram(visitor);
      assert.match((await visitor.stored())["flip7/bot/1"], /\/\/ kept/);
    },

    async "a lesson says when its goal is met"(visitor) {
      await openBot(visitor, { "bot.js": "" });
      await visitor.tap("#new");
      await visitor.tap("#lesson-1");
      await visitor.see("#task", "−130 Elo");
      assert.match(await run(visitor), /Not yet/);
      await retype(visitor, (await visitor.saved("bot")).files["threshold.py"]);
      assert.match(await run(visitor), /Goal met/);
      await visitor.tap("#new");
      await visitor.see("#lesson-1", "met");
      await visitor.see(".lessons p", "9. A neural network");
    },

    async "a bot of format 1 opens, with its versions"(visitor) {
      await visitor.store(fixture("bot-1.json"));
      await visitor.open("write.html");
      await visitor.see(".cm-content", "second");
      await visitor.tap("[data-tab=Versions]");
      await visitor.tap(".restore");
      await visitor.see(".cm-content", "first");
      assert.deepEqual((await visitor.saved("bot")).files["weights.bin"], { base64: "kwD/" });
    },

    async "from a private link, a bot has the league's settings, and is tried and handed in"(visitor) {
      const league = await startLeague();
      try {
        visitor.host.origin = league.origin;
        await visitor.open(`${league.link}web/write.html`);
        const { setup, rivals } = (await visitor.saved("bot")).settings;
        assert.deepEqual([setup.rules, setup.target, rivals], ["revised", 30, ["racer"]]);
        await visitor.tap("#hand-in");
        await visitor.tap("#try");
        await visitor.see("#outcome", "It was rated");
        assert.equal((await (await fetch(`${league.link}status.json`)).json()).status, "missing");
        await visitor.tap("#send");
        await visitor.see("#outcome", "is now your entry");
        assert.match((await (await fetch(`${league.link}status.json`)).json()).status, /playing|rated/);
      } finally {
        await league.stop();
      }
    },
  },
);
