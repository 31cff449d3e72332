"""`compare` says when its verdict may not be about what the user meant."""

import pytest
from mishaps import LONG_MS

OPTIONS = ["--seed", "s", "--move-ms", LONG_MS]
STAY_AT_LIMIT = """\
hits = ask["type"] == "turn" and ask["players"][ask["you"]]["points"] < LIMIT
answer(ask, "hit" if hits else ask["legal"][0])
"""

REMEMBER = """\
if ask["type"] == "event" and ask["event"] == "round_start":
    place, drawn = (ask["game"] // 2, ask["round"]), [0] * 18
if ask["type"] == "event" and ask["event"] == "draw":
    seen[place, ask["seat"], drawn[ask["seat"]]] = ask["card"]
    drawn[ask["seat"]] += 1
"""
PEEK = """\
card = seen.get((place, ask["you"], drawn[ask["you"]]))
busts = str(card) in map(str, ask["players"][ask["you"]]["numbers"])
answer(ask, None if card is None or ask["type"] != "turn" else "stay" if busts else "hit")
"""


def two_folders(flip7, opens, old_extra=0):
    for folder, limit, extra in ("new", 25, 0), ("old", 15, old_extra):
        setup = f"LIMIT = int(open({opens}).read()) + {extra}"
        flip7.bot(f"{folder}/bot.py", STAY_AT_LIMIT, setup=setup, games=32)
        flip7.write(f"{folder}/limit.txt", str(limit))
    return {"cwd": flip7.folder / "new"}


@pytest.mark.parametrize("opens", ['"limit.txt"', '"limit" + ".txt"'])
def test_bots_that_read_one_folders_files_get_a_hint_and_a_command_that_cures_it(flip7, opens):
    where = two_folders(flip7, opens)
    done = flip7("compare", "bot.py", "../old/bot.py", "--games", 20, *OPTIONS, **where)
    assert "No decision differed" in done.stdout and "in the current folder" in done.stderr
    cured = flip7.shell(f"{done.stderr.splitlines()[-1]} --games 20 --move-ms {LONG_MS}", **where)
    assert "Play differed" in cured.stdout and "warning" not in cured.stderr


def test_the_wrong_file_is_named_even_where_the_code_differs_too(flip7):
    where = two_folders(flip7, '"limit.txt"', old_extra=3)
    done = flip7("compare", "bot.py", "../old/bot.py", "--games", 20, *OPTIONS, **where)
    assert "Play differed" in done.stdout and "if it opens limit.txt it reads the one here" in done.stderr


def test_bots_in_one_folder_that_play_alike_get_no_hint(flip7):
    done = flip7("compare", flip7.bot("a.py"), flip7.bot("b.py"), "--games", 4, *OPTIONS)
    assert "No decision differed" in done.stdout and "warning" not in done.stderr


@pytest.mark.parametrize("is_new", [True, False])
@pytest.mark.slow
def test_a_bot_that_remembers_deals_is_named_for_its_luck(flip7, is_new):
    bots = [flip7.bot("peek.py", PEEK, setup="seen = {}", on_line=REMEMBER, events=True), "stay-at 25"]
    done = flip7("compare", *bots[::1 if is_new else -1], "-j1", "--json", *OPTIONS, status=None)
    assert "favoured peek far more than chance allows" in done.stderr
    assert '"luck_is_suspect":true' in done.stdout


def test_honest_bots_get_no_warning_until_rounds_are_used_on_a_huge_gain(flip7):
    pair = ["compare", "counter", "stay-at 12", "--games", 200, *OPTIONS]
    assert "warning" not in flip7(*pair).stderr
    assert "--by-round suits bots within 150 Elo" in flip7(*pair, "--by-round").stderr
