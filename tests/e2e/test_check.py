"""`flip7 check`."""

import json
import re

import pytest
from harness import SOURCE, json_lines


def failures(report):
    return {check["name"]: check for check in report["checks"] if not check["passed"]}


@pytest.mark.parametrize("bot", ["random", "stay-at 25", "counter", "racer", "champion"])
def test_a_bundled_bot_passes_with_batches_and_repeats_its_answers(flip7, bot):
    report = flip7.json("check", bot)
    assert report["passed"] and report["repeatable"] and report["think_ms"]["longest"] > 0
    assert "a batch of questions" in [check["name"] for check in report["checks"]]


def test_the_ten_line_bot_gets_a_line_for_each_check(flip7):
    lines = flip7("check", SOURCE / "bots/ten_lines.py").stdout.splitlines()
    assert sum(line.startswith("ok") for line in lines) == 23
    assert lines[-1] == "ten_lines passed all 23 checks."


@pytest.mark.parametrize(
    "breaks_on, check",
    [
        ('not me["numbers"] and not me["plus"] and ask["type"] == "turn"', "an empty hand"),
        ('len(ask["players"]) == 18', "18 seats: hit or stay"),
        ('len(ask["pending"]) > 1', "nested Flip Threes"),
        ('any(player["forfeited"] for player in ask["players"])', "a forfeited rival"),
        ('ask["deck"]["size"] == 1', "one card left in the pile"),
        ('me["status"] == "busted"', "aiming a card after a bust"),
        (
            'ask.get("card") == "second_chance" and me["second_chance"]',
            "revised rules: giving a Second Chance",
        ),
        ('len(ask["rules"]) > 2', "unknown fields"),
        ('ask["more"] > 0', "a batch of questions"),
    ],
)
def test_a_bot_that_trips_on_a_rare_case_fails_that_check(flip7, breaks_on, check):
    bot = flip7.bot(
        "b.py", f'me = ask["players"][ask["you"]]\nassert not ({breaks_on})\nanswer(ask)', games=4
    )
    failure = failures(flip7.json("check", bot, status=1))[check]
    assert "AssertionError" in failure["problem"] and json_lines(failure["sent"])[-1]["legal"]


def test_a_bot_that_answers_unknown_messages_is_told_to_ignore_them(flip7):
    bot = flip7.bot("b.py", on_line='assert ask["type"] in ("hello", "turn", "target")')
    failed = failures(flip7.json("check", bot, status=1))
    assert list(failed) == ["unknown message types"] and "ignore" in failed["unknown message types"]["cure"]


@pytest.mark.parametrize(
    "on_question, cure",
    [
        ('print(json.dumps({"move": "stay"}))', "does not repeat the question's id"),
        ('print(json.dumps({"id": ask["id"], "move": "stay"}, indent=1))', "on one line"),
        ('print({"id": ask["id"], "move": "stay"})', "double quotes"),
        ('print(json.dumps({"id": ask["id"], "move": "stay"}), end="")', "must end with a line break"),
    ],
)
def test_a_failure_shows_what_was_sent_what_came_back_and_the_cure(flip7, on_question, cure):
    shown = flip7("check", flip7.bot("b.py", on_question), "--move-ms", 300, status=1).stdout
    assert re.search(
        r'FAIL  classic rules: hit or stay\n +Sent: \{"type":"turn".*\n +Got: .*\n +Cure: ', shown
    )
    assert cure in shown


def test_a_bot_that_never_flushes_is_told_to(flip7):
    bot = flip7.write("b.pl", 'while (<STDIN>) { print qq({"type":"ready"}\\n) }')
    assert "flush" in flip7("check", bot, "--startup-ms", 300, status=1).stdout


def test_a_bot_that_cannot_start_is_exit_2(flip7):
    assert "did you mean counter?" in flip7("check", "countre", status=2).stderr
    assert "No module named" in flip7("check", flip7.write("b.py", "import nothing_here"), status=2).stdout


def test_a_bot_that_outstays_its_input_fails(flip7):
    # Only its last process lingers, since each that does costs two seconds.
    bot = flip7.bot(
        "b.py",
        setup="import atexit",
        on_line="""
        if ask["type"] == "from_a_later_version":
            atexit.register(time.sleep, 1000)""",
    )
    assert list(failures(flip7.json("check", bot, status=1))) == ["end of input"]


def test_a_bot_that_keeps_state_from_events_gets_them_before_every_question(flip7):
    bot = flip7.bot(
        "b.py",
        setup="rounds = {}",
        events=True,
        games=3,
        on_line="""
        if ask.get("event") == "round_start":
            rounds[ask["game"]] = ask["round"]
        if ask.get("event") == "game_end":
            del rounds[ask["game"]]""",
        on_question="""
        assert rounds[ask["game"]] == ask["round"] and len(rounds) <= 3
        answer(ask)""",
    )
    assert "whole games with events" in flip7("check", bot).stdout


def test_private_randomness_is_noted_but_is_no_failure(flip7):
    bot = flip7.bot("b.py", 'answer(ask, random.choice(ask["legal"]))', setup="import random; random.seed(1)")
    report = flip7.json("check", bot)
    assert report["passed"] and not report["repeatable"]


def test_ask_gets_the_recorded_answers_to_replayed_questions(flip7):
    flip7("run", "random", "counter", "--games", 4, "--rules", "revised", "--deck", "x2=0", "--out", "r")
    questions = flip7("replay", "r", "--questions", "--bot", "random").stdout
    report = flip7.json("check", "random", "--ask", "-", input=questions)
    assert [check["move"] for check in report["checks"]] == [line["move"] for line in json_lines(questions)]
    flip7.write("one.json", json.dumps(json_lines(questions)[0], indent=2))
    assert len(flip7.json("check", "random", "--ask", "one.json")["checks"]) == 1


def test_a_fault_reports_command_and_its_text_both_show_the_fault_again(flip7):
    flip7.bot("my bots/b.py", 'assert ask["round"] < int(os.environ["LAST"])\nanswer(ask)')
    flip7.write(
        "t.json",
        json.dumps(
            {
                "games": 4,
                "bots": [
                    "counter",
                    {"name": "-it's mine", "command": ["b.py"], "dir": "my bots", "env": {"LAST": "3"}},
                ],
            }
        ),
    )
    report = flip7("run", "t.json", "--out", "my results.jsonl").stderr
    command = re.search("To see it again: (.*)", report)[1]
    assert re.search(
        r"FAIL .*round 3.*\n.*\n +Got:  crash(.|\n)*AssertionError", flip7.shell(command, 1).stdout
    )
    pasted = flip7.json("check", "counter", "--ask", flip7.write("report.txt", report))
    assert len(pasted["checks"]) == report.count("The question:")


@pytest.mark.parametrize("text, message", [("", "holds no question"), ('\n{"type":"turn"}', 'line 2: "you"')])
def test_ask_refuses_a_file_without_good_questions(flip7, text, message):
    assert message in flip7("check", "counter", "--ask", flip7.write("q", text), status=2).stderr


@pytest.mark.parametrize("layout", [
    lambda questions: "\n".join(json.dumps(question, indent=2) for question in questions),
    lambda questions: json.dumps(questions, indent=2),
    lambda questions: "".join(map(json.dumps, questions)),
], ids=["jq", "a list", "no line breaks"])
def test_ask_takes_questions_in_any_layout(flip7, layout):
    flip7("run", "counter", "racer", "--games", 1, "--out", "r.jsonl")
    asked = flip7("replay", "r.jsonl", "--questions", "--bot", "counter").stdout
    questions = [json.loads(line) for line in asked.splitlines()[:3]]
    checks = flip7.json("check", "counter", "--ask", "-", input=layout(questions))["checks"]
    assert [check["move"] for check in checks] == [question["move"] for question in questions]


def test_ask_takes_a_transcript_and_the_input_that_the_manual_cuts_from_it(flip7):
    bot = flip7.bot("mine.py", events=True)
    flip7("run", bot, "counter", "-j1", "--games", 1, "--target", 40, "--transcript", "--move-ms", 60000)
    log = (flip7.folder / "flip7-logs/mine.log").read_text()
    flip7.write("input.jsonl", "".join(re.findall(r"^\S+ \d+ > (.*\n)", log, re.M)))
    answers = [json.loads(line).get("move") for line in re.findall(r"^\S+ \d+ < (.*)", log, re.M)][1:]
    for file in "input.jsonl", "flip7-logs/mine.log":
        assert [check["move"] for check in flip7.json("check", bot, "--ask", file)["checks"]] == answers


def test_it_claims_no_more_of_repeating_than_it_saw(flip7):
    said = flip7("check", "counter").stdout
    assert "asked 24 questions twice" in said and "will repeat" not in said


def test_a_bot_that_differs_only_from_one_process_to_the_next_is_not_repeatable(flip7):
    bot = flip7.bot("mine.py", 'answer(ask, ask["legal"][-(starts % 2)])', setup="""
        open("starts", "a").write("x")
        starts = os.path.getsize("starts")""")
    assert flip7.json("check", bot)["repeatable"] is False
