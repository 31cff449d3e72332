"""docs/learning.md, against the program."""

import re

import pytest
from harness import SOURCE

PAGE = (SOURCE / "docs" / "learning.md").read_text(encoding="utf-8")


def section(command):
    return PAGE.split(f"\n## {command}\n")[1].split("\n## ")[0]


def keys_in(value):
    if isinstance(value, list):
        return set().union(*map(keys_in, value))
    if isinstance(value, dict):
        return set(value) | keys_in([inner for key, inner in value.items() if key != "question"])
    return set()


@pytest.mark.parametrize("command", ["play", "advise", "review"])
def test_every_option_is_described(flip7, command):
    options = set(re.findall(r"^  (--[\w-]+)", flip7(command, "--help").stdout, re.MULTILINE))
    assert options - set(re.findall(r"`(--[\w-]+)", section(command))) == {"--help"}


def test_the_commands_shown_work_and_every_field_is_described(installed):
    assert "wins with 17" in installed.shell("".join(re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL))).stdout
    for command, *arguments in (["advise", "--hand", "7,8,9"],
                                ["review", "week1.jsonl", "--bot", "stay-at-20", "--games", 10]):
        described = set(re.findall(r"[`.](\w+)`", section(command)))
        assert keys_in(installed.json(command, *arguments)) <= described
