// The engine in WebAssembly against the real program.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Host, Refusal, Scorer, SCRATCH, SOURCE, flip7, startEngine } from "./built.mjs";

const engine = await startEngine();
const scoring = await startEngine();
const scorer = new Scorer(async (name, request) => scoring.call(name, request));
const BUNDLED = engine.catalogue.bots.map((command) => ({ name: command.replace(" ", "-"), command }));
let runs = 0;

/** What the program prints as JSON, and its games in order. */
function native(command, bots, { seed, setup }, ...more) {
  const file = `${runs++}.jsonl`;
  const options = Object.entries(setup).flatMap(([key, value]) => [`--${key}`, value]);
  const printed = JSON.parse(
    flip7(command, ...bots, ...options, ...more, "--seed", seed, "--json", "--no-clock", "--out", file),
  );
  const lines = fs
    .readFileSync(path.join(SCRATCH, file), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return { printed, file, games: lines.filter((line) => "record" in line).sort((a, b) => a.game - b.game) };
}

function assertNear(actual, expected, within) {
  assert.ok(
    expected === null ? !Number.isFinite(actual) : Math.abs(actual - expected) <= within,
    `${actual} is not ${expected}`,
  );
}

/** Plays a guest that stays at so many points, as the ten-line bot does at 25. */
function playGuest(plan, guest, stayAt, ready = { type: "ready" }) {
  const host = new Host(engine, plan, guest);
  const sent = [];
  for (let lines = host.greeting; lines; lines = host.next()) {
    for (const ask of lines
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))) {
      sent.push(ask);
      if (ask.type === "event") continue;
      const hits = ask.type === "turn" && ask.players[ask.you].points < stayAt;
      const answer = ask.type === "hello" ? ready : { id: ask.id, move: hits ? "hit" : ask.legal[0] };
      assert.deepEqual(host.reply(JSON.stringify(answer)), { kind: "good" });
    }
  }
  return { sent, games: host.report().games };
}

async function assertSameRun(plan, { printed, games }) {
  const played = playGuest(plan, 0, 25).games;
  assert.deepEqual(
    played.map(({ record }) => record),
    games.map(({ record }) => record),
  );
  await scorer.start(plan);
  assert.deepEqual(await scorer.add(played), { played: games.length, isOver: true });
  const { rows, isLeadSure } = await scorer.standings();
  assert.deepEqual(
    rows.map(({ name, wins }) => [name, wins]),
    printed.bots.map(({ name, wins }) => [name, wins]),
  );
  assert.equal(isLeadSure, printed.leader_is_ahead);
  for (const [place, row] of printed.bots.entries()) {
    assertNear(rows[place].elo, row.elo, 0.051);
    assertNear(rows[place].margin, row.margin, 0.51);
    assertNear(rows[place].bustShare, row.bust_rate, 0.0001);
  }
}

for (const { name: rules } of engine.catalogue.ruleSets) {
  test(`${rules}: the bundled bots play the games, and get the standings, of flip7 run`, async () => {
    const plan = { setup: { rules, seats: 4 }, seed: `sëed ${rules}`, games: 58, bots: BUNDLED };
    await assertSameRun(
      plan,
      native("run", engine.catalogue.bots, plan, "--games", plan.games, "--subtract-luck"),
    );
  });
}

for (const setup of [
  { rules: "revised", seats: 3, target: 120, deck: "freeze=1,x2=0" },
  { rules: "brutal", seats: 2, deck: "steal=1" },
]) {
  test(`${setup.rules}: a guest plays the ten-line bot's games under house rules, with its review`, async () => {
    const plan = { setup, seed: "guest", games: 24, bots: [{ name: "ten_lines" }, BUNDLED[2], BUNDLED[3]] };
    const bots = [path.join(SOURCE, "bots/ten_lines.py"), "counter", "racer"];
    const real = native("run", bots, plan, "--games", plan.games, "--subtract-luck", "--jobs", 1);
    await assertSameRun(plan, real);
    const review = JSON.parse(flip7("review", real.file, "--bot", "ten_lines", "--json"));
    const ours = await scorer.review(0, 1000, 5);
    assert.deepEqual([ours.decisions, ours.mistakes], [review.decisions, review.mistakes]);
  });
}

test("two guests that play apart reach the verdict of flip7 compare, after as many games", async () => {
  const bots = [{ name: "new" }, { name: "old" }, BUNDLED[2]];
  for (const rules of ["classic", "vengeance"]) {
    const plan = { setup: { rules, seats: 2 }, seed: "versus", bots, compare: { low: 0, high: 10 } };
    const { printed } = native(
      "compare",
      ["stay-at 25", "stay-at 17"],
      plan,
      "--field",
      "counter",
      "--jobs",
      1,
    );
    plan.games = printed.games + 20;
    await scorer.start(plan);
    await scorer.add(playGuest(plan, 1, 17).games);
    assert.ok((await scorer.add(playGuest(plan, 0, 25).games)).isOver);
    const verdict = await scorer.verdict();
    assert.deepEqual([verdict.verdict, 2 * verdict.pairs], [printed.verdict, printed.games]);
    assertNear(verdict.elo, printed.elo, 0.051);
    assertNear(verdict.low, printed.elo_low, 0.051);
  }
});

const DUEL = {
  setup: { rules: "classic", seats: 2 },
  seed: "duel",
  games: 4,
  bots: [{ name: "mine" }, BUNDLED[2]],
};

test("a guest that asks for events gets each game from its start to its end", () => {
  const events = playGuest(DUEL, 0, 25, { type: "ready", events: true }).sent.map(({ event }) => event);
  assert.deepEqual(
    events.filter((event) => event?.startsWith("game_")),
    Array(4).fill(["game_start", "game_end"]).flat(),
  );
});

test("a guest's lines are forgiven and refused as the protocol says", () => {
  const host = new Host(engine, DUEL, 0);
  host.reply('\ufeff {"type": "ready"}\r');
  const move = String(JSON.parse(host.next()).legal[0]).toUpperCase();
  for (const aside of ["thinking", "", '{"type":"note"}']) {
    assert.deepEqual(host.reply(aside), { kind: "aside" });
  }
  assert.deepEqual(host.reply(JSON.stringify({ move, id: "1", é: [{}] })), { kind: "good" });
  host.next();
  assert.match(host.reply("{'id': 2, 'é': 1}").why, /'é'.*double quotes/);
  assert.match(host.reply('{"id":2,"move":"fold"}').why, /not one of "legal"/);
});

test("only whole, legal games of the run are counted", async () => {
  const [{ record }] = playGuest(DUEL, 0, 25).games;
  await scorer.start(DUEL);
  for (const game of [
    { game: 4, record },
    { game: 0, record: record.slice(0, -1) },
    { game: 0, record: `!A${record}` },
  ]) {
    await assert.rejects(scorer.add([game]), Refusal);
  }
});

test("a game dealt a step at a time is the game that is dealt at once, and its sheet adds up", () => {
  for (const { name: rules } of engine.catalogue.ruleSets) {
    const [setup, bots] = [{ rules, seats: 3 }, ["random", "racer", "stay-at 30"]];
    let record = "";
    for (let added; (added = engine.playOn(setup, record, "steps", bots, 1));) record += added;
    assert.equal(record, engine.playOn(setup, "", "steps", bots));
    const { latest, rounds } = engine.follow(setup, [record]);
    assert.equal(latest.kind, "game_end");
    assert.deepEqual(
      latest.seats.map(({ total }) => total),
      bots.map((_, seat) => rounds.reduce((sum, points) => sum + points[seat], 0)),
    );
  }
});

test("nonsense is refused with a reason, and the engine goes on", () => {
  const setup = { rules: "revised", seats: 2 };
  const refusals = [
    [() => engine.settle({ rules: "poker", seats: 2 }), /rules.*classic/],
    [() => engine.settle({ ...setup, seats: 19 }), /seats.*18/],
    [() => engine.settle({ ...setup, deck: "steal=1" }), /deck/],
    [() => engine.playOn(setup, "", "s", [null, "racer 2"]), /not one of the bots/],
    [() => engine.playOn(setup, "", "s", [null]), /each seat/],
    ...["aa", "T", "~", "bc!", "é"].map((record) => [() => engine.follow(setup, [record]), /cannot happen/]),
    ...[{ points: [1] }, { points: [-1, 0] }, { totals: [0, 0], dealer: 2 }, null].map((entry) => [
      () => engine.follow(setup, [entry]),
      /cannot happen/,
    ]),
    [() => engine.follow(setup, [{ points: [200, 0] }, { points: [0, 0] }]), /cannot happen/],
  ];
  for (const [call, reason] of refusals) {
    assert.throws(call, (error) => error instanceof Refusal && reason.test(error.message), String(call));
  }
  assert.equal(engine.follow(setup, [{ points: [200, 200] }]).position.need, "card");
});

test("runs, reviews and refusals leave no memory behind", async () => {
  const plan = { ...DUEL, games: 40 };
  const sizes = [];
  while (sizes.length < 12) {
    const { games } = playGuest(plan, 0, 25);
    await scorer.start(plan);
    await scorer.add(games);
    await scorer.standings();
    await scorer.review(0, 1, 5);
    engine.follow(plan.setup, [games[0].record], 0);
    assert.throws(() => engine.follow(plan.setup, [`${games[0].record}a`], 0), Refusal);
    sizes.push([engine.memory.bytes.length, scoring.memory.bytes.length]);
  }
  assert.deepEqual(sizes.at(-1), sizes[2]);
});

test("a hint in a chase is the program's advice, which the champion alone misses by points", () => {
  const setup = engine.settle({ rules: "revised", seats: 2 });
  const { wins } = engine.advise(setup, [{ totals: [170, 180], dealer: 0 }, "lkTmTmS"]);
  const typed = "--hand 10,12 --totals 170,180 --rival 1=11,12,stayed --dealer 0 --rules revised";
  const { moves } = JSON.parse(flip7("advise", ...typed.split(" "), "--json"));
  assertNear(wins[1], moves[0].win, 0.002);
});
