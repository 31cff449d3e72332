"""The installed Bash completion and manual page."""

import os
import pty
import re
import select
import subprocess

import pytest
from harness import PATIENCE, PREFIX, SOURCE, need
from pages import user_env

COMPLETION = PREFIX / "share/bash-completion/completions/flip7"
PAGE = PREFIX / "share/man/man1/flip7.1"
ASK = """
    source "$0"; COMP_WORDS=(flip7 "$@"); COMP_CWORD=$#
    _flip7 flip7 "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; printf '%s\\n' "${COMPREPLY[@]}"
"""


def offers(flip7, *words):
    done = flip7.execute(["bash", "-uc", ASK, COMPLETION, *words], env=user_env(flip7))
    assert done.stderr == ""
    return set(done.stdout.split("\n")) - {""}


def helps(flip7):
    commands = re.findall(r"^  (\w+)  ", flip7("--help").stdout, re.M)
    assert {"run", "standings", "compare"} <= set(commands)
    return {command: flip7(command, "--help").stdout for command in commands}


def test_completion_offers_every_command_and_each_ones_options(installed):
    assert offers(installed, "") == offers(installed, "help", "") == set(helps(installed))
    for command, text in helps(installed).items():
        options = text.split("\nOptions:\n")[1].split("\n\n")[0].split("\n")
        assert offers(installed, command, "-") == {re.search("--[a-z-]+", line)[0] for line in options}


@pytest.mark.parametrize("words, expected", [
    (["--v"], {"--version"}),
    (["run", "r"], {"random", "racer", "r 1.jsonl", "runs"}),
    (["run", "--strict", "cou"], {"counter"}),
    (["run", "--games", ""], set()),
    (["run", "-j", ""], set()),
    (["run", "--rules", ""], {"classic", "revised", "vengeance", "brutal"}),
    (["run", "--rules", "=", "c"], {"classic"}),
    (["run", "--logs", ""], {"runs"}),
    (["run", "--resume", "r\\ "], {"r 1.jsonl"}),
    (["compare", "-j", "2", "--seed", "=", "s", "counter", "ra"], {"random", "racer"}),
    (["compare", "counter", "racer", ""], set()),
    (["compare", "--field", "ch"], {"champion"}),
    (["standings", "runs", "r"], {"r 1.jsonl", "runs"}),
    (["new", ""], {"python", "javascript", "c", "java", "go", "rust"}),
    (["new", "c", ""], {"runs"}),
    (["review", "--bot", "mine", "r"], {"r 1.jsonl", "runs"}),
    (["bots", ""], set()),
    (["nonsense", ""], set()),
])
def test_completion_offers_what_fits_there(installed, words, expected):
    installed.write("r 1.jsonl", "")
    (installed.folder / "runs").mkdir()
    assert offers(installed, *words) == expected


def test_tab_completes_a_whole_line_in_a_real_shell(installed):
    installed.write("my bots/one.py", "")
    ours, theirs = pty.openpty()
    env = user_env(installed, TERM="dumb", INPUTRC=os.devnull, HISTFILE=os.devnull, PS1="ready>")
    shell = subprocess.Popen(["bash", "--norc", "-i"], stdin=theirs, stdout=theirs, stderr=theirs, env={
        **env, "COMPLETION": str(COMPLETION)}, cwd=installed.folder, start_new_session=True)
    installed.started.append(shell)
    os.close(theirs)
    typed = "flip7 ru\tmy\t\tcham\t--rules=rev\t--ski\t"
    go_to_start = "\001"
    for keys in ['source "$COMPLETION"\n', f"{typed}{go_to_start}printf '%s\\n' >line \n", ""]:
        screen = b""
        while b"ready>" not in screen.rsplit(b"\n", 1)[-1] or (b"\n" not in screen and not keys):
            assert select.select([ours], [], [], PATIENCE)[0]
            screen += os.read(ours, 4096)
        os.write(ours, keys.encode())
    os.close(ours)
    assert (installed.folder / "line").read_text().splitlines() == [
        "flip7", "run", "my bots/one.py", "champion", "--rules=revised", "--skip-broken"]


def render(flip7, width):
    need("man")
    env = {**os.environ, "MANWIDTH": str(width), "LC_ALL": "C.UTF-8"}
    return flip7.execute(["man", "--warnings=w", "--local-file", PAGE], env=env)


def test_the_manual_page_renders_without_warnings(installed):
    done = render(installed, 80)
    assert done.stderr == "" and not re.search("@[A-Z]+@", done.stdout)
    assert installed("--version").stdout.strip() in done.stdout


def test_the_manual_page_holds_every_commands_whole_help(installed):
    sections = dict(re.findall(r"^   (\w+)\n(.*?)(?=^ {0,3}\S)", render(installed, 200).stdout, re.M | re.S))
    for command, text in helps(installed).items():
        words = text.replace("Usage:", "").replace("\nOptions:\n", "").replace("`", "").split()
        assert sections[command].split() == words


def test_the_manual_page_has_every_exit_code_and_its_folders_exist(installed):
    page = render(installed, 200).stdout
    codes = re.findall(r"EXIT_\w+ = (\d+)", (SOURCE / "referee/base/problem.h").read_text())
    section = page.split("\nEXIT STATUS\n")[1].split("\nENVIRONMENT\n")[0]
    assert re.findall(r"^ {7}(\d+)", section, re.M) == codes
    folders = re.findall(r"^ {7}(/.*)/$", page, re.M)
    assert len(folders) == 2
    assert all(any(str(path).endswith(folder) for path in PREFIX.rglob("*")) for folder in folders)
