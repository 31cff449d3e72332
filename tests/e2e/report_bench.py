"""For `make bench-pages`: what a page costs to make and to open."""

import os
import statistics

from report_browsers import launch, play
from report_pages import FOUR, multiply, run

OPENINGS = 5


def make_page(flip7, games, bots):
    multiply(flip7, games=games, bots=bots)
    process = flip7.start("report", "many.jsonl", "--out", f"{bots}.html")
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    page = flip7.folder / f"{bots}.html"
    print(f"{bots:,} bots, {games:,} games: {page.stat().st_size / 2**20:.1f} MiB, made in "
          f"{usage.ru_utime + usage.ru_stime:.1f} s of processor time")
    return page


def test_the_cost_of_a_page(flip7):
    run(flip7, *FOUR)
    sizes = [(5, 4000), (60, 20000), (1000, 100000)]
    pages = {bots: make_page(flip7, games, bots) for bots, games in sizes}
    driver = launch("chromium")
    for bots, page in pages.items():
        for measure, taken in play(driver, "opening", page, times=OPENINGS).items():
            print(f"{bots:,} bots open in {statistics.median(taken):.0f} ms of {measure} time "
                  f"({min(taken):.0f} to {max(taken):.0f})")
    driver.communicate()
