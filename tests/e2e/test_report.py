"""`flip7 report`: what the page holds, and how it is written. test_report_browser.py has how it behaves."""

import json
import os
import re
import resource
from collections import Counter

import pytest
from harness import DATA, SANITIZED, by_name, json_lines, linux_only
from report_pages import (FOUR, HOSTILE, count_meetings, multiply, meetings_of, profiles, report, run,
                          run_hostile, unpack)

MIB = 1 << 20


def questions_of(flip7, results, *options):
    return json_lines(flip7("replay", results, "--questions", *options).stdout)


def tables_at_turns(replay):
    """Each hit or stay, with every seat as the viewer shows it just before."""
    table = {}
    for frame in unpack(replay["frames"]):
        if frame["kind"] in ("hit", "stay"):
            yield frame, dict(table)
        table.update({seat: rest for seat, *rest in frame["changes"]})


def results_in(games):
    """Each bot that won one of the games, and each that lost one."""
    return {(bot, bot == game["bots"][game["winner"]]) for game in games for bot in game["bots"]}


def undated(page):
    return re.sub(r'"made":"[^"]*"', "", page)


def cards_of(player):
    """The cards of a hand in a question of either edition, by their names on the wire."""
    flags = Counter(card for card, value in player.items() if value is True and card != "forfeited")
    numbers = Counter(map(str, player["numbers"])) - Counter(card.split("_")[-1] for card in flags)
    return numbers + flags + Counter([*(f"+{plus}" for plus in player.get("plus", [])),
                                      *(f"-{minus}" for minus in player.get("minus", []))])


def bust_percent(ask):
    own, deck = ask["players"][ask["you"]], ask["deck"]
    plain = [card for card in set(own["numbers"]) if card != 13 or "13" in cards_of(own)]
    return 0 if own.get("second_chance") else 100 * sum(deck["counts"][n] for n in plain) / deck["size"]


@pytest.mark.parametrize("luck", [[], ["--subtract-luck"]])
def test_the_ratings_are_those_of_the_standings(installed, luck):
    run(installed, *FOUR)
    standings = installed.json("standings", "r.jsonl", "--anchor", "counter=1000", *luck)
    data = report(installed, "r.jsonl", "--anchor", "counter=1000", *luck)
    assert [bot["name"] for bot in data["bots"]] == [bot["name"] for bot in standings["bots"]]
    assert by_name(data)["counter"]["elo"] == 1000
    assert ("Luck is subtracted" in data["method"]) == bool(luck)
    for shown, bot in zip(data["bots"], standings["bots"]):
        assert [shown[key] for key in ("elo", "margin", "low", "high", "games", "wins")] == pytest.approx(
            [bot[key] for key in ("elo", "margin", "elo_low", "elo_high", "games", "wins")], abs=0.056)


@pytest.mark.parametrize("elo", ["1521.497", "1520.5", "1521.5"])
def test_every_figure_is_rounded_as_in_the_terminal(flip7, elo):
    run(flip7, *FOUR, games=16)  # So that shares such as 1 in 16 lie half-way between two tenths.
    data = report(flip7, "r.jsonl", "--anchor", f"counter={elo}")
    lines = flip7("standings", "r.jsonl", "--anchor", f"counter={elo}").stdout.splitlines()[1:5]
    assert [line.split()[1:-3] for line in lines] == [
        [bot["name"], *bot["rating"].split(), bot["ahead"], str(bot["games"]), bot["winShare"],
         profile["score"], profile["busts"]] for bot, profile in zip(data["bots"], data["profiles"])]


@pytest.mark.parametrize("seats", [2, 7])
def test_head_to_head_counts_a_game_once_for_each_pair_of_bots(flip7, seats):
    run(flip7, *FOUR, "--seats", seats)
    assert meetings_of(report(flip7, "r.jsonl")) == count_meetings(flip7.games("r.jsonl"))


def test_style_shows_where_a_threshold_bot_stops_and_that_racer_plays_the_scoreboard(flip7):
    run(flip7, *FOUR, games=400)
    bots = profiles(report(flip7, "r.jsonl"))
    assert bots["stay-at-25"]["hitPercent"][5:35] == [100] * 20 + [0] * 10
    assert all(30 < percent < 70 for percent in bots["random"]["hitPercent"][8:13])
    assert bots["racer"]["staysOn"]["behind"] > bots["racer"]["staysOn"]["ahead"] + 3
    events = json_lines(flip7("replay", "r.jsonl", "--json").stdout)
    kinds = Counter(event.get("event") for event in events)
    assert sum(float(bot["flip7s"][:-1]) / 100 for bot in bots.values()) == pytest.approx(
        kinds["flip7"] / kinds["round_end"], abs=0.002)


@pytest.mark.parametrize("rules, seats", [("classic", 4), ("revised", 4), ("classic", 18), ("revised", 18),
                                          ("vengeance", 3), ("brutal", 4), ("brutal", 18)])
def test_the_viewers_table_is_what_the_bots_were_shown_at_every_turn(flip7, rules, seats):
    run(flip7, *FOUR, "--rules", rules, "--seats", seats, games=16)
    games = flip7.games("r.jsonl")
    data = report(flip7, "r.jsonl", "--game", ",".join(map(str, range(8))))
    played = {card["name"] for card in data["cards"] if card["class"] == "action" and card["use"] != "shield"}
    questions = questions_of(flip7, "r.jsonl")
    for replay in data["replays"][:80 // seats]:
        asked = [ask for ask in questions if ask["type"] == "turn" and ask["game"] == replay["game"]]
        shown = list(tables_at_turns(replay))
        assert len(shown) == len(asked)
        for (frame, table), ask in zip(shown, asked):
            assert (frame["kind"], frame["seat"]) == (ask["move"], ask["you"])
            assert abs(frame["risk"] - bust_percent(ask)) < 0.51
            for seat, player in enumerate(ask["players"]):
                total, points, status, _, cards = table[seat]
                assert (total, points, status) == (player["total"], player["points"], player["status"])
                if status == "busted":
                    assert cards.count(":repeat") == 1
                else:
                    kept = [card for card in cards.split() if not card.endswith(":leaving")]
                    assert Counter(card for card in kept if card not in played) == cards_of(player)
        frames = unpack(replay["frames"])
        assert all(abs(sum(frame["chances"]) - 100) <= seats / 2 for frame in frames)
        end, game = frames[-1], games[replay["game"]]
        assert (end["kind"], end["seat"], end["chances"][end["seat"]]) == ("end", game["winner"], 100)
        totals = {seat: total for frame in frames for seat, total, *_ in frame["changes"]}
        assert list(totals.values()) == game["totals"]
        assert [seat["entrant"] for seat in replay["seats"]] == game["bots"]


def test_the_sample_has_the_closest_finish_and_a_win_and_a_loss_for_each_bot(flip7):
    run(flip7, *FOUR, games=400)
    games = flip7.games("r.jsonl")
    margins = [max(game["totals"]) - sorted(game["totals"])[-2] for game in games]
    replays = report(flip7, "r.jsonl")["replays"]
    assert len({replay["game"] for replay in replays}) == len(replays) == 20
    assert [margins[replay["game"]] for replay in replays if replay["reason"] == "Closest finish"] == [
        min(margins)]
    assert results_in(games[replay["game"]] for replay in replays) == results_in(games)


def test_the_order_of_games_and_their_repeats_do_not_change_the_page(flip7):
    run(flip7, *FOUR, games=800)
    header, *games = (flip7.folder / "r.jsonl").read_text().splitlines(keepends=True)
    flip7.write("league/a.jsonl", "".join([header, *games[:300:-1]]))
    flip7.write("league/b.jsonl", "".join([header, *games[:500]]))
    assert {**report(flip7, "league"), "made": None} == {**report(flip7, "r.jsonl"), "made": None}


def test_versions_are_apart_and_latest_shows_only_the_newest(flip7):
    run(flip7, "mine=stay-at 15", "counter", "racer", out="old.jsonl")
    run(flip7, "mine=stay-at 28", "counter", "racer", out="new.jsonl")
    both = report(flip7, "old.jsonl", "new.jsonl")
    assert {profile["number"]: profile["hitPercent"][20] for profile in both["profiles"]
            if profile["entrant"] == "mine"} == {1: 0, 2: 100}
    data = report(flip7, "old.jsonl", "new.jsonl", "--latest")
    [old], [new] = data["hiddenVersions"], [bot for bot in data["bots"] if bot["entrant"] == "mine"]
    assert (old["entrant"], old["number"], new["number"]) == ("mine", 1, 2)
    assert old["date"] == flip7.lines("old.jsonl")[0]["started"]
    assert old["elo"] == pytest.approx(by_name(both)[old["name"]]["elo"], abs=0.51)
    assert by_name(data)["counter"]["games"] == 2 * new["games"]
    assert {seat["number"] for replay in data["replays"] for seat in replay["seats"]} == {1, 2}


def test_a_forced_resume_moves_a_bots_style_and_rivals_to_its_new_version(flip7):
    run(flip7, flip7.bot("mine.py"), "counter", games=8)
    flip7.bot("mine.py", setup="# mended")
    flip7("run", "--resume", "r.jsonl", "--games", 16, "--force", "-j1")
    assert meetings_of(report(flip7, "r.jsonl")) == count_meetings(flip7.games("r.jsonl"))


def test_a_bot_that_could_not_start_but_played_later_is_not_listed_as_left_out(flip7):
    run(flip7, "counter", "racer", "late=./absent", "never=./absent", "--skip-broken", out="a.jsonl", games=4)
    run(flip7, "counter", "late=random", out="b.jsonl", games=4)
    assert report(flip7, "a.jsonl", "b.jsonl")["skipped"] == ["never"]


def test_chosen_games_come_first_and_whole_from_the_run_that_is_named(flip7):
    run(flip7, *FOUR, out="a.jsonl")
    run(flip7, "counter", "racer", out="b.jsonl", games=8)
    a, b = (flip7.lines(name)[0]["run"][:6] for name in ("a.jsonl", "b.jsonl"))

    def chosen(*options):
        replays = report(flip7, "a.jsonl", "b.jsonl", *options)["replays"]
        assert replays[0]["reason"] == "Chosen"
        return {(replay["run"], replay["game"]) for replay in replays if replay["reason"] == "Chosen"}

    assert chosen("--game", 0, "--game", "77,78") == {(a, 0), (b, 0), (a, 77), (a, 78)}
    assert chosen("--game", 3, "--run", b[:4]) == {(b, 3)}
    for options, cause in [(["--game", 120], "no game 120"), (["--game", 77, "--run", b], f"77 of run {b}"),
                           (["--game", "7x"], "whole number"), (["--game", "-1"], "whole number"),
                           (["--run", a], "give --game too"), (["--title", "a\nb"], "one line")]:
        assert cause in flip7("report", "a.jsonl", "b.jsonl", *options, "--out", "x.html", status=2).stderr


def test_the_page_holds_no_seed_path_command_env_or_bots_output(flip7):
    crash = flip7.bot("private-folder/private-file.py", "sys.exit('private-output ' + os.getcwd())")
    flip7.write("private-tournament.json", json.dumps({"bots": [
        "counter", "racer",
        {"name": "crasher", "command": [crash, "private-word"], "env": {"PRIVATE_KEY": "private-value"}},
        {"name": "absent", "command": ["./private-program"]}]}))
    results = "private-results.jsonl"
    flip7("run", "private-tournament.json", "--seed", "private-seed", "--games", 12, "--skip-broken", "-j1",
          "--out", results)
    header, *games = (flip7.folder / results).read_text().splitlines(keepends=True)
    assert "private-output" in games[0] and "private-value" in header
    flip7.write(results, "".join([header, *games[:-1]]))  # The warning for this names the file.

    assert results in flip7("report", results, "--out", "page.html").stderr
    page = (flip7.folder / "page.html").read_text(encoding="utf-8")
    assert "private-" not in page and "PRIVATE" not in page and flip7.folder.name not in page
    assert json.loads(header)["run"][:8] not in page
    data = report(flip7, results)
    assert data["skipped"] == ["absent"]
    assert data["caveats"] == ["Some of the planned games are missing from these results."]
    assert by_name(data)["crasher"]["faults"]["crash"] > 0
    assert data["replays"][0]["reason"] == "A crash"
    assert [frame["fault"] for frame in unpack(data["replays"][0]["frames"]) if "fault" in frame] == [
        "crash"]


def test_the_page_warns_of_bots_that_never_met(flip7):
    run(flip7, "counter", "racer", out="a.jsonl", games=20)
    run(flip7, "random", "stay-at 25", out="b.jsonl", games=20)
    [caveat] = [text for text in report(flip7, "a.jsonl", "b.jsonl")["caveats"] if "never met" in text]
    assert "(counter, racer)" in caveat


def test_a_comparison_is_reported_without_its_files_name(flip7):
    flip7("compare", "racer", "random", "--seed", "s", "-j1", "--out", "private.jsonl")
    data = report(flip7, "private.jsonl")
    assert [bot["name"] for bot in data["bots"]] == ["racer", "random"]
    assert data["caveats"] == []
    assert "private" not in json.dumps(data)


def test_a_game_that_everyone_forfeits_has_no_winner(flip7):
    rude = flip7.bot("rude.py", "answer(ask, 'never')")
    run(flip7, f"one={rude}", f"two={rude}", "--seats", 2, games=2)
    data = report(flip7, "r.jsonl")
    assert meetings_of(data) == {("one", "two"): (2, 0), ("two", "one"): (2, 0)}
    assert all(percent is None for bot in data["profiles"] for percent in bot["hitPercent"])
    ends = [unpack(replay["frames"])[-1] for replay in data["replays"]]
    assert [(end["seat"], end["chances"]) for end in ends] == [(-1, [0, 0])] * 2


def test_hostile_names_cannot_leave_the_data(flip7):
    run_hostile(flip7)
    assert set(by_name(report(flip7, "r.jsonl", "--title", "</title>" + HOSTILE[0]))) == set(HOSTILE)
    page = (flip7.folder / "page.html").read_text(encoding="utf-8")
    assert page.count("<script") == page.count("</script") == 2
    assert "<!--" not in page and "<img" not in page
    assert set(re.findall(r"https?://[^\"\s]*", page)) == {"http://www.w3.org/2000/svg"}


@pytest.mark.slow
def test_a_thousand_bots_make_a_small_page_with_every_pair_and_a_win_and_a_loss_for_each(flip7):
    run(flip7, *FOUR)
    multiply(flip7, games=8000, bots=1000)
    data = report(flip7, "many.jsonl")
    assert len(data["bots"]) == 1000
    assert (flip7.folder / "page.html").stat().st_size < 3 * MIB
    games = flip7.games("many.jsonl")
    assert meetings_of(data) == count_meetings(games)
    assert results_in(games[replay["game"]] for replay in data["replays"]) == results_in(games)


@pytest.mark.slow
def test_a_very_long_game_shows_its_last_rounds(flip7):
    run(flip7, "stay-at 25", "counter", "--seats", 18, "--target", 1500, games=18)
    replays = report(flip7, "r.jsonl")["replays"]
    assert (flip7.folder / "page.html").stat().st_size < 3 * MIB
    first, *rest = unpack(replays[0]["frames"])
    assert first["kind"] == "round" and first["round"] > 20 and rest[-1]["kind"] == "end"
    ask = next(ask for ask in questions_of(flip7, "r.jsonl", "--game", replays[0]["game"])
               if ask["round"] == first["round"])
    assert [change[1] for change in first["changes"]] == [player["total"] for player in ask["players"]]


@linux_only
@pytest.mark.skipif(SANITIZED, reason="the sanitizer needs far more memory")
def test_memory_does_not_grow_with_the_games(flip7):
    run(flip7, *FOUR)
    multiply(flip7, games=60000, bots=4)
    limit = 8 * MIB
    assert (flip7.folder / "many.jsonl").stat().st_size > 2 * limit
    data = report(flip7, "many.jsonl",
                  preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (limit, limit)))
    assert data["games"] == 60000
    assert (flip7.folder / "page.html").stat().st_size < MIB


def test_results_are_never_overwritten(flip7):
    run(flip7, *FOUR, games=4)
    results = (flip7.folder / "r.jsonl").read_text()
    flip7.write("other.txt", results)
    (flip7.folder / "link.html").symlink_to("r.jsonl")
    for out in ("r.jsonl", "other.txt", "link.html"):
        assert "looks like a results file" in flip7("report", "r.jsonl", "--out", out, status=2).stderr
        assert (flip7.folder / out).read_text() == results


def test_only_a_report_or_an_empty_file_is_ever_replaced(flip7):
    run(flip7, *FOUR, games=4)
    others = {"mine.py": "print(1)\n", "index.html": "<!DOCTYPE html>\n<title>Flip 7 tournament</title>\n",
              "bot.json": '{"command": "./bot"}', "bot.zip": "\0\0PK", "notes": "\n"}
    for name, text in others.items():
        flip7.write(name, text)
        (flip7.folder / f"{name}.html").symlink_to(name)
        for out in (name, f"{name}.html"):
            assert "is not a report" in flip7("report", "r.jsonl", "--out", out, status=2).stderr
        assert (flip7.folder / name).read_text() == text
    release_1 = (DATA / "pages/release-1-start.html").read_text()
    for text in ("", release_1):
        report(flip7, "r.jsonl", out=flip7.write("page.html", text))
    assert report(flip7, "r.jsonl", "--title", "Again")["title"] == "Again"


def test_a_failure_leaves_the_old_page_and_nothing_else(flip7):
    run(flip7, *FOUR, games=4)
    flip7.write("damaged.jsonl", (flip7.folder / "r.jsonl").read_text().replace('"record":"', '"record":"?'))
    report(flip7, "r.jsonl", "--title", "Old")
    page = flip7.folder / "page.html"
    old = page.read_bytes()
    files = sorted(os.listdir(flip7.folder))
    full = flip7("report", "r.jsonl", "--out", "page.html", status=5,
                 preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)))
    assert "cannot write page.html" in full.stderr
    for arguments, cause in [(["damaged.jsonl", "--out", "page.html"], "line 2"),
                             (["r.jsonl", "--out", "page.html", "--anchor", "nobody=0"], "no bot is named"),
                             (["r.jsonl", "--out", "absent/page.html"], "cannot write absent/page.html"),
                             (["r.jsonl", "--out", "."], "cannot write ."),
                             (["r.jsonl"], "--out")]:
        assert cause in flip7("report", *arguments, status=2).stderr
    assert (page.read_bytes(), sorted(os.listdir(flip7.folder))) == (old, files)


def test_a_page_is_readable_by_others_and_goes_through_a_link_or_a_pipe(flip7):
    run(flip7, *FOUR, games=4)
    flip7("report", "r.jsonl", "--out", "new.html", umask=0o022)
    new = flip7.folder / "new.html"
    assert new.stat().st_mode & 0o777 == 0o644

    old = flip7.folder / flip7.write("site/index.html", "")
    old.chmod(0o640)
    (flip7.folder / "link.html").symlink_to(old)
    flip7("report", "r.jsonl", "--out", "link.html")
    assert (undated(old.read_text()), old.stat().st_mode & 0o777) == (undated(new.read_text()), 0o640)

    os.mkfifo(flip7.folder / "pipe")
    writer = flip7.start("report", "r.jsonl", "--out", "pipe")
    assert undated(flip7.execute(["cat", "pipe"]).stdout) == undated(new.read_text())
    assert writer.wait() == 0


def test_a_knockout_that_is_pooled_with_a_run_counts_in_every_figure(flip7):
    run(flip7, "counter", "racer", "--seats", 2, games=10)
    flip7("knockout", "counter", "random", "--best-of", 9, "--seed", "final", "--out", "k.jsonl")
    games = flip7.games("r.jsonl") + flip7.games("k.jsonl")
    data = report(flip7, "r.jsonl", "k.jsonl")
    assert data["games"] == len(games) and meetings_of(data) == count_meetings(games)


def test_a_rating_just_below_zero_is_0_as_in_the_terminal(flip7):
    run(flip7, "counter", "racer", games=20)
    bots = report(flip7, "r.jsonl", "--anchor", "counter=-0.25")["bots"]
    assert next(bot["rating"] for bot in bots if bot["name"] == "counter").startswith("0 ±")
