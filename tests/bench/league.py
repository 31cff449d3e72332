"""The league's benchmarks, as docs/league.md reports them. Linux only, and run from the build folder."""

import asyncio
import csv
import http.client
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from timing import BUILD, FLIP7, show

POLL_SECONDS, OWN_SECONDS, DETAIL_SECONDS = 2, 30, 60  # As in web/report/live.js.
BOT = """\
import json, sys
for line in sys.stdin:
    ask = json.loads(line)
    if ask["type"] == "hello":
        print('{{"type": "ready", "games": 64}}', flush=True)
    elif ask["type"] in ("turn", "target"):
        me = ask["players"][ask["you"]]
        lead = max(player["total"] for player in ask["players"])
        move = "hit" if ask["type"] == "turn" and {hits} else ask["legal"][0]
        print(json.dumps({{"id": ask["id"], "move": move}}), flush=True)
"""
STYLES = ['me["points"] < {0}', 'me["points"] < {0} + (lead - me["total"]) / 8',
          'me["points"] < {0} + 20 * me["second_chance"] and me["total"] + me["points"] < 200']


def flip7(*arguments: object) -> Any:
    done = subprocess.run([FLIP7, *map(str, arguments), "--json"], capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return json.loads(done.stdout)


class Served:
    def __init__(self, folder: Path, *options: str) -> None:
        began = time.perf_counter()
        self.folder = folder
        self.peak_mb = 0.0
        self.process = subprocess.Popen([FLIP7, "league", folder, "--serve", "0", *options], text=True,
                                        stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        assert self.process.stdout
        self.port = int(self.process.stdout.readline().rstrip("/\n").rpartition(":")[2])
        self.start_seconds = time.perf_counter() - began
        with open(folder / "links.csv") as links:
            self.links = {row["name"]: "/" + row["path"] for row in csv.DictReader(links)}

    def own_processes(self, pid: int) -> Iterator[int]:
        """The league and its forks, without the bots."""
        try:
            if Path(f"/proc/{pid}/exe").resolve() == FLIP7.resolve():
                yield pid
                for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
                    yield from self.own_processes(int(child))
        except OSError:
            return

    def processor_seconds(self) -> float:
        ticks = 0
        for pid in self.own_processes(self.process.pid):
            ticks += sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:17]))
        return ticks / os.sysconf("SC_CLK_TCK")

    def note_memory(self) -> None:
        kib = 0
        for pid in self.own_processes(self.process.pid):
            try:
                kib += int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
            except (OSError, IndexError):
                pass
        self.peak_mb = max(self.peak_mb, kib * 1024 / 1e6)

    def table(self) -> Any:
        return json.loads((self.folder / "site/standings.json").read_text())

    def row(self, name: str) -> Any:
        return next(row for row in self.table()["bots"] if row["name"] == name)

    def until(self, condition: Callable[[], object]) -> float:
        began = time.perf_counter()
        while not condition():
            assert self.process.poll() is None, "the league has stopped"
            self.note_memory()
            time.sleep(0.25)
        return time.perf_counter() - began

    def come_to_rest(self) -> None:
        """Then only the league and the three processes of its server are left."""
        looks: list[bool] = []

        def is_resting() -> bool:
            looks.append(len(list(self.own_processes(self.process.pid))) <= 4)
            return looks[-4:] == [True] * 4 and all(row["status"] == "rated" for row in self.table()["bots"])
        self.until(is_resting)

    def resubmit(self, name: str, text: str) -> float:
        """Seconds until the new version has a rating in public."""
        old = self.row(name)["version"]
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.request("PUT", self.links[name] + "bot.py", text)
        assert connection.getresponse().status == 202
        return self.until(lambda: self.row(name)["version"] != old and self.row(name)["elo"])

    def idle_share(self) -> float:
        self.come_to_rest()
        before = self.processor_seconds()
        time.sleep(15)
        return (self.processor_seconds() - before) / 15


@contextmanager
def served(folder: Path, *options: str) -> Iterator[Served]:
    league = Served(folder, *options)
    try:
        yield league
    finally:
        league.process.terminate()
        league.process.wait()


def write_class(folder: Path) -> list[Path]:
    (folder / "submissions").mkdir(parents=True)
    paths = [folder / f"submissions/student{number:02}.py" for number in range(30)]
    for number, path in enumerate(paths):
        path.write_text(BOT.format(hits=STYLES[number % 3].format(19 + number // 3)))
    return paths


def bench_class(scratch: Path) -> None:
    bots = write_class(scratch / "class")
    sheet = flip7("league", scratch / "class", "--once")
    assert all(row["margin"] <= 15 for row in sheet["bots"]), sheet
    plain = flip7("run", *bots, "counter", "racer", "champion", "--games", 12000,
                  "--out", scratch / "run.jsonl")
    needed = plain["games"] * (max(row["margin"] for row in plain["bots"]) / 15) ** 2
    show("games until every margin is within 15 Elo", f"{sheet['games']:,}, and {needed:,.0f} for run",
         "a third", 3 * sheet["games"] <= needed)
    with served(scratch / "class") as league:
        league.come_to_rest()
        seconds = league.resubmit("student00", BOT.format(hits='me["points"] < 26'))
        show("a resubmission's first rating", f"{seconds:.1f} s", "30 s", seconds < 30)
        share = league.idle_share()
        show("an idle league's share of a processor", f"{share:.2%}", "1%", share < 0.01)


class Page:
    """Asks for what an open private page does, which is more than a public one."""

    def __init__(self, link: str, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.link, self.reader, self.writer = link, reader, writer
        self.seen: dict[str, bytes] = {}

    async def get(self, path: str) -> bytes:
        self.writer.write(f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        head = await self.reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        return await self.reader.readexactly(int(head.lower().split(b"content-length:")[1].split()[0]))

    async def poll_once(self) -> None:
        await asyncio.sleep(random.uniform(0, POLL_SECONDS))
        own = self.link + "own.json"
        for polled, loaded in (("/stamp.js", "/table.js"), (self.link + "status.json", own)):
            if self.seen.get(polled) != (news := await self.get(polled)):
                self.seen[polled] = news
                await self.get(loaded)
        for path, period in ((own, OWN_SECONDS), ("/detail.js", DETAIL_SECONDS)):
            if random.random() < POLL_SECONDS / period:
                await self.get(path)


class GameCounter:
    """Reads only what is new, so that counting takes next to nothing from the games."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.read_to: dict[Path, int] = {}

    def new_games(self) -> int:
        games = 0
        for path in self.folder.glob("results/*"):
            with open(path, "rb") as results:
                results.seek(self.read_to.get(path, 0))
                lines = results.read().rpartition(b"\n")[0]
            self.read_to[path] = self.read_to.get(path, 0) + len(lines)
            games += lines.count(b'"type":"game"')
        return games


async def games_a_second(counter: GameCounter, pages: list[Page]) -> float:
    counter.new_games()
    began = time.perf_counter()
    await asyncio.gather(asyncio.sleep(POLL_SECONDS), *(page.poll_once() for page in pages))
    return counter.new_games() / (time.perf_counter() - began)


async def slowings_by_browsers(league: Served, rounds: int) -> list[float]:
    links = list(league.links.values())
    pages = [Page(links[each % len(links)], *await asyncio.open_connection("127.0.0.1", league.port))
             for each in range(200)]
    counter = GameCounter(league.folder)
    # Alone comes first and last in a round, so that a steady drift in the machine's speed cancels.
    rates = [[await games_a_second(counter, polling) for polling in ([], pages, pages, [])]
             for _ in range(rounds)]
    for page in pages:
        page.writer.close()
    usual = statistics.mean(before + after for before, *_, after in rates)
    return [(before + after - sum(watched)) / usual for before, *watched, after in rates]


def bench_browsers(scratch: Path) -> None:
    write_class(scratch / "busy")
    with served(scratch / "busy", "--margin", "0.1", "--no-sandbox") as league:
        league.until(lambda: sum(row["games"] > 100 for row in league.table()["bots"]) == 33)
        slowings = asyncio.run(slowings_by_browsers(league, 50))  # One round varies by more than the target.
    mean, error = statistics.mean(slowings), statistics.stdev(slowings) / len(slowings) ** 0.5
    show("how much 200 browsers slow the games", f"{mean:.1%} +/- {error:.1%}", "10%", mean < 0.1)


def make_term(folder: Path, versions: int) -> None:
    folder.mkdir()
    for points in (20, 23, 26, 30):
        (folder / f"style-{points}.py").write_text(BOT.format(hits=f'me["points"] < {points}'))
    (folder / "league.json").write_text('{"bots": ["house=stay-at 26"], "anchor": "house=1500"}')
    trial = flip7("run", "house=stay-at 26", "random", "--games", 4, "--out", folder / ".trial")
    house = next(row["version"] for row in trial["bots"] if row["name"] == "house")
    subprocess.run([BUILD / "tests/league/make_term", folder, str(versions), house], check=True)


def measure_term(folder: Path, label: str) -> None:
    with served(folder) as league:
        show(f"{label}: starting again", f"{league.start_seconds:.1f} s", "10 s", league.start_seconds < 10)
        league.come_to_rest()
        rules = json.loads((folder / "league.json").read_text())
        (folder / "league.json").write_text(json.dumps({**rules, "title": (title := str(time.time()))}))
        seconds = league.until(lambda: league.table()["title"] == title)
        show(f"{label}: from a new title to the site", f"{seconds:.1f} s", "5 s", seconds < 5)
        league.come_to_rest()
        games, processor, first = league.table()["games"], league.processor_seconds(), 0.0
        for number in range(3):
            first += league.resubmit(f"student00{number}", BOT.format(hits='me["points"] < 25')) / 3
            league.come_to_rest()
        games, processor = league.table()["games"] - games, league.processor_seconds() - processor
        show(f"{label}: a resubmission's games, processor time, first rating",
             f"{games / 3:,.0f}, {processor / 3:.1f} s, {first:.1f} s")
        show(f"{label}: peak memory", f"{league.peak_mb:.0f} MB", "500 MB", league.peak_mb < 500)
        share = league.idle_share()
        show(f"{label}: idle", f"{share:.2%}", "1%", share < 0.01)


def bench_term(scratch: Path) -> None:
    for label, versions in (("week 1", 400), ("last week", 5000)):
        make_term(scratch / "term", versions)
        with served(scratch / "term") as league:
            show(f"{label}: the first start, with nothing in work/", f"{league.start_seconds:.1f} s")
            league.come_to_rest()
        measure_term(scratch / "term", label)
        shutil.rmtree(scratch / "term")


def main() -> None:
    sections = {"class": bench_class, "browsers": bench_browsers, "term": bench_term}
    for name in sys.argv[1:] or sections:
        print(name, flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            sections[name](Path(scratch))


if __name__ == "__main__":
    main()
