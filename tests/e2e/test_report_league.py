"""A league's pages: in a browser while it runs, and what they keep from one start to the next."""

import csv
import json

from harness import by_name, wait_for
from machine import need_sandbox
from report_browsers import browse, drivers, in_usual  # noqa: F401
from report_pages import count_meetings, data_of, meetings_of, report

# flake8: noqa: F811

QUICK = {"bots": ["counter", "stay-at 20"], "margin": 150, "seats": 2, "target": 100}


def found(flip7, **settings):
    flip7.write("cs/league.json", json.dumps({**QUICK, **settings}))
    flip7.write("cs/entrants.csv", "name,alias\nalice,Ace\n")
    (flip7.folder / "cs/submissions").mkdir()


def serve(flip7, *options):
    """The address of the table, and that of alice's page."""
    league = flip7.start("league", "cs", "--serve", 0, "-j1", *options)
    site = next(line for line in league.stdout if "http://" in line).split()[-1].rstrip("/") + "/"
    with open(flip7.folder / "cs/links.csv") as links:
        [path] = (row["path"] for row in csv.DictReader(links) if row["name"] == "alice")
    wait_for((flip7.folder / "cs/site/stamp.js").exists, "the first publishing")
    return site, site + path


def site_data(flip7):
    data = data_of(flip7.folder / "cs/site/index.html")
    return {**data["table"], **data["detail"]}


@in_usual
def test_a_page_opened_from_the_disk_gains_a_newcomer_with_no_reload(browse, flip7):
    found(flip7)
    flip7("league", "cs", "--once", "--no-sandbox", "-j1")
    flip7.start("league", "cs", "--no-sandbox", "-j1")
    site = flip7.folder / "cs/site"
    browse("watchTable", site / "index.html", site=site.as_uri(), alias="Ace",
           source=str(flip7.folder / flip7.bot("new.py")),
           target=str(flip7.folder / "cs/submissions/alice.py"))


@in_usual
def test_the_served_page_says_who_is_being_rated(browse, flip7):
    found(flip7, bots=["counter"], margin=1)
    flip7.bot("cs/submissions/alice.py", "time.sleep(0.002); answer(ask)")
    site, _ = serve(flip7, "--no-sandbox")
    browse("beingRated", site, alias="Ace")


@in_usual
def test_a_student_uploads_reads_what_to_mend_and_sees_the_mended_bot_rated(browse, flip7):
    need_sandbox()
    found(flip7)
    site, own = serve(flip7)
    browse("upload", own, site=site, alias="Ace",
           broken=str(flip7.folder / flip7.write("my bot.py", "def (")),
           sound=str(flip7.folder / flip7.bot("bot.py", setup="print('my own words', file=sys.stderr)")))


def run_without_a_server(flip7):
    found(flip7)
    flip7.bot("cs/submissions/alice.py", setup="print('words of alice', file=sys.stderr)")
    flip7.write("cs/submissions/bob.py", "words_of_bob(")
    flip7("league", "cs", "--once", "--no-sandbox", "-j1")


def test_a_report_gives_an_entrant_their_private_page_without_a_server(flip7):
    run_without_a_server(flip7)
    (flip7.folder / "cs").rename(flip7.folder / "moved")
    alice = report(flip7, "moved", "--bot", "ALICE")["own"]
    assert (alice["submission"]["status"], alice["submission"]["fileName"]) == ("rated", "alice.py")
    assert "ok    greeting" in alice["submission"]["checkLines"] and alice["review"]["decisions"] > 0
    assert "words of alice" in alice["log"]["text"]
    assert "words_of_bob" not in (flip7.folder / "page.html").read_text()
    bob = report(flip7, "moved", "--bot", "bob")["own"]
    assert bob["submission"]["status"] == "rejected" and "words_of_bob" in bob["cause"]
    assert "alice" not in (flip7.folder / "page.html").read_text()


def test_a_report_of_a_league_shows_aliases_and_takes_either_name(flip7):
    run_without_a_server(flip7)
    report(flip7, "cs")
    page = (flip7.folder / "page.html").read_text()
    assert '"Ace"' in page and "alice" not in page
    version = by_name(flip7.json("standings", "cs"))["alice"]["version"]
    for name in "alice", "Ace", f"alice@{version[:4]}":
        own = report(flip7, "cs", "--bot", name)["own"]
        assert own["entrant"] == "Ace" and own["review"]["decisions"] > 0
    report(flip7, "cs/results")
    assert '"alice"' in (flip7.folder / "page.html").read_text()


@in_usual
def test_a_private_page_without_a_server_says_what_to_mend_and_offers_no_upload(browse, flip7):
    run_without_a_server(flip7)
    for name, state in ("Ace", "Your bot is rated"), ("bob", "Your entry was rejected"):
        report(flip7, "cs", "--bot", name, out=f"{name}.html")
        browse("unserved", flip7.folder / f"{name}.html", name=name, state=state)


def test_the_sites_counts_are_those_of_the_results_after_each_start_and_under_the_alias(flip7):
    found(flip7)
    counts = []
    for entrant in ("alice", "bob"):
        flip7.bot(f"cs/submissions/{entrant}.py", setup=f"# {entrant}")
        sheet = by_name(flip7.json("league", "cs", "--once", "--no-sandbox", "-j1"))
        assert (sheet[entrant]["status"], sheet[entrant]["cause"]) == ("rated", None)
        games = [{**game, "bots": [{"alice": "Ace"}.get(bot, bot) for bot in game["bots"]]}
                 for path in (flip7.folder / "cs/results").glob("*.jsonl") for game in flip7.games(path)]
        assert meetings_of(site_data(flip7)) == count_meetings(games)
        counts.append(len(games))
    assert counts[0] < counts[1]
    assert not [path for path in (flip7.folder / "cs/site").iterdir() if b"alice" in path.read_bytes()]
