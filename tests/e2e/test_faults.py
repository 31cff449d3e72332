"""What a bot may send, what counts as a fault, and what follows one."""

import csv
import io
import json
import re

import pytest
from harness import SANITIZED, by_name, json_lines, linux_only
from machine import limits_memory, need_path
from mishaps import ONCE, SHORT_MS, bot_that_once, duel, faults, noted, the_fault

SEND = """
def send(text):
    os.write(1, text.encode("latin-1"))
"""
NOTE = """
def note(name, value):
    with open(name, "a") as file:
        print(json.dumps(value), file=file)
"""

FORGIVEN = {
    "CRLF": r"""send('{"id":%d,"move":%s}\r\n' % (id, move))""",
    "a mark and spaces": r"""send('\xef\xbb\xbf \t{"id":%d,"move":%s}  \n' % (id, move))""",
    "blank lines": r"""send('\n\r\n  \n{"id":%d,"move":%s}\n\n' % (id, move))""",
    "extra fields": r"""send('{"why":[{}],"move":%s,"type":"answer","id":%d}\n' % (move, id))""",
    "a long number": r"""send('{"id":%d,"move":%s,"n":[%d,-0.%de-9]}\n' % (id, move, 10 ** 81, 7 ** 400))""",
    "a long id": r"""send('{"id":%d.%s,"move":%s}\n' % (id, "0" * 80, move))""",
    "half a character": r"""send('{"id":%d,"move":%s,"say":"\\ud83d \\ude00\\ud83d"}\n' % (id, move))""",
    "a deep tree": r"""send('{"tree":%s"]"%s,"id":%d,"move":%s}\n' % ("[" * 2222, "]" * 2222, id, move))""",
    "capitals": r"""send('{"id":%d,"move":%s}\n' % (id, move.upper()))""",
    "decimals": r"""send('{"id":%d.0,"move":%s}\n' % (id, move + ".0" * move.isdigit()))""",
    "quoted numbers": r"""send('{"id":"%d","move":"%s"}\n' % (id, move.strip('"')))""",
    "other messages": r"""send('{"type":"info"}\n{"type":"ready"}\n{"id":%d,"move":%s}\n' % (id, move))""",
    "debug lines": r"""send('thinking \xff\0\n[1]\n{"id":%d,"move":%s}\ndone\n' % (id, move))""",
    "a byte at a time": r"""[(send(c), os.sched_yield()) for c in '{"id":%d,"move":%s}\n' % (id, move)]""",
    "a line of 64 KiB": r"""send(('{"id":%d,"move":%s}' % (id, move)).ljust(65536) + "\r\n")""",
}


@pytest.mark.parametrize("habit", FORGIVEN)
def test_a_forgiven_habit_changes_no_game(flip7, habit):
    choose = 'id, move = ask["id"], json.dumps(ask["legal"][ask["rand"] % len(ask["legal"])])\n'
    duel(flip7, flip7.bot("odd.py", choose + FORGIVEN[habit], SEND))
    duel(flip7, "odd=" + flip7.bot("plain.py", choose + "answer(ask, json.loads(move))"), "--out",
         "plain.jsonl")
    assert faults(flip7) == []
    assert [game["record"] for game in flip7.games("r.jsonl")] == [
        game["record"] for game in flip7.games("plain.jsonl")]


def test_debug_lines_get_one_warning_among_all_workers(flip7):
    done = duel(flip7, flip7.bot("chatty.py", "print('hmm'); answer(ask)"), "-j2", "--games", 8)
    assert done.stderr.count("chatty prints lines that are not answers") == 1


INVALID = [
    ("{'id': ID}", "double quotes"),
    ('{"id":ID,"move":MOVE} junk', "not exactly one JSON object"),
    ('{"id":ID,"move":MOVE}{}', "not exactly one JSON object"),
    ('{"id":ID,"move":MOVE}\0', "\\x00"),
    ('{"id":ID,"move":MOVE,"x":"\xff\x1b[2J"}', "\\xff\\x1b[2J"),
    ('{"id":ID,"move":MOVE,"x":' + "[" * 10000, "..."),
    ('{"id":ID,"move":MOVE,"x":' + "[" * 2222 + "," + "]" * 2222 + "}", "not exactly one JSON object"),
    ('{"id":ID,"move":MOVE,"x":' + "1" * 70 + "-2}", "not exactly one JSON object"),
    ('{"id":ID,"move":MOVE,"x":NaN}', "JSON has no NaN"),
    ('{\n"id":ID,"move":MOVE}', "on one line"),
    ('{"move":MOVE}', "does not repeat the question's id"),
    ('{"id":9ID,"move":MOVE}', "wrong id"),
    ('{"id":ID}', "has no move"),
    ('{"id":ID,"Move":MOVE}', "has no move"),
    ('{"id":ID,"move":"hit\\u0000x"}', 'not one of "legal"'),
    ('{"id":ID,"move":0}', 'not one of "legal"'),
]


@pytest.mark.parametrize("line, cause", INVALID, ids=range(len(INVALID)))
def test_a_bad_line_is_invalid_and_is_quoted_safely_with_what_was_due(flip7, line, cause):
    bot = flip7.bot("bad.py", f"""
        if ask["type"] == "turn" and once():
            send({line!r}.replace("ID", str(ask["id"])).replace("MOVE", '"stay"') + "\\n")
        else:
            answer(ask)""", ONCE + SEND)
    done = duel(flip7, bot)
    detail = the_fault(flip7, "invalid")
    assert cause in detail and '"stay" or "hit"' in detail and len(detail) < 500
    assert detail in done.stderr and "\x1b" not in done.stderr


@pytest.mark.parametrize("seat", ["1.5", "True", "3e9", "-1", "None", "'hit'", "out[0]"])
def test_a_target_that_is_no_active_seat_is_invalid(flip7, seat):
    bot = flip7.bot("bad.py", f"""
        out = [seat for seat, player in enumerate(ask["players"]) if player["status"] != "active"]
        if ask["type"] == "target" and out and once():
            print(json.dumps({{"id": ask["id"], "move": {seat}}}))
        else:
            answer(ask)""", ONCE)
    duel(flip7, bot, "--seats", 4, "--games", 12)
    assert re.search(r"with the move \d(, \d)* or \d$", the_fault(flip7, "invalid"))


def test_a_second_answer_is_invalid_by_its_id(flip7):
    duel(flip7, bot_that_once(flip7, "answer(ask); answer(ask)"))
    assert "previous question's id" in the_fault(flip7, "invalid")


@pytest.mark.parametrize("ending, cause", [
    ("sys.exit(3)", "exited with status 3"), ("sys.exit(0)", "exited with status 0"),
    ("os.kill(os.getpid(), signal.SIGSEGV)", "killed by SIGSEGV"),
    ("os.close(1); time.sleep(1000)", "closed its standard output"),
    ("os.fork() and os._exit(4); time.sleep(1000)", "exited with status 4")])
def test_a_death_is_a_crash_with_its_cause_and_last_words(flip7, ending, cause):
    duel(flip7, bot_that_once(flip7, f"print('last words', file=sys.stderr); {ending}",
                              "import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0))"))
    detail = the_fault(flip7, "crash")
    assert cause in detail and detail.endswith("last words")


@pytest.mark.parametrize("leaving", ["os._exit(0)", "time.sleep(0.02); sys.exit()"])
def test_a_bot_may_exit_after_any_answer(flip7, leaving):
    duel(flip7, flip7.bot("brief.py", f"answer(ask); {leaving}"), "--games", 2, "--target", 40)
    assert faults(flip7) == [] and len(flip7.games("r.jsonl")) == 2


def test_a_bot_that_reads_a_question_and_leaves_is_not_restarted_for_ever(flip7):
    duel(flip7, flip7.bot("bad.py", "sys.exit()"), "--games", 2)
    assert [fault["fault"] for fault in faults(flip7)] == ["crash"] * 2


@pytest.mark.parametrize("flood, kind", [
    ("x" * 50, "invalid"), ("{" * 50, "invalid"), ("debug\n", "timeout"), ("\n", "timeout"),
    ('{"type":"info"}\n', "timeout")])
def test_endless_output_is_a_fault_and_costs_no_memory(flip7, flood, kind):
    duel(flip7, bot_that_once(flip7, f"while True: send({flood!r} * 2000)", SEND + NOTE, on_line="""
        if ask["type"] == "hello" and os.path.exists("/proc/self"):
            note("peaks", int(open(f"/proc/{os.getppid()}/status").read().split("VmHWM:")[1].split()[0]))
        """), "--move-ms", SHORT_MS)
    the_fault(flip7, kind)
    need_path("/proc/self/status")
    before, after = noted(flip7, "peaks")
    assert SANITIZED or after - before < 4096


def test_a_line_one_byte_past_the_limit_is_invalid(flip7):
    duel(flip7, bot_that_once(flip7, "print(json.dumps(dict(id=3, move=ask['legal'][0])).ljust(65537))"))
    assert "64 KiB" in the_fault(flip7, "invalid")


@pytest.mark.parametrize("greed", [
    pytest.param("hoard = bytearray(400 << 20)", marks=limits_memory),
    pytest.param("import mmap; hoard = mmap.mmap(-1, 150 << 20); hoard[::4096] = bytes(150 << 8); "
                 "time.sleep(1000)", marks=linux_only, id="shared")])
def test_passing_the_memory_limit_is_a_crash_that_names_it(flip7, greed):
    duel(flip7, bot_that_once(flip7, greed), "--memory-mb", 100, rival=flip7.bot("rival.py"))
    assert "100 MB (--memory-mb)" in the_fault(flip7, "crash")


@limits_memory
def test_the_memory_limit_is_blamed_only_where_nothing_else_is(flip7):
    bot = flip7.bot("bad.py", "bytearray(400 << 20) if ask['game'] else 1 / 0")
    duel(flip7, bot, "--memory-mb", 100, "--games", 2, rival=flip7.bot("rival.py"))
    assert ["likely cause" in fault["detail"] for fault in faults(flip7)] == [False, True]


def test_a_forfeited_seat_plays_on_by_default_and_cannot_win(flip7):
    bot = flip7.bot("bad.py", """
        late = ask["players"][ask["you"]]["total"] >= 100
        print("{") if late else answer(ask)""")
    duel(flip7, bot, rival="rival=stay-at 99")
    for game in flip7.games("r.jsonl"):
        seat = game["bots"].index("bad")
        assert [fault["seat"] for fault in game["faults"]] == [seat] and game["winner"] == 1 - seat
    assert any(game["totals"][game["winner"]] < max(game["totals"]) for game in flip7.games("r.jsonl"))


def test_a_game_that_everyone_forfeits_has_no_winner(flip7):
    bot = flip7.bot("bad.py", "print('{')")
    duel(flip7, bot, "--games", 2, rival=f"worse={bot}")
    assert [game["winner"] for game in flip7.games("r.jsonl")] == [None, None]
    assert flip7.json("standings", "r.jsonl")["games"] == 2


def test_a_report_gives_the_bot_game_question_answer_and_a_command_that_repeats_it(flip7):
    bot = flip7.bot("it's bad.py", """
        if ask["game"] == 2 and ask["round"] == 3:
            note("asked", ask)
            answer(ask, "fold")
        else:
            answer(ask)""", NOTE)
    report = duel(flip7, bot).stderr
    shown = json.loads(re.search("The question: (.*)", report)[1])
    assert "it's bad forfeits game 2 (invalid)" in report and '"fold"' in report
    assert shown.items() <= noted(flip7, "asked")[0].items() and {"players", "deck", "rand"} <= set(shown)
    again = flip7.shell(re.search("To see it again: (.*)", report)[1], status=1)
    assert '"fold"' in again.stdout and noted(flip7, "asked")[1]["players"] == shown["players"]


def test_a_bot_that_always_faults_is_retired_after_ten(flip7):
    done = duel(flip7, flip7.bot("bad.py", "print('{')"), "--games", 200, "--json")
    bots = by_name(json.loads(done.stdout))
    assert [fault["fault"] for fault in faults(flip7)] == ["invalid"] * 10 + ["retired"] * 190
    assert bots["bad"]["retired"] and bots["bad"]["faults"] == {"timeout": 0, "crash": 0, "invalid": 10}
    assert not bots["rival"]["retired"] and bots["rival"]["wins"] == 200
    assert done.stderr.count("To see it again") == 3 and "bad is retired" in done.stderr
    assert "retired" in flip7("standings", "r.jsonl").stdout

    flip7("run", "--resume", "r.jsonl", "--games", 212, "-j1")
    assert [fault["fault"] for fault in faults(flip7)[200:]] == ["invalid"] * 10 + ["retired"] * 2


@pytest.mark.parametrize("when", ["ask['game'] % 8", "ask['id'] == 13"], ids=["clean games", "good answers"])
def test_a_bot_that_plays_well_between_faults_is_never_retired(flip7, when):
    duel(flip7, flip7.bot("bad.py", f"print('{{') if {when} else answer(ask)"), "--games", 16)
    assert {fault["fault"] for fault in faults(flip7)} == {"invalid"} and len(faults(flip7)) >= 14


@linux_only
@pytest.mark.parametrize("spared", ["false", "[ $((${game%%,*} % 5)) = 0 ]"], ids=["all", "most"])
def test_a_bot_that_hangs_late_in_its_games_is_retired(flip7, spared):
    """A shell script, since it starts many times."""
    flip7.write("bad.sh", f"""
        read -r line && echo '{{"type":"ready"}}'
        while read -r line; do
            id=${{line#*'"id":'}} game=${{line#*'"game":'}} legal=${{line#*'"legal":['}}
            case $line in *'"round":6,'*) {spared} || continue ;; esac
            echo "{{\\"id\\":${{id%%,*}},\\"move\\":${{legal%%,*}}}}"
        done""")
    duel(flip7, "bad.sh", "--games", 2000, "--move-ms", 20)
    kinds = [fault["fault"] for fault in faults(flip7) if fault["bot"] == "bad"]
    assert 10 <= kinds.count("timeout") <= 60 and kinds.count("retired") > 1500


def test_a_failure_to_start_again_is_the_next_questions_fault(flip7):
    bot = bot_that_once(flip7, "print('{')",
                        "os.path.exists('once') and once('twice') and sys.exit('no luck')")
    duel(flip7, bot)
    first, second = faults(flip7)
    assert (first["game"], second["game"], second["fault"]) == (0, 1, "crash")
    assert "before it answered the greeting" in second["detail"] and "no luck" in second["detail"]


def test_a_fault_in_a_batch_that_no_question_repeats_alone_forfeits_the_oldest(flip7):
    bot = flip7.bot("bad.py", """
        note("asked", {**ask, "pid": os.getpid()})
        if ask["more"] >= 3 and answered and once():
            for _ in range(ask["more"]):
                note("pending", json.loads(next(sys.stdin)))
            sys.exit(1)
        answered = ask["more"] > 0
        answer(ask)""", ONCE + NOTE + "answered = False", games=16)
    duel(flip7, bot, "--games", 32)
    asked, pending = noted(flip7, "asked"), noted(flip7, "pending")
    fatal = [ask for ask in asked if ask["pid"] == asked[0]["pid"]][-1]
    again = [ask for ask in asked if ask["pid"] != asked[0]["pid"]]
    assert f"one of {len(pending) + 1} questions sent together" in the_fault(flip7, "crash")
    assert faults(flip7)[0]["game"] == fatal["game"]
    assert [(ask["game"], ask["rand"], ask["more"]) for ask in again[:len(pending) + 1]] == [
        (ask["game"], ask["rand"], 0) for ask in reversed([fatal, *pending])]
    assert [ask["id"] for ask in again] == list(range(1, len(again) + 1)) and any(ask["more"]
                                                                                  for ask in again)


@pytest.mark.parametrize("kind, misdeed", [("crash", "1 / 0"), ("timeout", "time.sleep(1000)"),
                                           ("invalid", "print('{', flush=True)")])
def test_a_fault_in_a_batch_goes_to_the_question_that_repeats_it(flip7, kind, misdeed):
    bot = flip7.bot("bad.py", f"""
        batch.append(ask)
        if ask["more"] == 0:
            if len(batch) > 3 and once():
                note("fatal", fatal := [batch[2]["game"], batch[2]["rand"]])
            if fatal in [[each["game"], each["rand"]] for each in batch]:
                {misdeed}
            while batch:
                answer(batch.pop(0))""", ONCE + NOTE + """
batch = []
fatal = os.path.exists("fatal") and json.load(open("fatal"))""", games=16)
    told = duel(flip7, bot, "--games", 32, *["--move-ms", SHORT_MS] * (kind == "timeout")).stderr
    assert "sent together" not in the_fault(flip7, kind)
    question = json.loads(told.split("The question: ")[1].split("\n")[0])
    assert [[question["game"], question["rand"]]] == noted(flip7, "fatal")


def test_a_new_process_gets_each_open_games_events_from_the_start(flip7):
    bot = flip7.bot("bad.py",
                    "sys.exit(1) if ask['more'] >= 2 and ask['round'] > 2 and once() else answer(ask)",
                    ONCE + NOTE + "name = 'second' if os.path.exists('once') else 'first'", "note(name, ask)",
                    games=8, events=True)
    duel(flip7, bot, "--games", 8)
    the_fault(flip7, "crash")
    first, second = ([line for line in noted(flip7, name) if line["type"] == "event"]
                     for name in ("first", "second"))
    assert {event["game"] for event in first} & {event["game"] for event in second}
    replayed = json_lines(flip7("replay", "r.jsonl", "--json").stdout)
    for game in {event["game"] for event in second}:
        told, real = ([{key: value for key, value in event.items() if key not in ("you", "names", "detail")}
                       for event in events if event["game"] == game] for events in (second, replayed))
        assert told == real


@pytest.mark.parametrize("misdeed", ["print('{')", "sys.exit(1)"])
def test_strict_stops_at_the_first_fault(flip7, misdeed):
    done = duel(flip7, bot_that_once(flip7, misdeed), "--strict", "--games", 10 ** 9, "-j2", status=4)
    assert len(faults(flip7)) == 1 and "bad forfeits game" in done.stderr and "--strict" in done.stderr


NAMES = ["<script>alert(1)</script>", 'say "hi"', "it's", "a,b", "=1+1", "Бот", "../up", "back\\slash",
         "%s%n"]


def test_a_strange_name_stays_text_and_is_no_path(flip7):
    flip7.write("t.json", json.dumps({"bots": [{"name": name, "command": "random"} for name in NAMES]}))
    table = flip7("run", "t.json", "--games", 36, "--logs", "deep/logs", "--out", "r.jsonl").stdout
    rows = csv.DictReader(io.StringIO(flip7("standings", "r.jsonl", "--csv").stdout))
    assert all(name in table for name in NAMES)
    assert set(by_name(flip7.json("standings", "r.jsonl"))) == set(NAMES)
    assert {row["name"] for row in rows} == set(NAMES) - {"=1+1"} | {"'=1+1"}
    logs = list(flip7.folder.rglob("*.log"))
    assert len(logs) == len(NAMES) and {log.parent for log in logs} == {flip7.folder / "deep/logs"}
