"""The linter that holds includes to the order in docs/architecture.md."""

import sys

import pytest
from harness import SOURCE


def lint(flip7, includes, status):
    paths = [flip7.write(path, f'#include "{header}"\n') for path, header in includes.items()]
    command = [sys.executable, SOURCE / "build-aux/check_includes.py", SOURCE / "docs/architecture.md"]
    return flip7.execute([*command, *paths], status).stderr


def test_includes_that_point_back_along_the_order_pass(flip7):
    lint(flip7, {"referee/cli/a.c": "referee/worker/b.h", "referee/worker/b.c": "referee/worker/b.h"}, 0)


@pytest.mark.parametrize("includes, message", [
    ({"referee/results/a.c": "referee/schedule/b.h"}, "whose folder comes after referee/results/"),
    ({"engine/rules/a.c": "engine/model/b.h"}, "whose folder comes after engine/rules/"),
    ({"referee/stats/a.c": "engine/rules/game.h"}, "may not include engine/rules/game.h"),
    ({"referee/unheard/a.c": "referee/base/b.h"}, "not in the table of folders"),
    ({"referee/base/a.c": "referee/base/b.h", "referee/base/b.h": "referee/base/a.h"}, "a circle"),
])
def test_an_include_against_the_order_is_named(flip7, includes, message):
    assert message in lint(flip7, includes, 1)
