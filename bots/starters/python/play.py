"""Tries out a bot against simple rivals, with nothing but Python. They hit until they have 25 points.

    python3 play.py                       this folder's bot
    python3 play.py --rules vengeance     in the sequel
    python3 play.py "node other/bot.js"   a bot in any language
    python3 play.py --show                one game, card by card
    python3 play.py --zip                 makes hand-in.zip
"""

from __future__ import annotations

import argparse
import contextlib
import io
import json
import os
import queue
import random
import shlex
import signal
import subprocess
import sys
import threading
import zipfile
from pathlib import Path
from typing import Any

from simulator import FirstGame, Move, Position, Question, Sequel, greeting

FOLDER = Path(__file__).resolve().parent
STARTUP_MS = 10000
MOST_FAULTS_IN_A_ROW = 10
MOST_QUESTIONS_IN_A_ROUND = 1000  # As the referee has it: after these, everybody stays.


class Fault(Exception):
    """What the bot did wrong. It loses that game."""


class Bot:
    """One process of the bot. A thread uses its pipes, since Windows cannot wait on a pipe with a timeout."""

    def __init__(self, launch: dict[str, Any]) -> None:
        self.process = subprocess.Popen(stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True,
                                        **launch)
        self.messages: queue.SimpleQueue[Question | None] = queue.SimpleQueue()
        self.replies: queue.SimpleQueue[Question | Fault] = queue.SimpleQueue()
        self.asked = 0
        threading.Thread(target=self.converse, daemon=True).start()

    def converse(self) -> None:
        assert self.process.stdin and self.process.stdout
        with contextlib.suppress(OSError), self.process.stdin as pipe:
            while message := self.messages.get():
                pipe.write(json.dumps(message, separators=(",", ":")).encode() + b"\n")
                pipe.flush()
                self.replies.put(self.read_reply())
        self.replies.put(Fault("it ended without answering"))

    def read_reply(self) -> Question | Fault:
        assert self.process.stdout
        while line := self.process.stdout.readline(1 << 16).decode("utf-8-sig", "replace"):
            if line.lstrip().startswith("{"):
                try:
                    reply: Question = json.loads(line)
                except ValueError:
                    return Fault(f"it printed {line.strip()[:200]!a}, which is not JSON")
                if "move" in reply or reply.get("type", "ready") == "ready":
                    return reply
            if line.strip():
                print(line.rstrip(), file=sys.stderr)
        return Fault("it ended without answering")

    def tell(self, message: Question, milliseconds: int) -> Question:
        self.messages.put(message)
        try:
            reply = self.replies.get(timeout=milliseconds / 1000)
        except queue.Empty:
            reply = Fault(f"it gave no answer in {milliseconds} ms. Does it loop for ever, or not flush?")
        if isinstance(reply, Fault):
            raise reply
        return reply

    def ask(self, question: Question) -> Move:
        self.asked += 1
        reply = self.tell({**question, "id": self.asked}, question["time_ms"])
        moves: dict[str, Move] = {str(move): move for move in question["legal"]}
        number, move = (str(reply.get(name)).lower().removesuffix(".0") for name in ("id", "move"))
        if number != str(self.asked) or move not in moves:
            raise Fault(f"it answered {json.dumps(reply)[:200]}, but the id is {self.asked}, and the legal "
                        f"moves are {json.dumps(question['legal'])}")
        return moves[move]

    def stop(self, seconds_to_exit: float) -> None:
        self.messages.put(None)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds_to_exit)
        with contextlib.suppress(OSError):  # Ends what it started too.
            if sys.platform != "win32":
                os.killpg(self.process.pid, signal.SIGKILL)
            elif self.process.poll() is None:
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(self.process.pid)], capture_output=True)
        self.process.kill()
        self.process.wait()


def how_to_launch(words: list[str]) -> dict[str, Any]:
    launch: dict[str, Any] = {}
    if not words:
        settings = json.loads((FOLDER / "bot.json").read_bytes())
        words = [settings["command"]] if isinstance(settings["command"], str) else settings["command"]
        launch = {"cwd": FOLDER, "env": {**os.environ, **settings.get("env", {})}}
    if len(words) == 1 and not os.path.isfile(words[0]):
        words = shlex.split(words[0].replace("\\", "\\\\") if sys.platform == "win32" else words[0])
    if words[0] in ("python", "python3"):  # Windows has no python3.
        words = [sys.executable, *words[1:]]
    return {**launch, "args": [sys.executable, *words] if words[0].endswith(".py") else words}


def play_game(bot: Bot, game: int, options: argparse.Namespace) -> bool:
    """Returns whether the bot won. It moves one seat on with each game."""
    position = Position.new_game(options.seats, options.rules, options.target)
    cards, dice = (random.Random(f"{options.seed} {game} {use}") for use in ("cards", "dice"))
    mine: int = game % options.seats
    asked = 0
    names = [f"seat {seat}" + " (you)" * (seat == mine) for seat in range(options.seats)]
    while position.need != "nothing":
        seat, this_round = position.actor, position.round
        asked += position.need != "card"
        if position.need == "card":
            step: Move = position.random_card(cards)
        elif seat == mine and asked <= MOST_QUESTIONS_IN_A_ROUND:
            step = bot.ask({**position.to_question(), "game": game, "time_ms": options.move_ms, "more": 0,
                            "rand": dice.getrandbits(31)})
        else:
            hits = position.need == "turn" and position.me.points < 25 and asked <= MOST_QUESTIONS_IN_A_ROUND
            step = "hit" if hits else position.legal_moves()[0]
        if options.show:
            show_step(position, step, names)
        else:
            position.step(step)
        if position.round != this_round:
            asked = 0
    if options.show:
        print(f"The winner is {names[position.winner() or 0]}.")
    return position.winner() == mine


def show_step(position: Position, step: Move, names: list[str]) -> None:
    before = position.copy()
    position.step(step)
    if before.need == "target":
        did = f"aims {before.card} at {names[step] if isinstance(step, int) else step}"
    else:
        did = f"draws {step}" if before.need == "card" else f"{step}s"
    print(f"{names[before.actor]} {did}")
    if position.round != before.round or position.need == "nothing":
        totals = (f"{name} has {player.total}" for name, player in zip(names, position.players))
        print(f"After round {before.round}, {', '.join(totals)}.\n")
        return
    for name, old, new in zip(names, before.players, position.players):
        if old != new:
            hand = " ".join(card for card in position.deck if card in new.hand)
            print(f"    {name}: [{hand}] {new.points} points, {new.status}")


def play_games(launch: dict[str, Any], options: argparse.Namespace) -> None:
    bot: Bot | None = None
    games = wins = faults = in_a_row = 0
    try:
        while games < (1 if options.show else options.games) and in_a_row < MOST_FAULTS_IN_A_ROW:
            try:
                if not bot:
                    bot = Bot(launch)
                    hello = greeting(options.seats, options.rules, options.target, options.move_ms)
                    if bot.tell(hello, max(STARTUP_MS, options.move_ms)).get("events"):
                        sys.exit("This bot asks for events, which play.py does not send. Use flip7 run.")
                wins += play_game(bot, games, options)
                in_a_row = 0
            except Fault as fault:
                print(f"Your bot loses game {games}: {fault}", flush=True)
                assert bot
                bot.stop(0)
                in_a_row += 1 if bot.asked else MOST_FAULTS_IN_A_ROW  # One that cannot start gets one try.
                bot, faults = None, faults + 1
            games += 1
    finally:
        if bot:
            bot.stop(2)
    if not options.show:
        share = (wins + 2) / (games + 4)  # Agresti and Coull's 95% margin, which holds for few wins too.
        margin = 1.96 * (share * (1 - share) / (games + 4)) ** 0.5
        print(f"Your bot won {wins / games:.1%} +/- {margin:.1%} of {games} games. "
              f"A fair share is {1 / options.seats:.1%}.")
    if faults:
        print(f"It lost {faults} of them by a fault. To play these games again, add --seed {options.seed}")


def make_zip() -> None:
    archive = FOLDER / "hand-in.zip"
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
        for parent, folders, files in os.walk(FOLDER):
            folders[:] = [name for name in folders if name[0] != "." and name != "__pycache__"
                          and not Path(parent, name, "pyvenv.cfg").exists()]
            for path in (Path(parent, name) for name in sorted(files)):
                if path not in (archive, FOLDER / "play.py") and path.name[0] != ".":
                    packed.write(path, path.relative_to(FOLDER))
        print(f"Hand in {archive}, which holds {', '.join(packed.namelist())}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("command", nargs="*", help="the bot, in quotes if it has options of its own")
    parser.add_argument("--rules", default="classic", choices=FirstGame.RULE_SETS + Sequel.RULE_SETS)
    parser.add_argument("--games", type=int, default=1000, help="default 1000")
    parser.add_argument("--seats", type=int, default=4, choices=range(2, 19), metavar="N", help="default 4")
    parser.add_argument("--target", type=int, default=200, help="the total that ends a game; default 200")
    parser.add_argument("--move-ms", type=int, default=1000, help="the time for a move; default 1000")
    parser.add_argument("--seed", default=str(random.randrange(10 ** 6)), help="repeats the same cards")
    parser.add_argument("--show", action="store_true", help="show one game")
    parser.add_argument("--zip", action="store_true", help="pack this folder, to hand in")
    options = parser.parse_args()
    if min(options.games, options.target, options.move_ms) < 1:
        parser.error("--games, --target and --move-ms must be at least 1")
    if isinstance(sys.stdout, io.TextIOWrapper):  # A file's name may not fit Windows' code page.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if options.zip:
            make_zip()
        else:
            play_games(how_to_launch(options.command), options)
    except KeyboardInterrupt:
        sys.exit(130)
    except (OSError, ValueError, LookupError) as error:
        where = "this folder" if options.zip else " ".join(options.command) or "the command in bot.json"
        sys.exit(f"play.py: check {where}: {error}")


if __name__ == "__main__":
    main()
