"""check_includes.py ARCHITECTURE.md FILE...: holds includes to the order of that page's table of folders.

A file may include its own folder and those listed before it. No files may include each other in a circle,
where a .c file and its header count as one.
"""

import graphlib
import re
import sys
from pathlib import Path
from typing import Iterator

INCLUDE = re.compile(r'^#\s*include "([^"]+/[^"]+)"', re.MULTILINE)
FOLDER_ROW = re.compile(r"^\| `([a-z/]+/)` \|", re.MULTILINE)
# These use the engine and nothing of the referee, and the statistics know nothing of the game.
# The referee knows an edition only through engine/game/ and engine/model/.
BARRED: dict[str, str | tuple[str, ...]] = {
    "bots/": "referee/", "python/": "referee/", "referee/base/": "engine/", "referee/stats/": "engine/",
    "referee/": ("bots/", "engine/original/", "engine/vengeance/")}


def place_of(path: str, order: list[str]) -> int | None:
    """The row of the longest listed folder that holds the file."""
    holding = [folder for folder in order if path.startswith(folder)]
    return order.index(max(holding, key=len)) if holding else None


def order_faults(path: str, included: list[str], order: list[str]) -> Iterator[str]:
    place = place_of(path, order)
    if place is None:
        yield f"{path}: its folder is not in the table of folders; add it there"
        return
    for header in included:
        if any(path.startswith(user) and header.startswith(used) for user, used in BARRED.items()):
            yield f"{path}: may not include {header}"
        elif (place_of(header, order) or 0) > place:
            yield f"{path}: includes {header}, whose folder comes after {order[place]}"


def module_of(path: str) -> str:
    return path.rpartition(".")[0]


def circle_faults(includes: dict[str, list[str]]) -> Iterator[str]:
    uses: dict[str, set[str]] = {}
    for path, included in includes.items():
        uses.setdefault(module_of(path), set()).update(set(map(module_of, included)) - {module_of(path)})
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        yield "a circle of includes: " + " -> ".join(reversed(error.args[1]))


def main(page: str, *paths: str) -> int:
    order = FOLDER_ROW.findall(Path(page).read_text(encoding="utf-8"))
    includes = {path: INCLUDE.findall(Path(path).read_text(encoding="utf-8")) for path in paths}
    faults = [fault for path in paths for fault in order_faults(path, includes[path], order)]
    faults += circle_faults(includes)
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
