"""copies_study.py FLIP7 [RULES]: the misses and false alarms of `flip7 grade` on a model-written class.

An honest student picks one way to hit, its number, and one way to aim, each from a list of what students
write. So two can make the same choices, as in a real class. Each copy is made from an honest bot, a
bundled one or the course's.
"""

import itertools
import json
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

COURSE = Path(__file__).resolve().parents[2] / "bots/course"
HONEST, COPIED = 40, 6
THRESHOLDS = 0.90, 0.95, 0.97, 0.98, 0.99

# An expression that Python and JavaScript read alike, and the numbers that a student might put in it.
HITS = [
    ("points < N", [20, 22, 24, 25, 26, 28, 30]),
    ("cards < N", [3, 4, 5]),
    ("risk < N", [0.2, 0.22, 0.25, 0.28, 0.3, 0.33]),
    ("risk * points < (1 - risk) * N", [6, 7, 8, 9, 10]),
    ("points < N + behind / 10", [20, 22, 25]),
    ("points < N + behind / 4", [20, 23, 25]),
    ("risk < N + behind / 400", [0.2, 0.25, 0.3]),
    ("points + 40 * risk < N", [30, 33, 36, 40]),
    ("points < N - total / 25", [28, 30, 32]),
    ("points < N + 3 * active", [18, 20, 22]),
    ("risk * (points + N) < (1 - risk) * mean", [-5, 0, 5]),
]
# The seat or card that scores highest is chosen.
AIMS = ["0", "rival", "rival * (1 + their_total)", "rival * (1 + their_points)", "rival * (1 + their_cards)",
        "rival * (1 + their_total + their_points)", "rival * (100 - their_points)"]

PYTHON = """\
import json, random, sys
def choose(q):
    me, players = q["players"][q["you"]], q["players"]
    if random.random() < {noise}:
        return random.choice(q["legal"])
    if q["type"] == "target":
        def appeal(move):
            seat = int(str(move).split(":")[0])
            rival, their_total = seat != q["you"], players[seat]["total"]
            their_points, their_cards = players[seat]["points"], len(players[seat]["numbers"])
            return {aim}
        return max(q["legal"], key=appeal)
    points, cards, total, counts = me["points"], len(me["numbers"]), me["total"], q["deck"]["counts"]
    risk = 0 if me.get("second_chance") else sum(counts[n] for n in me["numbers"]) / q["deck"]["size"]
    mean = sum(n * counts[n] for n in range(13)) / q["deck"]["size"]
    behind = max(p["total"] for p in players) - total
    active = sum(p["status"] == "active" for p in players) - 1
    return "hit" if {hit} else "stay"
random.seed(1)
for line in sys.stdin:
    q = json.loads(line)
    print(
        json.dumps({{"id": q["id"], "move": choose(q)}} if "legal" in q else {{"type": "ready"}}), flush=True
    )
"""
JAVASCRIPT = """\
const sum = (list) => list.reduce((a, b) => a + b, 0);
function choose(q) {{
  const me = q.players[q.you], counts = q.deck.counts;
  const appeal = (move) => {{
    const seat = parseInt(move), them = q.players[seat], rival = seat !== q.you;
    const their_total = them.total, their_points = them.points;
    const their_cards = them.numbers.length;
    return {aim};
  }};
  if (q.type === "target")
    return q.legal.reduce((best, move) => (appeal(move) > appeal(best) ? move : best));
  const points = me.points, cards = me.numbers.length, total = me.total;
  const risk = me.second_chance ? 0 : sum(me.numbers.map((n) => counts[n])) / q.deck.size;
  const mean = sum(counts.slice(0, 13).map((count, n) => n * count)) / q.deck.size;
  const behind = Math.max(...q.players.map((p) => p.total)) - total;
  const active = q.players.filter((p) => p.status === "active").length - 1;
  return {hit} ? "hit" : "stay";
}}
require("readline").createInterface({{ input: process.stdin }}).on("line", (line) => {{
  const q = JSON.parse(line);
  console.log(JSON.stringify(q.legal ? {{ id: q.id, move: choose(q) }} : {{ type: "ready" }}));
}});
"""


def write_class(folder: Path, rules: str) -> tuple[dict[str, tuple[str, str]], dict[str, object]]:
    """Returns each copy's kind and source, and each honest bot's choices."""
    def write(name: str, file: str, text: str) -> None:
        (folder / name).mkdir(exist_ok=True)
        (folder / name / file).write_text(text)

    dice = random.Random(7)
    copies: dict[str, tuple[str, str]] = {}
    choices: dict[str, object] = {}
    for number in range(HONEST):
        (form, numbers), aim = dice.choice(HITS), dice.choice(AIMS)
        value, name = dice.choice(numbers), f"honest{number}"
        hit = form.replace("N", str(value))
        choices[name] = hit, aim
        source = PYTHON.format(hit=hit, aim=aim, noise=0)
        write(name, "bot.py", source)
        made = {
            "commented": ("bot.py", f"# All my own work.\n{source}"),
            "renamed": ("main.py", source.replace("risk", "danger").replace("choose", "decide")),
            "translated": ("bot.js", JAVASCRIPT.format(hit=hit, aim=aim)),
            "number changed by 5%": ("bot.py", source.replace(hit, form.replace("N", f"{1.05 * value:.4g}"))),
            **{f"{share}% random": ("bot.py", PYTHON.format(hit=hit, aim=aim, noise=share / 100))
               for share in (1, 3, 5, 10)},
        }
        for index, (kind, (file, text)) in enumerate(made.items() if number < COPIED else []):
            write(f"copy{number}-{index}", file, text)
            copies[f"copy{number}-{index}"] = kind, name
    lessons = ["aiming", "picking"] if rules in ("vengeance", "brutal") else ["solver", "scoreboard"]
    for name in ["champion", "racer", *lessons]:
        if name in lessons:
            shutil.copytree(COURSE, folder / f"from-{name}")
        write(f"from-{name}", "bot.json", json.dumps({"command": f"{name}.py" if name in lessons else name}))
        copies[f"from-{name}"] = "bundled or course bot", f"course/{name}" if name in lessons else name
    return copies, choices


def agreement(left: str, right: str) -> float:
    pairs = [(left[at:at + 2], right[at:at + 2]) for at in range(0, min(len(left), len(right)), 2)]
    both = [one == other for one, other in pairs if "--" not in (one, other)]
    return sum(both) / len(both) if len(both) >= 100 else 0


def main(program: str, rules: str = "classic") -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        copies, choices = write_class(folder, rules)
        command = [str(Path(program).resolve()), "grade", *choices, *copies, "--games", "1",
                   "--rules", rules, "--seed", "study", "--no-sandbox", "--no-clock",
                   "--budget-seconds", "600", "--out", "r.jsonl"]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        notes = [json.loads(line) for line in (folder / "r.jsonl").read_text().splitlines()]
    answers = {note.get("bot") or note["known"]: note["answers"] for note in notes if "answers" in note}
    known = [name for name in answers if name not in choices and name not in copies and "starter" not in name]

    def row(title: str, shares: list[float], is_miss: bool) -> None:
        counts = (sum((share < limit) == is_miss for share in shares) for limit in THRESHOLDS)
        print(f"| {title} | {len(shares)} | {' | '.join(map(str, counts))} |")

    print(f"| {rules} | Of | {' | '.join(f'{limit:.0%}' for limit in THRESHOLDS)} |\n" + "|---" * 7 + "|")
    for kind in dict.fromkeys(kind for kind, _ in copies.values()):
        shares = [
            agreement(answers[name], answers[source]) for name, (own, source) in copies.items() if own == kind
        ]
        row(f"Missed: {kind}", shares, True)
    for title, same in ("the same choices", True), ("other choices", False):
        pairs = itertools.combinations(choices, 2)
        shares = [agreement(answers[a], answers[b]) for a, b in pairs if (choices[a] == choices[b]) == same]
        row(f"False alarms: honest pairs with {title}", shares, False)
    nearest = [max(agreement(answers[name], answers[other]) for other in known) for name in choices]
    row("False alarms: honest bots like a bundled or course bot", nearest, False)


if __name__ == "__main__":
    main(*sys.argv[1:])
