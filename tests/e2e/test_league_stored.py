"""A league's folder opens whole, in every format that a release has written."""

import json
import shutil
import tarfile

import pytest
from harness import DATA, by_name, json_lines
from leagues import League

pytestmark = pytest.mark.classes


def stored(flip7, name, keeps_dates=True):
    if (DATA / name / "folder").exists():
        shutil.copytree(DATA / name / "folder", flip7.folder / "cs101")
    else:
        with tarfile.open(DATA / name / "folder.tar.gz") as archive:
            archive.extractall(flip7.folder / "unpacked")
        shutil.copytree(
            flip7.folder / "unpacked/cs101",
            flip7.folder / "cs101",
            copy_function=shutil.copy2 if keeps_dates else shutil.copy,
        )
    return League(flip7, **json.loads((flip7.folder / "cs101/league.json").read_text()))


def figures(row):
    return [row[key] for key in ("status", "version", "games", "wins")]


@pytest.mark.parametrize("name", ["league1", "league2"])
def test_a_stored_folder_opens_with_every_entrant_link_entry_and_game(flip7, name):
    league = stored(flip7, name)
    expected = by_name(json.loads((DATA / name / "grades.json").read_text()))
    links, entries = (league.folder / "links.csv").read_bytes(), sorted(league.folder.glob("kept/*/0*"))
    rows = league.grades()
    assert {name: [*figures(row), row["alias"]] for name, row in rows.items()} == {
        name: [*figures(row), row["alias"]] for name, row in expected.items()
    }
    assert "SyntaxError" in rows["bob"]["cause"]
    assert all(abs(row["elo"] - expected[name]["elo"]) < 5 for name, row in rows.items() if row["games"])
    assert (league.folder / "links.csv").read_bytes() == links
    assert sorted(league.folder.glob("kept/*/0*")) == entries


@pytest.mark.parametrize("keeps_dates", [True, False])
def test_a_row_of_format_1_that_was_two_people_is_split_and_the_others_keep_their_games(flip7, keeps_dates):
    league = stored(flip7, "league1-shared", keeps_dates)
    expected = json.loads((DATA / "league1-shared/expected.json").read_text())
    before, links = by_name(expected), league.table("links.csv")
    if not keeps_dates:
        flip7("knockout", "cs101", "--best-of", 1, "--out", "final.jsonl")
        assert len(flip7.lines("final.jsonl")[0]["bots"]) == 5, "a command that only reads it splits them too"
    old_files = sorted(league.folder.glob("results/*"))
    rows = league.grades()
    assert set(rows) == set(before) - {"Sam Birch"} | {"Sam Birch (7002)", "Sam Birch (7003)"}
    old_games = [
        line for file in old_files for line in json_lines(file.read_text()) if line["type"] == "game"
    ]
    assert len(old_games) == expected["games"]
    before.update({"Sam Birch (7002)": expected["earlier_sam"], "Sam Birch (7003)": before["Sam Birch"]})
    for name in "Sam Birch (7002)", "Sam Birch (7003)", "cleo", "dan", "leejo":
        assert (rows[name]["status"], rows[name]["version"]) == ("rated", before[name]["version"])
        assert rows[name]["games"] == sum(name in game["bots"] for game in league.games())
        assert sum(name in game["bots"] for game in old_games) >= before[name]["games"]
    assert rows["ashkim"]["status"] == "rated", "it lacked only its second file"
    assert rows["eve"]["status"] == "rejected" and "deadline" in rows["eve"]["cause"]

    after = league.table("links.csv")
    shared = links.pop("Sam Birch")["path"]
    assert all(after[name]["path"] == row["path"] for name, row in links.items())
    assert set(after) == set(rows) and not {shared, expected["replaced_link"]} & {
        row["path"] for row in after.values()
    }

    shutil.move(league.folder, flip7.folder / "moved")
    shutil.copytree(flip7.folder / "moved", league.folder, copy_function=shutil.copy)
    assert league.grades() == rows
    assert league.grades("--deadline", "none")["eve"]["status"] == "rated"


def test_an_upload_under_a_name_that_two_listed_people_have_goes_to_neither(flip7):
    league = stored(flip7, "league1")
    shared = league.link("bob")
    league.write("entrants.csv", "name;id\nbob;1001\nbob;1002\n")
    rows = league.grades()
    assert [rows[name]["status"] for name in ("bob (1001)", "bob (1002)", "bob")] == [
        "missing",
        "missing",
        "rated",
    ]
    assert "write bob in their row" in rows["bob"]["cause"]
    assert shared[1:] not in (league.folder / "links.csv").read_text()
