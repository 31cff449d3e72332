"""Bad input under Valgrind, which sees inside the libraries. The sanitizers see only our own code."""

import gzip

import pytest
from archives import BOT, REFUSED, hand_in, tarred, zipped
from harness import SANITIZED, need

pytestmark = [pytest.mark.slow, pytest.mark.skipif(SANITIZED, reason="Valgrind cannot run under ASan")]


def memchecked(flip7, *arguments, status):
    """Each process has a log of its own, since a forked one's errors would not change the exit code."""
    need("valgrind")
    logs = flip7.folder / "memcheck"
    logs.mkdir(exist_ok=True)
    valgrind = ["valgrind", "--quiet", f"--log-file={logs}/%p"]
    done = flip7.execute(valgrind + flip7.command(*arguments), status)
    reports = [log.read_text() for log in logs.iterdir()]
    assert reports and not [report for report in reports if "    at 0x" in report]
    return done


def test_archives_are_unpacked_or_refused_within_bounds(flip7):
    # The two large ones would take half a minute.
    bad = {how: make() for how, (make, causes) in REFUSED.items() if "128 MB" not in causes}
    good = {"zip": zipped({"bot.py": BOT}), "tar": tarred({"bot.py": BOT + "#"})}
    hand_in(flip7, {f"in/{how.replace(' ', '-')}.zip": packed for how, packed in {**bad, **good}.items()})
    entries = sorted((flip7.folder / "in").iterdir())
    done = memchecked(flip7, "run", *entries, "--skip-broken", "--games", 2, "--seats", 2, status=0)
    assert done.stderr.count("cannot start") == len(bad)


@pytest.mark.parametrize("damage, status", [
    (lambda packed: packed, 0),
    (lambda packed: packed[:3], 2),
    (lambda packed: packed[:len(packed) // 2], 2),
    (lambda packed: packed[:10] + b"\xff" * 100, 2),
], ids=["whole", "cut in its header", "cut in the middle", "scrambled"])
def test_gzipped_results_are_read_or_refused_within_bounds(flip7, damage, status):
    flip7("run", "counter", "random", "--games", 20, "--out", "plain.jsonl")
    hand_in(flip7, {"r.jsonl.gz": damage(gzip.compress((flip7.folder / "plain.jsonl").read_bytes()))})
    memchecked(flip7, "standings", "r.jsonl.gz", status=status)
