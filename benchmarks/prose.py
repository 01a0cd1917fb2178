"""Messages a second on the fixtures' fights, which are written as people write, and on short generated ones.

Set BENCHMARK_RELEASE to another checkout to measure it beside this one, on its own fixtures.
"""

import os
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import nights
from benchmarks.processes import ROOT, cost_of_check, output_of
from benchmarks.results import Result
from benchmarks.stopwatch import floor_of

_RUNS = 3
# Run in either checkout, so it uses only what both have.
_JUDGE_ALL = """
import gc, json, pathlib, sys, time
from adjudicator.judge import judge
from dicefight.inputs import open_log, open_roster, open_ruleset
gc.set_threshold(5_000, 2_000)
cases = []
for labels in sorted(pathlib.Path(sys.argv[1]).glob("*/*/expected.json")):
    roster = open_roster(labels.with_name("roster.yaml"))
    for name, expected in json.loads(labels.read_bytes()).items():
        cases.append((labels.with_name(name).read_bytes(), roster, open_ruleset(expected["ruleset"])))
start = time.process_time()
messages = sum(judge(open_log(log), roster, rules).log.messages for log, roster, rules in cases)
print(messages / (time.process_time() - start))
"""


def run() -> Iterator[Result]:
    checkouts = [ROOT, *map(Path, filter(None, [os.environ.get("BENCHMARK_RELEASE")]))]
    fixtures = checkouts[-1] / "fixtures"
    # Turn about, so that both meet the same load.
    runs = [
        [float(output_of("-c", _JUDGE_ALL, fixtures, checkout=one)) for one in checkouts]
        for _ in range(_RUNS)
    ]
    ours, *theirs = map(median, zip(*runs, strict=True))
    yield Result("the fixtures' fights, in one process", ours, "a second")
    for rate in theirs:
        yield Result(
            "the same, against the release", ours / rate, "x", at_least=1.5, detail=f"{rate:,.0f} a second"
        )
    yield from _short_fights(checkouts)


def _short_fights(checkouts: list[Path]) -> Iterator[Result]:
    with TemporaryDirectory() as folder:
        log, roster = Path(folder) / "log.txt", Path(folder) / "roster.yaml"
        for path, text in zip((log, roster), nights.short_fights(48_000), strict=True):
            path.write_text(text, encoding="utf-8")
        for checkout in checkouts:
            seconds = min(
                cost_of_check(log, "--roster", roster, checkout=checkout).seconds for _ in range(_RUNS)
            )
            floor = min(floor_of(log) for _ in range(9))
            name = "48,000 messages of short fights" if checkout == ROOT else "the same, by the release"
            most = 100 if checkout == ROOT else None
            yield Result(name, seconds / floor, "x floor", at_most=most, detail=f"{seconds:.1f} s")
