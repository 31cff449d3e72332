"""The commands that the manual shows, and where the installed copy keeps its tournament files."""

import os
import re

from harness import PREFIX, SOURCE

TOURNAMENTS = PREFIX / "share/flip7/tournaments"


def shown(page, heading):
    """The code blocks between the heading that starts with these words and the next one."""
    sections = re.split(r"^#+ ", (SOURCE / "docs" / page).read_text(encoding="utf-8"), flags=re.M)
    [section] = [section for section in sections if section.startswith(heading)]
    blocks = re.findall(r"^```sh\n(.*?)^```", section, re.M | re.S)
    assert blocks
    return "".join(blocks)


def user_env(program, **more):
    """What a user has who has installed the program and follows the manual."""
    path = f"{program.program.parent}{os.pathsep}{os.environ['PATH']}"
    return {**os.environ, "PATH": path, "TOURNAMENTS": str(TOURNAMENTS), **more}


def play_shown(program, page, heading):
    return program.shell(shown(page, heading), env=user_env(program))
