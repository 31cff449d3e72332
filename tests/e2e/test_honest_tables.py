"""A table must not mislead: broken bots, shared seeds, margins, and entries or files that are left out."""

import csv
import gzip
import json
import math
import re
from statistics import NormalDist

import pytest
from harness import by_name

EQUALS = [f"{name}=stay-at 25" for name in ("ann", "bob", "cy", "di")]
LADDER = ["racer", "counter", "stay-at 25", "random"]


def run(flip7, out, *more, games=40):
    return flip7.json("run", *more, "--games", games, "--out", out, "-j1")


def submit(flip7, name, command):
    flip7.write(f"entries/{name}/bot.json", json.dumps({"command": command}))


def edit_header(flip7, results, change):
    header, *rest = flip7.lines(results)
    change(header)
    flip7.write(results, "".join(json.dumps(line) + "\n" for line in (header, *rest)))


def warnings_of(flip7, *arguments):
    """They are in the JSON and on standard error alike."""
    done = flip7("standings", *arguments, "--json")
    warnings = json.loads(done.stdout)["warnings"]
    assert all(warning in done.stderr for warning in warnings)
    return "\n".join(warnings)


def test_meeting_a_broken_bot_more_often_than_others_do_moves_no_rating(flip7):
    sound = by_name(run(flip7, "runs/1.jsonl", *EQUALS[:3], "frail=stay-at 25", "--seed", "a", games=4000))
    second = run(flip7, "runs/2.jsonl", *EQUALS[:3], flip7.bot("frail.py", "sys.exit(1)"), "erin=stay-at 25",
                 "--gauntlet", "erin", "--seats", 4, "--seed", "b", games=4000)
    version = sound["frail"]["version"]
    edit_header(flip7, "runs/2.jsonl", lambda header: header["bots"][3].update(version=version))
    assert by_name(second)["frail"]["retired"]
    pooled = flip7.json("standings", "runs")
    sound = [bot for bot in pooled["bots"] if bot["name"] != "frail"]
    assert not pooled["leader_is_ahead"] and sound[0]["elo"] - sound[-1]["elo"] < 15
    assert pooled["bots"][-1]["name"] == "frail" and pooled["bots"][-1]["elo"] < sound[-1]["elo"] - 100


def test_a_bot_that_always_forfeits_is_beaten_but_links_nobody(flip7):
    dead = flip7.bot("dead.py", "sys.exit(1)")
    duel = run(flip7, "1", "counter", dead)
    assert duel["leader_is_ahead"] and duel["bots"][0]["name"] == "counter" and duel["warnings"] == []
    run(flip7, "2", "racer", dead)
    assert "2 groups of bots never met" in warnings_of(flip7, 1, 2)


def test_bots_that_met_but_won_nothing_are_not_said_never_to_have_met(flip7):
    dead = flip7.bot("dead.py", "answer(ask, 'fold')")
    done = flip7("run", f"a={dead}", f"b={dead}", "--seats", 2, "--games", 60, "-j1", "--out", "r")
    assert "forfeited games cannot rank a and b, so mend their faults" in done.stdout
    assert "have not played each other without a forfeit" in warnings_of(flip7, "r")
    assert "never met" not in done.stdout + done.stderr


@pytest.mark.parametrize("elo, whole, tenths", [(1521.497, "1521", 1521.5), (-0.3, "0", -0.3)])
def test_each_form_of_the_standings_rounds_a_rating_once(flip7, elo, whole, tenths):
    run(flip7, "r", "counter", "racer", "--seed", "s")
    standings = ["standings", "r", "--anchor", f"counter={elo}"]
    assert re.search(r"counter +(\S+)", flip7(*standings).stdout)[1] == whole
    assert by_name(flip7.json(*standings))["counter"]["elo"] == tenths
    assert f",counter,{tenths}," in flip7(*standings, "--csv").stdout


def test_the_field_of_a_comparison_gets_the_margin_of_half_its_games(flip7):
    flip7("compare", "counter", "counter", "--field", "racer", "--seats", 2, "--games", 400,
          "--seed", "s", "--out", "r")
    pooled = flip7.json("standings", "r")
    flip7("run", "a=counter", "b=counter", "racer", "--gauntlet", "racer", "--seats", 2, "--games", 400,
          "--out", "plain")
    once = by_name(flip7.json("standings", "plain"))["racer"]
    assert by_name(pooled)["racer"]["margin"] > 1.3 * once["margin"] and pooled["warnings"] == []


def test_a_game_that_runs_on_one_seed_repeat_counts_once(flip7):
    records = set()
    for week, points in enumerate((30, 31, 32, 33)):
        out = f"runs/{week}.jsonl"
        run(flip7, out, *EQUALS, f"mine=stay-at {points}", "--seats", 2, "--seed", "s", games=200)
        records |= {(game["game"], "mine" in game["bots"] and points) for game in flip7.games(out)}
    pooled = flip7.json("standings", "runs")
    assert pooled["games"] == len(records) == 120 + 4 * 80 == sum(bot["wins"] for bot in pooled["bots"])
    assert re.fullmatch("4 runs share one seed.*360 repeated games are left out.*leave out --seed.*",
                        warnings_of(flip7, "runs"))
    joined = json.loads(flip7.shell("cat runs/3.jsonl runs/[012].jsonl | flip7 standings - --json").stdout)
    flip7.shell("cat runs/2.jsonl runs/[013].jsonl > joined")
    assert joined["bots"] == flip7.json("standings", "joined")["bots"] == pooled["bots"]


def test_a_new_version_that_plays_the_same_deals_alike_narrows_no_rivals_margin(flip7):
    first = by_name(run(flip7, "runs/0.jsonl", *EQUALS, "--seed", "s", games=400))
    for week in (1, 2, 3):
        flip7.write(f"runs/{week}.jsonl", (flip7.folder / "runs/0.jsonl").read_text())
        edit_header(flip7, f"runs/{week}.jsonl", lambda header: (
            header.update(run=str(week)), header["bots"][3].update(version=str(week))))
    pooled = by_name(flip7.json("standings", "runs"))
    assert pooled["ann"]["games"] == 1600
    assert pooled["ann"]["margin"] == pytest.approx(first["ann"]["margin"], rel=0.1)


def test_repeats_are_found_in_files_whose_seeds_were_taken_out(flip7):
    for out, points, seed in (("a", 30, "s"), ("b", 31, "s"), ("c", 32, "other")):
        run(flip7, out, *EQUALS, f"mine=stay-at {points}", "--seats", 2, "--seed", seed, games=20)
        edit_header(flip7, out, lambda header: header["settings"].update(seed=None))
    assert "12 repeated games" in warnings_of(flip7, "a", "b") and warnings_of(flip7, "a", "c") == ""


def test_margins_serve_for_comparing_and_a_hopeless_bot_widens_none(flip7):
    bots = run(flip7, "r", *LADDER, "--seed", "demo", games=2000)["bots"]
    for bot in bots:
        assert bot["margin"] == pytest.approx(1.96 * 173.7 / math.sqrt(bot["wins"] + 0.5), rel=0.02)
    first, second = bots[:2]
    lead = (first["elo"] - second["elo"]) / math.hypot(first["margin"], second["margin"]) * 1.96
    assert first["chance_above_next"] == pytest.approx(NormalDist().cdf(lead), abs=0.002)
    assert first["elo_high"] - first["elo"] > 2 * first["margin"]
    shown = re.search(rf"{first['name']} +\d+ +±(\d+) ", flip7("standings", "r").stdout)
    assert int(shown[1]) == pytest.approx(first["margin"], abs=0.6)
    rows = list(csv.reader(flip7("standings", "r", "--csv").stdout.splitlines()))
    assert rows[0][16:] == ["think_ms", "margin", "entrant"]
    assert rows[1][17:] == [str(first["margin"]), first["name"]]


def test_no_leader_is_named_among_bots_that_never_met(flip7):
    run(flip7, "1", "a=racer", "b=random", games=400)
    run(flip7, "2", "c=counter", "d=stay-at 25", games=400)
    pooled = flip7.json("standings", 1, 2)
    assert [bot["chance_above_next"] is None for bot in pooled["bots"]] == [True, False, True, True]
    assert not pooled["leader_is_ahead"] and "no games link a and c" in flip7("standings", 1, 2).stdout


def test_no_leader_is_named_before_every_rival_has_had_its_chance(flip7):
    assert run(flip7, "1", "racer", "stay-at 15", "--seed", "s", games=400)["leader_is_ahead"]
    run(flip7, "2", "racer", "late=champion", "--seed", "t", games=8)
    header = flip7.lines("2")[0]
    lost = [game for game in flip7.games("2") if game["bots"][game["winner"]] == "racer"]
    for games, verdict in ((lost[:1], "over late"), ([], "late has not played yet")):
        flip7.write("2", "".join(json.dumps(line) + "\n" for line in (header, *games)))
        assert re.search(f"More games are needed: .*{verdict}", flip7("standings", 1, 2).stdout)


def test_crowds_that_hardly_met_get_a_warning(flip7):
    run(flip7, "1", *EQUALS[:2], games=2000)
    run(flip7, "2", *EQUALS[2:], games=2000)
    run(flip7, "3", *EQUALS[1:3], "--seed", "s", games=20)
    assert re.search("few games link.*between (ann|bob) and (cy|di) is known only to within 1[45]\\d Elo",
                     warnings_of(flip7, 1, 2, 3))


def test_each_entry_that_could_not_start_gets_a_warning_with_the_grade_sheet(flip7):
    for name, command in dict(ann="stay-at 20", bob="stay-at 21", cy="./missing", di="stay-at 22").items():
        submit(flip7, name, command)
    week = "flip7 run entries/*/ --seats 2 --games 12 --skip-broken -j1 --out runs/{}.jsonl"
    flip7.shell(week.format(1))
    submit(flip7, "di", "./gone")
    flip7.shell(week.format(2))
    done = flip7("standings", "runs", "--latest", "--csv")
    assert {row["entrant"] for row in csv.DictReader(done.stdout.splitlines())} == {"ann", "bob", "di"}
    assert re.match("flip7: warning: cy has no row, since it could not start: .*missing.*\n"
                    "flip7: warning: di is rated on earlier runs only, .*start: .*gone.*\n", done.stderr)
    refused = flip7("standings", "runs", "--anchor", "cy=0", status=2)
    assert "cy has no games, since it could not start" in refused.stderr


def test_a_bot_is_named_with_or_without_its_version(flip7):
    # The anchor is told by its rating, so these are seeds on which no two bots tie.
    old = by_name(run(flip7, "1", "mine=stay-at 20", "counter", "--seed", "old"))
    new = by_name(run(flip7, "2", "mine=stay-at 30", "counter", "--seed", "new"))

    def anchored(name):
        bots = flip7.json("standings", 1, 2, "--anchor", f"{name}=7")["bots"]
        assert sorted(bot["entrant"] for bot in bots) == ["counter", "mine", "mine"]
        return [bot["version"] for bot in bots if bot["elo"] == 7]

    assert anchored("mine") == [new["mine"]["version"]]
    for name, bot in (("mine", old["mine"]), ("counter", old["counter"])):
        version = bot["version"]
        assert anchored(f"{name}@{version[:6]}") == anchored(f"{name}@{version}") == [version]
    refused = flip7("standings", 1, 2, "--anchor", "mine@xyz=7", status=2)
    assert re.search("there is mine@.*, mine@", refused.stderr)
    assert "did you mean mine?" in flip7("standings", 1, 2, "--anchor", "mind=7", status=2).stderr


def test_an_anchor_that_never_won_gets_a_warning(flip7):
    run(flip7, "r", "counter", "racer", "random", "--seed", "s", games=12)
    assert "the anchor, random, has won no game" in warnings_of(flip7, "r", "--anchor", "random=0")


def test_shards_whose_built_programs_differ_get_a_warning(flip7):
    for index in (1, 2):
        run(flip7, index, *EQUALS, "--seed", "s", "--shard", f"{index}/2")
        edit_header(flip7, str(index), lambda header: [
            bot.update(program="same" if bot["name"] != "cy" else str(index)) for bot in header["bots"]])
    assert re.fullmatch("the built programs of cy differ between 1 and 2[^\n]*", warnings_of(flip7, 1, 2))


def test_twins_are_ranked_and_named(flip7):
    for name in ("ann", "bob"):
        flip7.bot(f"entries/{name}/bot.py")
    submit(flip7, "cy", "counter")
    flip7.bot("entries/di/bot.py", setup="# Mine.")
    flip7.shell("flip7 run entries/*/ --games 4 -j1 --out r")
    assert len(flip7.json("standings", "r")["bots"]) == 4
    assert sorted(warnings_of(flip7, "r").split("\n")) == [
        "bob has the same code as ann", "cy is the bundled bot counter under another name"]


def test_a_bot_that_was_changed_by_force_gets_a_warning(flip7):
    run(flip7, "r", "mine=stay-at 20", "counter")
    flip7("run", "--resume", "r", "mine=stay-at 30", "--force", "--games", 80)
    assert "mine was changed by --force part way through r" in warnings_of(flip7, "r")


def test_a_folders_packed_results_are_read_and_all_else_is_named(flip7):
    for name in ("week1.jsonl", "WEEK2.JSONL", "week3.jsonl", "old/week0.jsonl", "week4.json"):
        run(flip7, f"runs/{name}", *EQUALS, games=4)
    week3 = flip7.folder / "runs/week3.jsonl"
    week3.with_suffix(".jsonl.gz").write_bytes(gzip.compress(week3.read_bytes()))
    week3.rename(flip7.folder / "runs/week5.jsonl.bak")
    for name in (".DS_Store", "logs/ann.log", "._week1.jsonl"):
        flip7.write(f"runs/{name}", "")
    assert flip7.json("standings", "runs")["games"] == 12
    assert warnings_of(flip7, "runs").startswith(
        "passed over runs/._week1.jsonl, runs/old/, runs/week4.json, runs/week5.jsonl.bak: ")


def test_a_leagues_folder_means_its_results(flip7):
    run(flip7, "cs101/results/1.jsonl", *EQUALS, games=4)
    for name in ("league.json", "links.csv", "submissions/ann/games.jsonl", "site/index.html"):
        flip7.write(f"cs101/{name}", "")
    assert flip7.json("standings", "cs101")["games"] == 4 and warnings_of(flip7, "cs101") == ""
