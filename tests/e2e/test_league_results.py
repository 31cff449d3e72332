"""A league's results/, as its organiser may store it and use it."""

import gzip
import json
import lzma

import pytest
from harness import json_lines
from leagues import League, source
from report_pages import data_of, meetings_of

pytestmark = pytest.mark.reads_input


def spread(stored):
    return json.dumps(json_lines(stored.decode()), indent=1).encode()


STORED_AS = {
    "gzip": lambda stored: {"{}.gz": gzip.compress(stored)},
    "gzip, keeping the original": lambda stored: {"{}": stored, "{}.gz": gzip.compress(stored)},
    "gzip under the old name": lambda stored: {"{}": gzip.compress(stored)},
    "a list, by jq": lambda stored: {"{}": spread(stored)},
    "UTF-16": lambda stored: {"{}": stored.decode().encode("utf-16")},
    "an early backup": lambda stored: {"{}": stored, "backup.jsonl": b"".join(stored.splitlines(True)[:9])},
}


@pytest.mark.parametrize("form", STORED_AS)
def test_however_its_results_are_stored_the_table_and_the_grid_stay_and_no_file_changes(flip7, form):
    league = League(flip7)

    def published():
        grades, data = league.grades(), data_of(league.folder / "site/index.html")
        return grades, meetings_of({**data["table"], **data["detail"]})
    before = published()
    *_, last = sorted(league.folder.glob("results/*"))
    files = STORED_AS[form](last.read_bytes())
    last.unlink()
    paths = {league.write("results/" + name.format(last.name), stored): stored
             for name, stored in files.items()}
    assert published() == before
    assert {path: path.read_bytes() for path in paths} == paths


def test_only_a_file_of_results_that_is_passed_over_gets_a_warning(flip7):
    league = League(flip7)
    league.grades()
    assert flip7("standings", league.folder).stderr == ""
    league.write("results/last-year.jsonl.xz", lzma.compress(b"{}"))
    done = league.run("--json")
    assert "last-year.jsonl.xz" in done.stderr
    assert "last-year.jsonl.xz" in json.loads(done.stdout)["warnings"][-1]


def test_check_starts_an_entrants_latest_version_as_the_league_did(flip7):
    league = League(flip7)
    for words in "first version", "second version":
        league.hand_in("ada", source(setup=f"print('{words}', file=sys.stderr)"))
        league.grades()
    flip7.write("asked.json", flip7("replay", league.folder, "--questions").stdout.splitlines()[0])
    said = flip7("check", "--from", league.folder, "ada", "--ask", "asked.json")
    assert "second version" in said.stdout + said.stderr
