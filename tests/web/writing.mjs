// Running a bot in the page, for tests and the benchmark.
import fs from "node:fs";
import path from "node:path";
import { SOURCE } from "./built.mjs";

export const TEN_LINES = fs.readFileSync(path.join(SOURCE, "bots/ten_lines.py"), "utf8");

/** Opens the editor on a bot with these files. */
export async function openBot(visitor, files, changes = {}, past = { versions: [], contents: [] }) {
  const setup = { rules: "classic", seats: 4, target: 200, deck: {} };
  const settings = { setup, rivals: ["counter"], games: 8, seed: "test", moveMs: 1000, ...changes };
  const value = { name: "mine", files, settings, lesson: null, ...past };
  await visitor.store({ "flip7/bot/1": { format: 1, saved: 1, value } });
  await visitor.open("write.html#1");
}

/** Replaces all of the file in the editor, as pasting does. */
export async function retype({ page }, text) {
  await page.focus(".cm-content");
  await page.keyboard.down("Control");
  await page.keyboard.press("a");
  await page.keyboard.up("Control");
  await page.$eval(
    ".cm-content",
    (node, pasted) => {
      const event = new Event("paste", { bubbles: true, cancelable: true });
      node.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => pasted } }));
    },
    text,
  );
}

/** Presses a button that starts a run, and returns the results once it has ended. */
export async function run(visitor, button = "#run") {
  await visitor.page.$eval(button, (node) => node.click());
  await visitor.see("#results:is([data-state=done], [data-state=faulted])");
  return visitor.text("#results");
}
