"""A league's pages: in a browser while it runs, and what they keep from one start to the next."""

import pytest
from harness import by_name, wait_for
from leagues import League, source
from machine import need_sandbox
from mishaps import LONG_MS
from report_browsers import browse, drivers, in_usual  # noqa: F401
from report_pages import count_meetings, data_of, meetings_of, report, shared

pytestmark = pytest.mark.classes

# flake8: noqa: F811

ASSIGNMENT = """\
# Week 3

Beat **counter**. Read [the notes](https://example.org/notes?a=1&amp;b=2), and not [this](javascript:alert(1)).
![A plot](https://example.org/plot.png)

<!-- the answer is 25 -->

<script>document.title = "hit"</script>

| Hand in |
|---|
| a &amp; b |
"""


def crashy(league, entry):
    """A bot that crashes in a tenth of its games, but only once that entry has passed its check."""
    return source(on_question="1 / 0 if HAS_PASSED and ask['game'] % 10 == 7 else answer(ask)",
                  setup=f"HAS_PASSED = os.path.exists('{league.folder}/kept/{entry}/verdict.json')")


def found(flip7, **rules):
    """No clock runs out on a busy machine, which would reject an entry or change what it plays."""
    league = League(flip7, **{"margin": 150, "seats": 2, "target": 100, "move_ms": LONG_MS,
                              "startup_ms": LONG_MS, **rules})
    league.write("entrants.csv", "name,alias\nalice,Ace\nbob,Bee\ncarol,Cat\n")
    return league


def serve(league):
    league.serve()
    wait_for((league.folder / "site/stamp.js").exists, "the first publishing")
    return league.address.rstrip("/") + "/"


@shared
def stopped(flip7):
    """Alice's bot is sound, Bob's is rejected, and Carol's crashes now and then. The folder has been moved."""
    league = found(flip7)
    league.hand_in("alice", source(setup="print('words of alice', file=sys.stderr)"))
    league.hand_in("bob", "words_of_bob(")
    league.hand_in("carol", crashy(league, "carol/0001"))
    league.run()
    league.folder.rename(flip7.folder / "moved")
    return flip7


@in_usual
def test_a_page_opened_from_the_disk_gains_a_newcomer_with_no_reload(browse, flip7):
    league = found(flip7)
    league.run()
    league.start()
    site = league.folder / "site"
    browse("watchTable", site / "index.html", site=site.as_uri(), alias="Ace",
           source=str(flip7.folder / flip7.bot("new.py")), target=str(league.folder / "submissions/alice.py"))


@in_usual
def test_the_served_page_says_who_is_being_rated(browse, flip7):
    league = found(flip7, bots=["counter"], margin=1)
    league.hand_in("alice", source(on_question="time.sleep(0.002); answer(ask)"))
    browse("beingRated", serve(league), alias="Ace")


@in_usual
def test_a_student_with_only_their_link_reads_tries_and_hands_in_until_their_deadline(browse, flip7):
    need_sandbox()
    league = found(flip7, sandbox=True, points="1300=50,counter=100", deadline="2098-01-05 12:00")
    class_list = "name,alias,deadline\nalice,Ace,{}\n"
    league.write("entrants.csv", class_list.format("2099-06-05 12:00"))
    league.write("assignment.md", ASSIGNMENT)
    site = serve(league)
    with open(flip7.folder / "large.zip", "wb") as large:
        large.truncate(1 << 30)
    browse("student", site + league.link("alice")[1:], site=site, alias="Ace", mayLog="404",
           broken=str(flip7.folder / flip7.write("my bot.py", "def (")), tooLarge=large.name,
           sound=str(flip7.folder / flip7.write("bot.py", source(setup="print('my own words', file=sys.stderr)"))),
           edits={"deadline": [str(league.folder / "entrants.csv"), class_list],
                  "links": [str(league.folder / "links.csv"), "name,token,path\n"]})


def test_a_report_gives_an_entrant_their_private_page_without_a_server(stopped):
    alice = report(stopped, "moved", "--bot", "ALICE")["own"]
    assert (alice["submission"]["status"], alice["submission"]["fileName"]) == ("rated", "bot.py")
    assert "ok    greeting" in alice["submission"]["checkLines"] and alice["review"]["decisions"] > 0
    assert "words of alice" in alice["log"]["text"]
    assert "words_of_bob" not in (stopped.folder / "page.html").read_text()
    bob = report(stopped, "moved", "--bot", "bob")["own"]
    assert bob["submission"]["status"] == "rejected" and "words_of_bob" in bob["cause"]
    assert "alice" not in (stopped.folder / "page.html").read_text()


def test_a_report_of_a_league_shows_aliases_marks_the_house_and_takes_either_name(stopped):
    assert {bot["name"]: bot["isHouse"] for bot in report(stopped, "moved")["bots"]} == {
        "Ace": False, "Cat": False, "counter": True, "house": True}
    assert "alice" not in (stopped.folder / "page.html").read_text()
    version = by_name(stopped.json("standings", "moved"))["alice"]["version"]
    for name in "alice", "Ace", f"alice@{version[:4]}":
        own = report(stopped, "moved", "--bot", name)["own"]
        assert own["entrant"] == "Ace" and own["review"]["decisions"] > 0
    assert "alice" in by_name(report(stopped, "moved/results"))


@in_usual
def test_the_house_bots_are_marked_and_the_headline_is_about_the_entrants(browse, stopped):
    site = stopped.folder / "moved/site"
    browse("house", site / "index.html", site=site.as_uri(), house=["counter", "house"], entrants=["Ace", "Cat"])


@in_usual
@pytest.mark.parametrize("name, state, lead, says", [
    ("Ace", "Your bot is rated", ["submission", "versions"], "words of alice"),
    ("Bee", "Your entry was rejected", ["submission", "log"], "SyntaxError"),
    ("Cat", "Your bot plays, but it has faults", ["submission", "faults"], "It crashed.*[^]*ZeroDivisionError")])
def test_a_private_page_leads_with_what_to_mend_and_without_a_server_offers_no_upload(browse, stopped, name,
                                                                                      state, lead, says):
    report(stopped, "moved", "--bot", name, out=f"{name}.html")
    browse("unserved", stopped.folder / f"{name}.html", name=name, state=state, lead=lead, says=says)


@in_usual
def test_a_version_that_is_set_aside_leads_the_page_with_its_own_faults(browse, flip7):
    league = found(flip7)
    for text in source(), crashy(league, "alice/0002"):
        league.hand_in("alice", text)
        league.run()
    report(flip7, league.folder, "--bot", "alice")
    browse("unserved", flip7.folder / "page.html", name="Ace v1", lead=["submission", "faults"],
           state="Your new version was set aside for its faults", says="are of v2[^]*ZeroDivisionError")


def test_the_sites_counts_are_those_of_the_results_after_each_start_and_under_the_alias(flip7):
    league = found(flip7)
    aliases = {"alice": "Ace", "bob": "Bee"}
    counts = []
    for entrant in aliases:
        league.hand_in(entrant, source(setup=f"# {entrant}"))
        row = league.grades()[entrant]
        assert (row["status"], row["cause"]) == ("rated", None)
        games = [{**game, "bots": [aliases.get(bot, bot) for bot in game["bots"]]} for game in league.games()]
        data = data_of(league.folder / "site/index.html")
        assert data["table"]["games"] == len(games)
        assert meetings_of({**data["table"], **data["detail"]}) == count_meetings(games)
        counts.append(len(games))
    assert counts[0] < counts[1]
    assert not [path for path in (league.folder / "site").iterdir() if b"alice" in path.read_bytes()]
