"""The pages in a browser. Each test makes a page, and a scenario of report_scenarios/ reads it."""

import json
import math

import pytest
from harness import json_lines
from report_browsers import browse, drivers, in_both, in_usual  # noqa: F401
from report_pages import FOUR, HOSTILE, count_meetings, multiply, report, run, run_hostile, shared, unpack

# flake8: noqa: F811

STUDENTS = ["student_alice", "student_amir", "student_amira", "student_bob",
            *(f"cs101_autumn_group_{group}_final_submission" for group in ("a", "b")),
            *(f"averyveryverylongnamewithoutanybreak{end}" for end in ("1", "12"))]


class Results:
    """Some results, with their page and what the commands say of them."""

    def __init__(self, flip7, *files, options=()):
        self.flip7, self.files = flip7, files
        self.data = report(flip7, *files, *options)
        self.page = flip7.folder / "page.html"
        self.bots = flip7.json("standings", *files)["bots"]
        self.names = [bot["name"] for bot in self.bots]
        self.games = flip7.games(files[0])
        self.met = count_meetings(self.games)

    def meeting(self, own, rival):
        """The counts, and whether a fair coin would give a gap so wide less than one time in twenty."""
        won, lost = (self.met.get(pair, (0, 0))[1] for pair in [(own, rival), (rival, own)])
        tail = sum(math.comb(won + lost, heads) for heads in range(min(won, lost) + 1)) / 2 ** (won + lost)
        return won, lost, tail < 0.025

    def cell(self, row, column):
        own, rival = self.names[row], self.names[column]
        won, lost, is_clear = self.meeting(own, rival)
        if won < lost:
            own, rival, won, lost = rival, own, lost, won
        games, _ = self.met.get((own, rival), (0, 0))
        words = (f"{own} and {rival} have not met." if games == 0 else
                 f"{own} and {rival} met in {games} game{'s' * (games > 1)}, and won none." if won == 0 else
                 f"{own} beats {rival} {won} to {lost}: more than luck explains." if is_clear else
                 f"{own} {'leads' if won > lost else 'is level with'} {rival} {won} to {lost}: "
                 "too close to call.")
        return {"row": row, "column": column, "words": words}


@shared
def four(flip7):
    run(flip7, *FOUR, games=400)
    return Results(flip7, "r.jsonl", options=["--title", "Week 1"])


@shared
def students(flip7):
    limits = (12, 16, 20, 24, 26, 28, 30, 45)
    run(flip7, *(f"{name}=stay-at {points}" for name, points in zip(STUDENTS, limits)), games=400)
    return Results(flip7, "r.jsonl")


@shared
def resubmitted(flip7):
    run(flip7, "bob=stay-at 15", "counter", "alice=stay-at 22", out="a.jsonl", games=60)
    run(flip7, "bob=stay-at 28", "counter", "alice=stay-at 22", out="b.jsonl", games=60)
    return Results(flip7, "a.jsonl", "b.jsonl")


@shared
def hopeless(flip7):
    """Two bots never win, one of them has a Chinese name, and one more cannot start."""
    run(flip7, "counter", "racer", "王小明=stay-at 0", "timid=stay-at 1", "absent=./absent",
        "--skip-broken", games=60)
    return Results(flip7, "r.jsonl")


def field_of(flip7, bots, games):
    run(flip7, *FOUR, "--target", 60)
    multiply(flip7, games=games, bots=bots)
    return Results(flip7, "many.jsonl")


@shared
def sixty(flip7):
    return field_of(flip7, bots=60, games=3000)


@shared
def thousand(flip7):
    return field_of(flip7, bots=1000, games=4000)


@shared
def crashing(flip7):
    bot = flip7.bot("crashy.py", """
        if ask["round"] == 2 and ask["game"] == 3:
            print("my own words", file=sys.stderr)
            1 / 0
        answer(ask)""")
    run(flip7, bot, "counter", "racer", "--seats", 3, "--logs", "logs", games=12)
    report(flip7, "r.jsonl", "--bot", "crashy", out="own.html")
    return Results(flip7, "r.jsonl")


@shared
def knockout(flip7):
    bots = [f"{name}=stay-at {20 + index}" for index, name in enumerate(STUDENTS[:5])]
    outcome = flip7.json("knockout", *bots, "--best-of", 5, "--seed", "s", "-j1", "--out", "k.jsonl")
    report(flip7, "k.jsonl")
    return {"page": flip7.folder / "page.html", "winner": outcome["winner"], "matches": outcome["matches"]}


@in_both
def test_the_page_has_its_title_its_date_and_the_ratings_with_their_margins(browse, four):
    browse("ratings", four.page, bots=four.bots, title="Week 1")


@in_both
def test_a_game_steps_by_keyboard_to_its_recorded_end(browse, four):
    browse("stepping", four.page, games=four.games)


@in_usual
def test_the_keys_pick_cells_and_play_and_leave_alone_a_replay_that_is_out_of_view(browse, four):
    browse("keyboard", four.page)


@in_usual
def test_a_link_holds_the_bot_the_game_and_the_step(browse, four):
    browse("link", four.page, name="racer")


@in_usual
def test_a_link_to_a_game_or_a_version_that_the_page_lacks_says_so_and_shows_no_other(browse, four):
    browse("deadLink", four.page, name="racer", game=four.data["replays"][0]["id"])


@in_usual
def test_the_address_keeps_up_with_the_replay_and_with_the_reader(browse, four):
    browse("address", four.page)


@in_usual
def test_after_a_choice_from_a_menu_the_keys_work_the_replay(browse, four, knockout):
    browse("menuKeys", four.page, menus=["#game", "#games-of"])
    browse("menuKeys", knockout["page"], link="#show=0&step=0", menus=["#pace"])


@in_usual
def test_bots_that_shared_games_and_won_none_have_met(browse, hopeless):
    cell = hopeless.cell(2, 3)
    assert "met in 60 games" in cell["words"]
    browse("winless", hopeless.page, **cell, name="timid", line="王小明0 to 0 in 60 games")


@in_usual
def test_a_search_finds_a_bot_that_was_left_out(browse, hopeless):
    browse("leftOut", hopeless.page, name="absent")


@in_both
def test_a_chinese_name_stands_upright_in_a_columns_heading(browse, hopeless):
    browse("upright", hopeless.page, name="王小明")


@in_usual
def test_a_link_to_a_game_shows_it_whole_even_if_it_is_the_last_thing_to_be_unpacked(browse, four):
    browse("slowReplay", four.page, name="racer", game=four.data["replays"][0]["id"])


@in_usual
def test_nothing_covers_a_heading_or_the_slider_on_a_small_screen(browse, four):
    browse("uncovered", four.page)


@in_usual
def test_a_cell_says_whether_luck_explains_it_and_the_colours_have_signs_and_a_key(browse, students):
    lopsided, even = students.cell(0, 7), students.cell(1, 2)
    assert "more than luck" in lopsided["words"] and "too close" in even["words"]
    browse("verdicts", students.page, lopsided=lopsided, even=even)


@in_usual
def test_names_that_share_a_start_can_be_told_apart_everywhere_on_a_phone(browse, students):
    browse("names", students.page, bots=students.bots)


@in_usual
def test_a_search_finds_a_bot_in_any_case_and_opens_its_page(browse, students):
    browse("search", students.page, sought="AMIR", found=[name for name in students.names if "amir" in name])


@in_usual
def test_a_bots_page_says_whom_it_beats_and_loses_to(browse, students):
    name, lists = "student_amir", {"beats": [], "close": [], "loses": []}
    for rival in set(students.names) - {name}:
        won, lost, is_clear = students.meeting(name, rival)
        standing = "close" if not is_clear else "beats" if won > lost else "loses"
        lists[standing].append(f"{rival}{won} to {lost}")
    assert all(lists.values())
    browse("rivals", students.page, link=f"#bot={name}", name=name, lists=lists)


@in_usual
def test_versions_are_numbered_and_dated_and_count_as_one_bot(browse, resubmitted):
    versions = [resubmitted.flip7.lines(name)[0]["bots"][0]["version"] for name in resubmitted.files]
    browse("versions", resubmitted.page, entrant="bob", entrants=3,
           names=[f"bob@{version[:4]}" for version in versions])


@in_usual
def test_a_bot_has_a_win_and_a_loss_to_watch_and_the_page_says_of_which_run(browse, resubmitted):
    for seen in browse("winAndLoss", resubmitted.page, name="alice"):
        assert "--run" in seen["command"]
        told = resubmitted.flip7.shell(seen["command"].replace("RESULTS", "a.jsonl b.jsonl") + " --json")
        *_, last = (line for line in json_lines(told.stdout) if "totals" in line)
        assert list(map(str, last["totals"])) == seen["totals"]


@in_usual
def test_sixty_bots_are_all_listed_and_any_cell_shows_with_its_names_and_its_counts(browse, sixty):
    browse("sixty", sixty.page, bots=sixty.bots, words=sixty.cell(39, 40)["words"])


@in_usual
def test_among_a_thousand_bots_every_bot_and_pair_can_be_reached_and_printed(browse, thousand):
    browse("thousand", thousand.page, bots=thousand.bots, words=thousand.cell(3, 999)["words"])


@in_usual
def test_the_sequel_tells_of_picks_and_of_cards_that_change_hands_and_shows_scores_below_zero(browse, flip7):
    run(flip7, *FOUR, "--rules", "brutal", games=40)
    data = report(flip7, "r.jsonl", "--bot", "random")
    frames = [(f"#bot=&game={replay['id']}&step={step}", frame) for replay in data["replays"]
              for step, frame in enumerate(unpack(replay["frames"]))]

    def link(wanted):
        return next(link for link, frame in frames if wanted(frame, frame.get("effects", [])))

    def moves(effects):
        return [effect["target"] >= 0 for effect in effects if effect["kind"] == "transfer"]

    browse("sequel", flip7.folder / "page.html", captions={
        link(lambda frame, effects: frame["kind"] == "pick" and not effects): r" picks .+\.$",
        link(lambda frame, effects: frame["kind"] == "pick" and moves(effects) == [True]):
            r"^\S+ takes \S+'s [^.]+\.( \S+ busts!)?$",
        link(lambda _, effects: moves(effects) == [True, True]): r"\. \S+ gets \S+'s .+\. \S+ gets \S+'s ",
        link(lambda frame, effects: frame["kind"] == "hit" and moves(effects) == [False] * 3):
            r"draws Unlucky 7\. \S+ loses .+, .+ and .+\.$",
        link(lambda frame, _: frame.get("card") == "bonus"): " (keeps the bonus|turns the bonus against)",
    }, below=link(lambda frame, _: any(total < 0 and points < 0 for _, total, points, *_ in frame["changes"])))


@in_usual
def test_at_eighteen_seats_on_a_phone_the_acting_seat_and_its_caption_stay_in_view(browse, flip7):
    run(flip7, *FOUR, "--seats", 18, "--target", 50, games=18)
    report(flip7, "r.jsonl", "--game", 0)
    browse("crowd", flip7.folder / "page.html", game=0)


@in_usual
@pytest.mark.parametrize("seats", [4, 6])
def test_every_seat_shows_on_a_phone_either_way_up_even_beside_a_long_hand(browse, four, flip7, seats):
    if seats != 4:
        run(flip7, *FOUR, "--seats", seats, games=60)
    results = four if seats == 4 else Results(flip7, "r.jsonl")
    cards, game, step = max((len(change[5].split()), replay["id"], step) for replay in results.data["replays"]
                            for step, frame in enumerate(unpack(replay["frames"]))
                            for change in frame["changes"] if change[0] == frame["seat"])
    assert cards >= (11 if seats == 4 else 10)
    browse("longHand", results.page, link=f"#game={game}&step={step}", cards=cards, seats=seats)


@in_usual
def test_after_a_crash_the_replay_says_that_the_referee_moves(browse, crashing):
    browse("crash", crashing.page, name="crashy")


@in_usual
def test_a_private_page_opens_its_fault_and_its_costliest_moves_in_the_replay(browse, crashing):
    flip7 = crashing.flip7
    question = browse("own", flip7.folder / "own.html", name="crashy",
                      review=flip7.json("review", "r.jsonl", "--bot", "crashy"))
    assert json.loads(question)["game"] == 3
    again = flip7("check", "--ask", flip7.write("question.json", question), "crashy.py", status=None)
    assert "ZeroDivisionError" in again.stdout + again.stderr


@in_usual
def test_the_bracket_has_every_match_with_its_score_and_its_deciding_game(browse, knockout):
    browse("bracket", **knockout)


@in_usual
def test_a_match_in_which_both_always_forfeit_says_why_it_went_to_the_better_seed(browse, flip7):
    dead = flip7.bot("dead.py", "sys.exit(1)")
    flip7("knockout", f"dead={dead}", f"dead2={dead}", "--best-of", 1, "-j1", "--out", "k.jsonl")
    report(flip7, "k.jsonl")
    browse("forfeited", flip7.folder / "page.html",
           words="dead goes ahead of dead2 as the better seed: both forfeited every game.")


@in_both
def test_the_show_plays_each_deciding_game_and_gives_nothing_away(browse, knockout):
    browse("show", **knockout)


@in_usual
def test_every_kind_of_page_passes_axe_light_and_dark_on_a_phone_and_a_laptop(browse, crashing, resubmitted,
                                                                              knockout):
    game = resubmitted.data["replays"][0]["id"]
    browse("accessible", resubmitted.page, link=f"#game={game}&step=40&row=1+counter&column=1+bob",
           more=["#bot=bob"])
    browse("accessible", crashing.flip7.folder / "own.html", more=[])
    browse("accessible", knockout["page"], more=["#show=1", "#show=1&step=9999"])


@in_usual
def test_hostile_names_and_titles_stay_text_and_fit_a_phone(browse, flip7):
    run_hostile(flip7)
    title = "</title>" + HOSTILE[2]
    report(flip7, "r.jsonl", "--title", title)
    browse("hostile", flip7.folder / "page.html", names=HOSTILE, title=title)


@in_usual
def test_a_run_without_games_yet_says_so(browse, flip7):
    run(flip7, *FOUR, games=4)
    report(flip7, flip7.write("empty.jsonl", (flip7.folder / "r.jsonl").read_text().splitlines(True)[0]))
    browse("empty", flip7.folder / "page.html")
