// The engine in WebAssembly against the real program.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Refusal, Run, SCRATCH, SOURCE, flip7, startEngine } from "./built.mjs";

const engine = await startEngine();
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

function assertSameRun(run, { printed, games }) {
  assert.deepEqual(
    games.map(({ game }) => run.game(game).record),
    games.map(({ record }) => record),
  );
  assert.equal(run.played, games.length);
  const { rows, isLeadSure } = run.standings();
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

/**
 * A guest that stays at so many points, as the ten-line bot does at 25. Returns the lines that it was sent.
 */
function playGuest(run, guest, stayAt, ready = { type: "ready" }) {
  const sent = [];
  for (let lines = run.greet(guest); lines; lines = run.next(guest)) {
    for (const ask of lines
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))) {
      sent.push(ask);
      if (ask.type === "event") continue;
      const hits = ask.type === "turn" && ask.players[ask.you].points < stayAt;
      const answer = ask.type === "hello" ? ready : { id: ask.id, move: hits ? "hit" : ask.legal[0] };
      assert.deepEqual(run.reply(guest, JSON.stringify(answer)), { kind: "good" });
    }
  }
  return sent;
}

for (const { name: rules } of engine.catalogue.ruleSets) {
  test(`${rules}: the bundled bots play the games, and get the standings, of flip7 run`, () => {
    const plan = { setup: { rules, seats: 4 }, seed: `sëed ${rules}`, games: 58, bots: BUNDLED };
    const run = new Run(engine, plan);
    while (run.openGame());
    assert.ok(run.isOver);
    assertSameRun(run, native("run", engine.catalogue.bots, plan, "--games", plan.games, "--subtract-luck"));
  });
}

for (const setup of [
  { rules: "revised", seats: 3, target: 120, deck: "freeze=1,x2=0" },
  { rules: "brutal", seats: 2, deck: "steal=1" },
]) {
  test(`${setup.rules}: a guest plays the ten-line bot's games under house rules, and gets its review`, () => {
    const plan = { setup, seed: "guest", games: 24, bots: [{ name: "ten_lines" }, BUNDLED[2], BUNDLED[3]] };
    const run = new Run(engine, plan);
    playGuest(run, 0, 25);
    const bots = [path.join(SOURCE, "bots/ten_lines.py"), "counter", "racer"];
    const real = native("run", bots, plan, "--games", plan.games, "--subtract-luck", "--jobs", 1);
    assertSameRun(run, real);
    const review = JSON.parse(flip7("review", real.file, "--bot", "ten_lines", "--json"));
    const ours = run.review(0, 1000, 5);
    assert.deepEqual([ours.decisions, ours.mistakes], [review.decisions, review.mistakes]);
  });
}

test("a comparison reaches the verdict of flip7 compare, after as many games", () => {
  const bots = [
    { name: "stay-at-24", command: "stay-at 24" },
    { name: "stay-at-19", command: "stay-at 19" },
  ];
  for (const rules of ["classic", "vengeance"]) {
    const plan = {
      setup: { rules, seats: 4 },
      seed: "versus",
      games: 20000,
      bots,
      compare: { low: 0, high: 10 },
    };
    const run = new Run(engine, plan);
    while (run.openGame());
    const { printed } = native(
      "compare",
      bots.map(({ command }) => command),
      plan,
      "--jobs",
      1,
    );
    const verdict = run.verdict(true);
    assert.deepEqual([verdict.verdict, 2 * verdict.pairs], [printed.verdict, printed.games]);
    assertNear(verdict.elo, printed.elo, 0.051);
    assertNear(verdict.low, printed.elo_low, 0.051);
  }
});

test("two guests can take turns over many open games, each as a new process", () => {
  const plan = { setup: { rules: "classic", seats: 2 }, seed: "turns", games: 16, compare: {} };
  const bots = [{ name: "new" }, { name: "old" }];
  const records = (run) => Array.from({ length: 16 }, (_, game) => run.game(game).record);
  const together = new Run(engine, { ...plan, bots, atOnce: 16 });
  for (let guest = 0; !together.isOver; guest = 1 - guest) playGuest(together, guest, [30, 20][guest]);
  const expected = records(together);
  const alone = new Run(engine, { ...plan, bots });
  for (let guest = 0; !alone.isOver; guest = 1 - guest) playGuest(alone, guest, [30, 20][guest]);
  assert.deepEqual(records(alone), expected);
  assert.equal(alone.verdict(true).verdict, "measured");
});

test("a guest that asks for events gets each game from its start to its end", () => {
  const run = new Run(engine, {
    setup: { rules: "classic", seats: 2 },
    seed: "e",
    games: 4,
    bots: [{ name: "mine" }, BUNDLED[2]],
  });
  const events = playGuest(run, 0, 25, { type: "ready", events: true }).map(({ event }) => event);
  assert.deepEqual(
    events.filter((event) => event?.startsWith("game_")),
    Array(4).fill(["game_start", "game_end"]).flat(),
  );
});

test("a guest's lines are forgiven and refused as the protocol says, and a fault forfeits one game", () => {
  const run = new Run(engine, {
    setup: { rules: "classic", seats: 2 },
    seed: "f",
    games: 2,
    bots: [{ name: "mine" }, BUNDLED[2]],
  });
  run.greet(0);
  run.reply(0, '\ufeff {"type": "ready"}\r');
  const first = JSON.parse(run.next(0));
  for (const aside of ["thinking", "", '{"type":"note"}']) {
    assert.deepEqual(run.reply(0, aside), { kind: "aside" });
  }
  assert.deepEqual(
    run.reply(0, JSON.stringify({ move: String(first.legal[0]).toUpperCase(), id: "1", é: [{}] })),
    { kind: "good" },
  );
  run.next(0);
  assert.match(run.reply(0, "{'id': 2, 'é': 1}").why, /'é'.*double quotes/);
  assert.match(run.reply(0, '{"id":2,"move":"fold"}').why, /not one of "legal"/);
  run.forfeit(0, "invalid", "it folded");
  playGuest(run, 0, 25);
  assert.deepEqual([run.played, run.standings().rows.find(({ bot }) => bot === 0).faults], [2, 1]);
  assert.ok(
    engine
      .follow({ rules: "classic", seats: 2 }, [run.game(0).record], 0)
      .scenes.some(({ kind }) => kind === "forfeit"),
  );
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

test("runs, reviews and refusals leave no memory behind", () => {
  const setup = { rules: "classic", seats: 4 };
  const work = () => {
    const run = new Run(engine, { setup, seed: "m", games: 40, bots: BUNDLED.slice(0, 4) });
    while (run.openGame());
    run.standings();
    run.review(0, 1, 5);
    engine.follow(setup, [run.game(0).record], 0);
    assert.throws(() => engine.follow(setup, [`${run.game(0).record}a`], 0), Refusal);
  };
  const sizes = Array.from({ length: 12 }, () => (work(), engine.memory.bytes.length));
  assert.equal(sizes.at(-1), sizes[2]);
});
