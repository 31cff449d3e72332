// What all the pages share: the home page, offline use, and storage.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { fixture } from "./built.mjs";
import { SITE, inBrowsers } from "./harness.mjs";
import { A_TURN, hurried, playUntil, rest } from "./playing.mjs";

const STORED = fixture("storage-1.json");
const keyOf = (kind) => Object.keys(STORED).find((key) => key.startsWith(`flip7/${kind}`));

async function survivesReload(visitor, notice) {
  await visitor.open("table.html");
  await visitor.tap("#start-cards");
  await visitor.tap('[data-card="9"]');
  await visitor.see(".notice", notice);
  await visitor.reload();
  await visitor.see(".seat .points", "+9");
}

inBrowsers(
  {
    async "one tap starts a game by the rules in the box, and then every page works with the host gone"(
      visitor,
    ) {
      await visitor.open("");
      await Promise.all([visitor.page.waitForNavigation(), visitor.tap("#play")]);
      await visitor.see(".tip", "Race to 200");
      assert.equal((await visitor.saved("game")).setup.rules, "revised");
      await visitor.see("[data-offline=ready]");
      visitor.host.isDown = true;
      for (const [address, selector] of [
        ["", "#play"],
        ["play.html?rules=vengeance", ".board"],
        ["practice.html", ".board"],
        ["table.html", "form"],
      ]) {
        await visitor.open(address);
        await visitor.see(selector);
      }
    },

    async "what format 1 stored opens"(visitor) {
      await visitor.store(STORED);
      await visitor.open("play.html");
      assert.deepEqual(
        await visitor.texts(".seat .name, .seat .total"),
        fixture("storage-1.shown.json").play,
      );
      await visitor.see("[data-theme=dark]");
      await visitor.open("table.html");
      assert.deepEqual(
        await visitor.texts(".seat .name, .seat .total"),
        fixture("storage-1.shown.json").table,
      );
      await visitor.open("practice.html");
      assert.deepEqual(
        await visitor.texts("#score b, .seat .total"),
        fixture("storage-1.shown.json").practice,
      );
      assert.deepEqual(await visitor.texts(".notice"), []);
    },

    async "with storage full, work outlasts a reload"(visitor) {
      await visitor.store({});
      await visitor.page.evaluate(() => {
        for (let size = 1 << 22, key = 0; size > 0;) {
          try {
            localStorage.setItem(key++, "x".repeat(size));
          } catch {
            size >>= 1;
          }
        }
      });
      await survivesReload(visitor, "storage is full");
    },

    async "two tabs that play on from one game keep both"(visitor) {
      await visitor.store(hurried());
      await visitor.open("play.html?seed=tabs");
      await playUntil(visitor, A_TURN);
      const { record } = await visitor.saved("game");
      const other = await visitor.otherTab();
      await other.open(await visitor.page.evaluate(() => location.href));
      await other.tap(A_TURN);
      await rest(other);
      await visitor.page.bringToFront();
      await visitor.page.waitForFunction(
        (old) => !Object.values(localStorage).some((text) => text.includes(`"${old}"`)),
        {},
        record,
      );
      await visitor.tap("#stay");
      await visitor.see(".notice", "Another tab");
      await visitor.reload();
      assert.ok((await visitor.saved("game")).record.startsWith(`${record}S`));
      assert.ok((await other.saved("game")).record.startsWith(`${record}T`));
    },
  },
  {
    async "the home page is accessible, can be installed, and keeps its theme"(visitor) {
      await visitor.open("");
      await visitor.see("[data-offline=ready] .button.second");
      const devTools = await visitor.page.createCDPSession();
      assert.deepEqual((await devTools.send("Page.getInstallabilityErrors")).installabilityErrors, []);
      await visitor.audit();
      await visitor.tap(".theme");
      await visitor.reload();
      await visitor.see("[data-theme=dark]");
    },

    async "an upgrade shows at the next load, and is what is then kept offline"(visitor) {
      const { host, page } = visitor;
      await visitor.open("table.html");
      await visitor.see("[data-offline=ready]");
      const [before] = await page.evaluate(() => caches.keys());
      const upgrade = (file, old, text) =>
        host.extras.set(host.under + file, fs.readFileSync(path.join(SITE, file), "utf8").replace(old, text));
      upgrade("table.html", "<title>", "<title>Newer ");
      upgrade("flip7-offline.js", before.split(" ").at(-1), "newer");
      await visitor.reload();
      assert.match(await page.title(), /^Newer/);
      await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
      await page.waitForFunction(async (old) => !(await caches.has(old)), { polling: 50 }, before);
      host.isDown = true;
      await visitor.reload();
      assert.match(await page.title(), /^Newer/);
    },

    async "an address from another browser says so"(visitor) {
      await visitor.open("play.html#0123456789abcdef");
      await visitor.see(".notice", "kept in another browser");
    },

    async "with storage blocked, work outlasts a reload"(visitor) {
      await visitor.page.evaluateOnNewDocument(() => {
        const refuse = () => {
          throw new DOMException("denied", "SecurityError");
        };
        Object.defineProperty(window, "localStorage", { get: refuse });
        Object.defineProperty(navigator, "serviceWorker", { get: refuse });
      });
      await survivesReload(visitor, "storage is blocked");
      await visitor.open("play.html");
      await visitor.tap("#go-on");
      await visitor.see(".caption", "dealt");
    },

    async "what is damaged, or from a later release, is set aside and costs nothing else"(visitor) {
      const changed = (key, changes) => ({ ...STORED[key], value: { ...STORED[key].value, ...changes } });
      const [game, table] = [keyOf("game"), keyOf("table")];
      const cases = [
        ["play.html", game, '{"format":1,"sa'],
        ["play.html", game, JSON.stringify({ ...STORED[game], format: 2 })],
        ["play.html", game, JSON.stringify(changed(game, { record: "aaaa" }))],
        ["play.html", "flip7/play", "null"],
        ["table.html", table, JSON.stringify(changed(table, { names: [] }))],
        ["table.html", table, JSON.stringify(changed(table, { undone: ["~"] }))],
        ["practice.html", "flip7/practice", "[]"],
      ];
      for (const [address, key, text] of cases) {
        await visitor.store({});
        await visitor.page.evaluate(() => localStorage.clear());
        await visitor.store({ ...STORED, [key]: text });
        await visitor.open(address);
        await visitor.see(".notice", "set aside");
        assert.ok(await visitor.page.$(".notice a[download]"));
        const now = await visitor.stored();
        assert.ok(Object.values(now).includes(text));
        for (const other of [game, table, "flip7/theme"].filter((each) => each !== key)) {
          assert.deepEqual(JSON.parse(now[other]), STORED[other]);
        }
      }
    },
  },
);
