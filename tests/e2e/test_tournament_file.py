"""Tournament files and bot.json as people save and type them, and the limits."""

import json
import resource

import pytest
from harness import SANITIZED, by_name
from mishaps import duel, faults, outcome

pytestmark = pytest.mark.reads_input

CLEAN = """{
  "games": 6,
  "seed": "12345678901234567890123",
  "deck": {"freeze": 1},
  "strict": true,
  "bots": ["counter", "stay-at 25", {"name": "Бот 🎲 // x", "command": ["random"]}]
}
"""
SAVED = {
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR and a comment": ("// old Mac\n" + CLEAN).replace("\n", "\r").encode(),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian without a mark": CLEAN.encode("utf-16-be"),
    "escapes": json.dumps(json.loads(CLEAN)).encode(),
    "comments": CLEAN.replace("6,", "6, // it's \"few\"\n/* or,\n more */").encode(),
    "trailing commas": CLEAN.replace("]}]", ",],}, // last\n],").encode(),
    "numbers as text": CLEAN.replace(" 6", ' "6"').replace(" 1}", ' "1"}').replace("true", '"true"').encode(),
    "a seed as a number": CLEAN.replace('"12345678901234567890123"', "12345678901234567890123").encode(),
    "the command line's text": CLEAN.replace('{"freeze": 1}', '"freeze=1"').replace('["random"]',
                                                                                    '"random"').encode(),
    "spaces pasted from a page": CLEAN.replace("  ", "\u00a0\t").encode(),
    "nulls": CLEAN.replace("6,", '6.0, "seats": null,').encode(),
}


def test_a_file_as_people_save_it_gives_the_same_result_as_a_clean_one(flip7):
    clean = flip7.json("run", flip7.write("clean.json", CLEAN))
    assert "Бот 🎲 // x" in by_name(clean) and clean["seed"] == "12345678901234567890123"
    for form, data in SAVED.items():
        (flip7.folder / "my file.JSON").write_bytes(data)
        played = flip7.json("run", "my file.JSON")
        assert (outcome(played), played["seed"]) == (outcome(clean), clean["seed"]), form


MISTAKES = [
    ("", "it is empty"),
    ("[]", "one JSON object"),
    ('{\n"games": 6\n"seats": 3}', "line 3: not valid JSON"),
    ('{\n"games": 6,\n', "a closing bracket or brace is missing"),
    ('{"games": 6}\n{"games": 7}', "line 2: not valid JSON"),
    ("{\n'games': 6}", "line 2: JSON needs straight double quotes"),
    ("{\n“games”: 6}", "line 2: JSON needs straight double quotes"),
    ("{\ngames: 6}", "line 2: not valid JSON"),
    ('{"bots": ["C:\\Users\\me\\bot.py"]}', "line 1: a backslash"),
    ('{"bots": ["users\\ulla\\bot.py"]}', "line 1: a backslash"),
    ('{"bots": ["bots\\first.py", "counter"]}', "a backslash"),
    ('{"seed": "a\n}', "line 1: a string has no closing quote"),
    ('{"seed": "a\\u0000b"}', "\\u0000"),
    ("{/* open", "a comment is never closed"),
    ('{\n"seed": "caf\udce9"}', "line 2: this is not UTF-8"),
    ('{"game": 6}', 'game: unknown key; did you mean "games"?'),
    ('{"move-ms": 6}', 'did you mean "move_ms"?'),
    ('{"games": 6, "games": 7}', "games: this key is given twice"),
    ('{"games": "2,000"}', "games: must be a whole number"),
    ('{"games": 2.000}', "games: must be a whole number"),
    ('{"games": true}', "games: must be a whole number"),
    ('{"strict": "no"}', "strict: must be true or false"),
    ('{"bots": "counter"}', "bots: must be a list"),
    ('{"bots": ["counter", "racer", {"command": [true]}]}', "bots[2].command: must be"),
    ('{"bots": [{"comand": "counter"}]}', 'bots[0].comand: unknown key; did you mean "command"?'),
    ('{"bots": [{"command": "counter", "env": {"A": []}}]}', "bots[0].env: A: must be text"),
    ('{"bots": ["entries/*.py"]}', "bots[0]: entries/*.py matches nothing"),
    ('{"command": "bot.py"}', "describes a bot, not a tournament"),
    ("{}", "there are no bots"),
]


def test_a_mistake_gets_the_file_the_place_and_the_cause(flip7):
    for text, message in MISTAKES:
        (flip7.folder / "t.json").write_bytes(text.encode(errors="surrogateescape"))
        errors = flip7("run", "t.json", status=2).stderr
        assert errors.startswith("flip7: t.json: ") and message in errors, text


def test_a_files_bots_run_in_its_folder_and_the_command_line_wins(flip7):
    for name in "a.py", "b c.py":
        flip7.bot(f"my [class]/entries/{name}", setup="assert os.path.exists('t.json')")
    flip7.bot("my [class]/own dir/bot.py",
              setup="assert os.path.exists('bot.py') and os.environ['DEPTH'] == '2'")
    flip7.write("my [class]/t.json", json.dumps({"games": 400, "out": "r.jsonl", "csv": True, "bots": [
        "entries/*.py",
        {"name": "own", "command": ["python3", "bot.py"], "dir": "own dir", "env": {"DEPTH": 2}}]}))
    played = flip7.json("run", "my [class]/t.json", "counter", "--games", 4, "-j1")
    assert set(by_name(played)) == {"a", "b c", "own", "counter"} and played["games"] == 4
    assert faults(flip7, "my [class]/r.jsonl") == []


def test_a_bot_json_is_forgiven_the_same(flip7):
    flip7.bot("mine/bot.py", setup="assert sys.argv[1:] == ['3', '--deep']")
    typed = '// Mine\r\n{"command": ["bot.py", 3,],}\r\n'
    (flip7.folder / "mine/bot.json").write_bytes(typed.encode("utf-16"))
    duel(flip7, "mine/ --deep")
    assert faults(flip7) == []


@pytest.mark.parametrize("description, message", [
    ({"command": "../outside.py"}, "command: ../outside.py reaches outside"),
    ({"command": "bot.py", "build": "sh a/../../x"}, "build: a/../../x reaches outside"),
    ({"command": "bot.py", "files": ["/*"]}, "files: /* reaches outside"),
    ({"command": "bot.py", "files": ["link"]}, "files: link leads outside"),
    ({"command": "bot.py", "files": ["loop*/" * 30]}, "files: more than 100000 files match"),
    ({"build": "true"}, "command: must be"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_bot_json_cannot_reach_outside_its_folder(flip7, description, message):
    flip7.bot("mine/bot.py")
    (flip7.folder / "mine/link").symlink_to(flip7.folder / flip7.bot("outside.py"))
    for number in range(60):
        (flip7.folder / f"mine/loop{number}").symlink_to(".")
    flip7.write("mine/bot.json", json.dumps(description))
    assert message in duel(flip7, "mine", status=2).stderr


def capped():
    """Processor time, unlike the clock on the wall, does not depend on the machine's load."""
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20) if SANITIZED else (3, 3))
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))


def two_bots(**more):
    return json.dumps({"games": 4, "bots": ["counter", "random"], **more})


PAST_A_LIMIT = {
    "bots": (lambda: two_bots(bots=["random"] * 1001), "at most 1000 bots"),
    "a file of bots": (lambda: two_bots(bots=["a"] * 200000), "at most 1000 bots"),
    "games": (lambda: two_bots(games=10 ** 9 + 1), "from 1 to 1000000000"),
    "digits": (lambda: '{"games": ' + "9" * 10 ** 6 + "}", "from 1 to 1000000000"),
    "target": (lambda: two_bots(target=10001), "from 1 to 10000"),
    "no target": (lambda: two_bots(target=0), "from 1 to 10000"),
    "size": (lambda: two_bots().ljust((1 << 20) + 1), "limit of 1 MiB"),
    "depth": (lambda: '{"bots":' + "[" * 32 + "]" * 32 + "}", "limit of 32 deep"),
    "a file of brackets": (lambda: "[" * (1 << 20), "limit of 32 deep"),
    "a file of keys": (lambda: json.dumps({f"k{n}": 0 for n in range(70000)}), "unknown key"),
    "a file of cards": (lambda: two_bots(deck="x2=0," * 200000), "given twice"),
    "a file of words": (lambda: two_bots(bots=["counter", "random" + " a" * 500000]), "at most 4096 words"),
    "a file of globs": (lambda: two_bots(bots=["counter", "*/" * 400000]), "bots[1]"),
    "a file of slashes": (lambda: two_bots(bots=["counter", {"command": "a", "dir": "a/" * 400000}]),
                          "bots[1].dir"),
    "name": (lambda: two_bots(bots=["counter", "я" * 65 + "=random"]), "limit of 64 characters"),
    "controls": (lambda: two_bots(bots=["counter", {"name": "a\x1b[2J", "command": "random"}]),
                 "without control"),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused_quickly_and_clearly(flip7, limit):
    make, message = PAST_A_LIMIT[limit]
    errors = flip7("run", flip7.write("t.json", make()), status=2, preexec_fn=capped).stderr
    assert message in errors and "\x1b" not in errors


def test_an_endless_file_is_refused(flip7):
    (flip7.folder / "t.json").symlink_to("/dev/zero")
    assert "limit of 1 MiB" in flip7("run", "t.json", status=2, preexec_fn=capped).stderr
    assert "32 MiB" in flip7("standings", "/dev/zero", status=2, preexec_fn=capped).stderr


def test_a_file_at_the_limits_is_played(flip7):
    text = two_bots(target=10000, bots=["counter", "я" * 64 + "=random"])
    played = flip7.json("run", flip7.write("t.json", text.ljust(1 << 20)), preexec_fn=capped)
    assert "я" * 64 in by_name(played)


def test_a_run_of_the_most_games_starts_at_once_in_little_memory(flip7):
    bot = flip7.bot("bad.py", "print('{')")
    duel(flip7, bot, "--games", 10 ** 9, "--strict", status=4, preexec_fn=capped)
    flip7("run", "--resume", "r.jsonl", "-j1", status=4, preexec_fn=capped)
    assert len(faults(flip7)) == 2
