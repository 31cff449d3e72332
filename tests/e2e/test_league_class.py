"""A class from a learning platform: its list and its download as they were exported."""

import json
import shutil

import pytest
from archives import zipped
from harness import by_name, wait_for
from leagues import League, source

pytestmark = pytest.mark.classes

GRADEBOOK = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Bot (77)\n    Points Possible,,,,,100.00\n"
    '"Ash, Kim",4101,,kash,A,\n"García, José",4102,,jg,A,\n"Lee, Jo",4103,,jl,A,\n"Roe, Al",4104,,ar,A,\n'
    '"Student, Test",4999,,8f3a,A,\n'
)
NEEDS_LIMITS = source("LIMIT", setup="from limits import LIMIT")
PAST = "2020-01-01T12:00"


@pytest.fixture
def league(flip7):
    return League(flip7)


def statuses(rows):
    return {name: row["status"] for name, row in rows.items() if not row["house"]}


def test_each_persons_files_are_one_entry_wherever_the_download_lies(flip7, league):
    files = {
        "ashkim_4101_880011_bot-1.py": NEEDS_LIMITS,
        "ashkim_4101_880012_limits-1.py": "LIMIT = 23",
        "ashkim_4101_880013_report.pdf": "%PDF",
        "ashkim_4101_870000_bot.py": "an earlier attempt(",
        "garcíajosé_4102_880020_bot.zip": zipped({"my/bot.py": source(26)}),
        "garcíajosé_4102_880021_a.pdf": "%PDF",
        "leejo_4103_link.html": "<a>",
        "studenttest_4999_880030_bot.py": "a test(",
    }
    league.write("entrants.csv", GRADEBOOK)
    league.write("submissions/submissions (1).zip", zipped(files))
    for path, text in {
        "Sam Birch_7002_assignsubmission_file/bot.py": source(22),
        "Sam Birch_7002_assignsubmission_onlinetext/onlinetext.html": "<p>Sorry!</p>",
        "Sam Birch_7003_assignsubmission_file_/bot.py": source(28),
        "bb/HW 3_eve_attempt_2026-03-01-12-00-00.txt": "Name: Eve",
        "bb/HW 3_eve_attempt_2026-03-01-12-00-00_bot.py": NEEDS_LIMITS,
        "bb/HW 3_eve_attempt_2026-03-01-12-00-00_limits.py": "LIMIT = 21",
        "hw1-submissions/hw1-octo/bot.py": source(27),
        "hw1-submissions/hw1-octo/.git/HEAD": "x",
    }.items():
        league.write("submissions/" + path, text)
    rows = league.grades()
    assert statuses(rows) == {
        "Ash, Kim": "rated",
        "García, José": "rated",
        "Lee, Jo": "rejected",
        "Roe, Al": "missing",
        "Sam Birch (7002)": "rated",
        "Sam Birch (7003)": "rated",
        "eve": "rated",
        "hw1-octo": "rated",
    }
    assert "only a comment or a link" in rows["Lee, Jo"]["cause"] and rows["Ash, Kim"]["id"] == "4101"
    assert sorted(path.name for path in league.kept("ash%2C%20kim")[0].glob("entry/*")) == [
        "bot.py",
        "limits.py",
        "report.pdf",
    ]
    links = league.table("links.csv")
    assert len({row["path"] for row in links.values()}) == 8 and links["Sam Birch (7003)"]["id"] == "7003"
    for name in "links.csv", "grades.csv":
        assert (
            (league.folder / name)
            .read_bytes()
            .startswith(b"\xef\xbb\xbfname" if name == "links.csv" else b"\xef\xbb\xbf")
        )
    assert league.run("--csv").stdout == (league.folder / "grades.csv").read_text("utf-8-sig")

    for name, text in files.items():
        league.write("../loose/" + name, text)
    loose = by_name(flip7.json("run", *sorted(flip7.folder.glob("loose/*")), "--games", 8, "--skip-broken"))
    assert {name: row["version"] for name, row in loose.items()} == {
        "ashkim": rows["Ash, Kim"]["version"],
        "garcíajosé": rows["García, José"]["version"],
    }


def test_an_import_is_on_time_unless_the_platform_says_otherwise(flip7, league):
    league.write("entrants.csv", GRADEBOOK)
    download = zipped(
        {
            "ashkim_4101_880011_bot.py": source(24),
            "leejo_LATE_4103_880012_bot.py": source(26),
            "roeal_4104_880013_big.bin": bytes(129 << 20),
            "HW_eve_attempt_2020-01-01-11-59-00_bot.py": source(22),
            "HW_eve_attempt_2020-01-01-12-01-00_bot.py": source(23),
        }
    )
    copied = league.write("submissions/submissions.zip", download)
    rows = league.grades("--deadline", PAST)
    assert rows["Ash, Kim"]["status"] == "rejected" and "--import" in rows["Ash, Kim"]["cause"]

    copied.rename(flip7.folder / "submissions.zip")
    rows = by_name(flip7.json("league", "cs101", "--import", "submissions.zip"))
    assert statuses(rows) == {
        "Ash, Kim": "rated",
        "García, José": "missing",
        "Lee, Jo": "rejected",
        "Roe, Al": "rejected",
        "eve": "rated",
    }
    assert rows["Ash, Kim"]["cause"] is None and "128 MB" in rows["Roe, Al"]["cause"]
    assert "leejo_LATE_4103_880012_bot.py" in rows["Lee, Jo"]["cause"] and "12:01:00" in rows["eve"]["cause"]

    league.write("entrants.csv", "name,id,deadline\nJo Lee,4103,2020-01-05\nKim Ash,4101,\n")
    league.hand_in("Ash%2C%20Kim", source(29))
    after = league.grades("--import", "submissions.zip")
    assert after["Jo Lee"]["status"] == "rated" and after["Kim Ash"]["version"] == rows["Ash, Kim"]["version"]
    assert len(list(league.folder.glob("submissions/imported-*"))) == 1


def test_an_import_reaches_a_running_league_and_replaces_only_what_has_changed(flip7, league):
    league.write(
        "entrants.csv",
        '"identifier","github_username","github_id","name"\n"s1","ada","1","Ada"\n"s2","bob","2","Bob"\n',
    )
    league.start()
    wait_for(lambda: "resting" in league.log(), "the league")
    for name in "ada", "bob":
        flip7.write(f"hw1-submissions/hw1-{name}/bot.py", source(24))
    assert "is running" in flip7("league", "cs101", "--import", "hw1-submissions").stderr
    first = {name: league.wait_until_rated(name)["version"] for name in ("Ada", "Bob")}
    league.hand_in("Ada", source(27))
    uploaded = league.wait_until_rated("Ada", other_than=first["Ada"])["version"]
    flip7.write("hw1-submissions/hw1-bob/bot.py", source(21))
    flip7("league", "cs101", "--import", "hw1-submissions")
    league.wait_until_rated("Bob", other_than=first["Bob"])
    assert league.wait_until_rated("Ada")["version"] == uploaded
    assert (
        "in use"
        in flip7("league", "cs101", "--import", "hw1-submissions", "--deadline", PAST, status=2).stderr
    )


def test_a_download_that_cannot_be_imported_changes_nothing(flip7, league):
    whole = zipped({"ashkim_4101_880011_bot.py": source(), "../../out.py": "x"})
    for name, content, complaint in [
        ("cut.zip", whole[:200], "cut.zip"),
        ("empty.zip", zipped({".DS_Store": ""}), "no entries"),
        ("page.zip", b"<html>", "page.zip"),
    ]:
        league.write("../" + name, content)
        assert complaint in league.run("--import", name, status=2).stderr
    assert "holds the league itself" in league.run("--import", ".", status=2).stderr
    assert not list(league.folder.glob("submissions/*"))
    league.write("../whole.zip", whole)
    assert statuses(league.grades("--import", "whole.zip")) == {"ashkim": "rated"}
    assert not list(flip7.folder.rglob("out.py"))


def test_one_persons_file_zip_or_folder_can_be_imported_by_itself(league):
    league.set_rules(deadline=PAST, bots=[])
    league.write("../ada.py", source())
    league.write("../bob.zip", zipped({"bot.py": NEEDS_LIMITS, "limits.py": "LIMIT = 20"}))
    league.write("../cy/bot.py", source(22))
    for name in "ada.py", "bob.zip", "cy":
        rows = league.grades("--import", name)
    assert statuses(rows) == {"ada": "rated", "bob": "rated", "cy": "rated"}


def test_nobody_can_hand_in_under_a_classmates_id(league):
    league.write("entrants.csv", "name,id\nada,4101\neve,4102\n")
    forged = zipped({"ada_4101_999999_bot.py": source(1)})
    league.write("submissions/eve.zip", forged)
    league.hand_in("mal", forged, "submissions.zip")
    assert league.grades()["ada"]["status"] == "missing"


def test_a_corrected_name_keeps_its_entry_and_link_or_the_sheet_says_how(league):
    league.write("entrants.csv", "name,id,alias\nJon Smith,1001,Falcon\nAnn Le,,Heron\n")
    league.hand_in("Jon Smith")
    league.hand_in("Ann Le", source(23))
    before, links = league.grades(), league.table("links.csv")
    league.write("entrants.csv", "name,id,alias\nJohn Smith,1001,Falcon\nAnn Lee,,Heron\n")
    rows = league.grades()
    assert statuses(rows) == {"John Smith": "rated", "Ann Le": "rated", "Ann Lee": "missing"}
    assert league.link("John Smith")[1:] == links["Jon Smith"]["path"]
    second = league.link("Ann Lee")[1:]
    assert "write Ann Le in their row, in a column headed also" in rows["Ann Le"]["cause"]

    league.write("entrants.csv", "name,id,also\nJohn Smith,1001,\nAnn Lee,,Ann Le\n")
    rows = league.grades("--deadline", PAST, "--deadline", "none")
    assert statuses(rows) == {"John Smith": "rated", "Ann Lee": "rated"}
    assert (rows["Ann Lee"]["elo"], rows["Ann Lee"]["alias"]) == (before["Ann Le"]["elo"], "Heron")
    league.grades()
    assert (league.folder / "links.csv").read_text().count("Ann Lee") == 1
    joined = league.table("links.csv")["Ann Lee"]
    assert (joined["path"], joined["other_paths"]) == (links["Ann Le"]["path"], second)


def test_where_a_class_has_aliases_no_unmatched_name_is_public(flip7, league):
    league.write("entrants.csv", 'name,alias\n"García, José",Falcon\n"Okonkwo, Chinedu",Heron\n')
    league.write("submissions/José García_104432_assignsubmission_file/bot.py", source(23))
    stray = league.write("submissions/Chin Okonkwo_104433_assignsubmission_file/bot.py", source(26)).parent

    def check_public():
        rows = league.grades()
        flip7("report", league.folder, "--out", "all.html")
        flip7("knockout", league.folder, "--best-of", 1, "--out", "final.jsonl")
        flip7("report", "final.jsonl", "--out", "final.html")
        (flip7.folder / "final.jsonl").unlink()
        for path in [*league.folder.glob("site/*"), *flip7.folder.glob("*.html")]:
            assert not any(name in path.read_text() for name in ("Garc", "Okonkwo", "104433")), path
        return rows, set(by_name(json.loads((league.folder / "site/standings.json").read_text())))

    rows, public = check_public()
    assert rows["García, José"]["status"] == "rated" and public == {"counter", "house", "Falcon", "Entrant 3"}
    shutil.move(stray, league.folder / "submissions/Chinedu Okonkwo")
    assert check_public()[1] == {"counter", "house", "Falcon", "Heron"}


def test_a_new_alias_hides_the_name_at_once_in_a_running_league_and_in_a_report_of_two(flip7, league):
    league.write("entrants.csv", "name\nAdaline\n")
    league.hand_in("Adaline")
    league.start()
    wait_for(lambda: "resting" in league.log() and league.wait_until_rated("Adaline"), "her games")
    league.write("entrants.csv", "name,alias\nAdaline,Ace\n")
    wait_for(
        lambda: not any("Adaline" in path.read_text() for path in league.folder.glob("site/[!.]*")),
        "her name to go",
    )
    flip7.write("other/league.json", json.dumps(league.rules))
    flip7("league", "other", "--once")
    league.write("assignment.md", "Win.")
    assert "warning" not in flip7("report", "other", "cs101", "--out", "both.html").stderr
    assert "Ace" in (page := (flip7.folder / "both.html").read_text()) and "Adaline" not in page
