"""`play` through a real terminal, under a parent that does a shell's job control and nothing else.

A real shell would put the terminal's mode back itself, and so hide a failure to."""

import os
import select
import signal
import subprocess
import sys
import termios

import pytest
from harness import PATIENCE

SHELL = """\
import fcntl, os, signal, sys, termios
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
signal.signal(signal.SIGTTOU, signal.SIG_IGN)
job = os.fork()
if job == 0:
    os.setpgid(0, 0)
    os.tcsetpgrp(0, os.getpid())
    # The hang-up ends a game that a test leaves unfinished, even if the tests run under nohup.
    for number in signal.SIGTTOU, signal.SIGTTIN, signal.SIGTSTP, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)
    os.execv(sys.argv[1], sys.argv[1:])
while os.WIFSTOPPED(status := os.waitpid(job, os.WUNTRACED)[1]):
    os.tcsetpgrp(0, os.getpgrp())
    input("Stopped$ ")
    os.tcsetpgrp(0, job)
    os.killpg(job, signal.SIGCONT)
sys.exit(os.waitstatus_to_exitcode(status))
"""
PROMPT = "q quits) "


class Terminal:
    def __init__(self, flip7, arguments, **variables):
        self.master, self.slave = os.openpty()
        self.usual_mode = self.mode()
        self.unread = b""
        env = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
        self.shell = subprocess.Popen(
            [sys.executable, "-c", SHELL, *flip7.command("play", *arguments)], cwd=flip7.folder, env=env,
            stdin=self.slave, stdout=self.slave, stderr=self.slave, start_new_session=True)

    def mode(self):
        return termios.tcgetattr(self.slave)

    def press(self, keys):
        os.write(self.master, keys.encode())

    def expect(self, text):
        """Returns the screen's new text, up to the end of `text`."""
        while text.encode() not in self.unread:
            assert select.select([self.master], [], [], PATIENCE)[0], f"no {text!r} in {self.unread!r}"
            self.unread += os.read(self.master, 65536)
        before, _, self.unread = self.unread.partition(text.encode())
        return before.decode() + text

    def finish(self):
        status = self.shell.wait(PATIENCE)
        assert self.mode() == self.usual_mode
        return status

    def close(self):
        os.close(self.master)
        os.close(self.slave)
        self.shell.kill()
        self.shell.wait()


@pytest.fixture
def play(flip7):
    terminals = []

    def start(*arguments, **variables):
        terminals.append(Terminal(flip7, arguments, **variables))
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.close()


def test_single_keys_play_a_game_without_enter(play):
    terminal = play("human", "stay-at 25", "--stack", "7,3,11,4,freeze", "--target", 18, NO_COLOR="1")
    screen = terminal.expect(PROMPT)
    assert "[7]" in screen and "[3]" in screen and "\x1b" not in screen
    terminal.press("?")
    assert "busts you 6.5% of the time: 6 of the 92" in terminal.expect(PROMPT)
    terminal.press("x")
    assert terminal.expect(PROMPT).startswith("x\r\n  That is not one of the choices")
    terminal.press("h")
    assert "hit or stay on 18?" in terminal.expect(PROMPT)
    terminal.press("h")
    assert "who gets the Freeze?" in terminal.expect(PROMPT)
    terminal.press("1")
    assert "plays the Freeze on stay-at-25" in terminal.expect(PROMPT)
    terminal.press("s")
    terminal.expect("human wins with 18.")
    assert terminal.finish() == 0


def test_special_keys_are_slips_whatever_letters_they_send(play):
    terminal = play("human", "--stack", "7")
    assert "\x1b[1m[7]\x1b[0m" in terminal.expect(PROMPT)
    for home_and_f4 in "\x1b[H", "\x1bOS", "\x1b[1;5H":
        terminal.press(home_and_f4)
        assert terminal.expect(PROMPT).startswith("\r\n  That is not one of the choices")


def test_a_large_table_waits_for_enter(play):
    terminal = play(*["human"] * 11, "--stack", "freeze,12,12,12,12,12,12,12,12,12", NO_COLOR="1")
    assert "then Enter" in terminal.expect(PROMPT)
    terminal.press("1")
    terminal.expect("1")
    terminal.press("0\r")
    assert "plays the Freeze on human#11" in terminal.expect(PROMPT)


@pytest.mark.parametrize("key, status", [("q", 0), ("\x04", 0), ("\x03", 130), ("\x1c", 131)])
def test_the_mode_is_restored_whichever_key_ends_the_game(play, key, status):
    terminal = play("human", "counter", "--stack", "1,2")
    terminal.expect(PROMPT)
    assert terminal.mode() != terminal.usual_mode
    terminal.press(key)
    assert terminal.finish() == status


def test_the_mode_is_restored_and_the_bot_ended_when_a_signal_comes_while_it_thinks(flip7, play):
    bot = flip7.bot("stuck.py", "print('pid', os.getpid(), 'thinks'); time.sleep(1000)")
    terminal = play(bot, "human", "--stack", "1,2", "--no-clock")
    pid = terminal.expect(" thinks").split()[-2]
    os.kill(os.tcgetpgrp(terminal.master), signal.SIGTERM)
    assert terminal.finish() == 143
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid), 0)


def test_ctrl_z_gives_the_terminal_back_and_fg_asks_again(play):
    terminal = play("human", "--stack", "7", "--target", 7)
    terminal.expect(PROMPT)
    # Many times, since flip7's processes wake from `fg` in no set order.
    for _ in range(50):
        terminal.press("\x1a")
        terminal.expect("Stopped$ ")
        assert terminal.mode() == terminal.usual_mode
        terminal.press("fg\n")
        assert "[7]" in terminal.expect(PROMPT)
    terminal.press("s")
    terminal.expect("human wins with 7.")
    assert terminal.finish() == 0


def test_a_game_among_bots_leaves_the_terminal_alone(flip7, play):
    bot = flip7.bot("waits.py", "print('thinks'); time.sleep(1000)")
    terminal = play(bot, "--stack", "1", "--no-clock")
    terminal.expect("thinks")
    assert terminal.mode() == terminal.usual_mode
