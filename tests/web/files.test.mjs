// A bot's files, as people really save and pack them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { strToU8, unzipSync, zipSync } from "fflate";
import { importSource } from "./built.mjs";

const { commandOf, packed, readFiles } = await importSource("write/files");
const zip = (files) => [new File([zipSync(files)], "My Bot.ZIP")];

test("a zip opens without its wrapping and litter, and is saved with the same bytes", async () => {
  const files = {
    "bot.py": strToU8("\ufeff# é\r\nimport lib.helper\r\n"),
    "lib/helper.py": strToU8(""),
    "weights.npy": Uint8Array.of(147, 0, 255),
  };
  const wrapped = Object.entries(files).map(([name, bytes]) => [`hand in\\bot\\${name}`, bytes]);
  const litter = { "__MACOSX/._bot.py": strToU8("x"), "hand in/bot/__pycache__/a.pyc": new Uint8Array(2e6) };
  const opened = await readFiles(
    zip({ ...Object.fromEntries(wrapped), ...litter, "hand in/desktop.ini": strToU8("x") }),
  );
  assert.deepEqual(commandOf(opened.files).words, ["bot.py"]);
  const saved = packed(opened.name, opened.files);
  assert.equal(saved.name, "My Bot.zip");
  assert.deepEqual({ ...unzipSync(new Uint8Array(await saved.arrayBuffer())) }, files);
});

test("a source file in UTF-16 with .txt added is the same bot", async () => {
  const { files } = await readFiles([new File([Buffer.from("\ufeffprint('é')", "utf16le")], "bot.py.txt")]);
  assert.deepEqual(files, { "bot.py": "print('é')" });
});

test("bot.json gives the file, its arguments and its variables", () => {
  const description = { command: `python3 -u ./src/a.py --name 'two words' --n="3"`, env: { DEPTH: "2" } };
  assert.deepEqual(
    commandOf({ "bot.json": `\ufeff${JSON.stringify(description)}`, "src/a.py": "", "bot.py": "" }),
    {
      language: "python",
      words: ["src/a.py", "--name", "two words", "--n=3"],
      env: { DEPTH: "2" },
    },
  );
});

test("what cannot be a bot is refused with its cause", async () => {
  const empty = new Uint8Array();
  const cases = [
    [[new File(["PK"], "cut.zip")], /not a whole zip/],
    [zip({ "bot.py": new Uint8Array(2e6) }), /1 MB/],
    [zip({ "../bot.py": empty }), /cannot be the name/],
    [zip({}), /no \.py or \.js/],
    [[new File([""], "bot.c")], /other languages/],
  ];
  for (const [chosen, cause] of cases) await assert.rejects(readFiles(chosen), cause);
  assert.throws(() => commandOf({ "a.py": "", "b.py": "" }), /which file to run/);
  assert.throws(() => commandOf({ "bot.json": "{", "bot.py": "" }), /must be JSON/);
  assert.throws(() => commandOf({ "bot.json": '{"command": "./bot"}', "bot.py": "" }), /must name one/);
});
