"""Reads and judges one log as `dicefight check` does, and prints what that took as JSON."""

import json
import sys
import time
from pathlib import Path

import regex

from adjudicator.garbage import collecting_less
from adjudicator.judge import judge
from adjudicator.rosters.loading import load_roster
from adjudicator.rulesets.loading import builtin_ruleset
from parser.reading import read_log

_LINE = regex.compile(r"\[CHAT WINDOW TEXT\] \[(.*?)\] (.*?): (.*)")


def floor_of(path: Path) -> float:
    start = time.process_time()
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            if found := _LINE.match(line):
                found.groups()
    return time.process_time() - start


def _peak_megabytes() -> float:
    """Linux counts a parent's peak in `getrusage`, so it is asked another way."""
    status = Path("/proc/self/status")
    if status.exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def main(log_path: Path, roster_path: Path) -> None:
    roster, ruleset = load_roster(roster_path.read_bytes()), builtin_ruleset("elements")
    floor = sorted(floor_of(log_path) for _ in range(3))[1]
    start = time.process_time()
    with collecting_less():
        log = read_log(log_path.read_bytes())
        read = time.process_time()
        judge(log, roster, ruleset)
        judged = time.process_time()
    figures = {"read": read - start, "judged": judged - read, "floor": floor, "peak": _peak_megabytes()}
    print(json.dumps({"messages": len(log.messages), **figures}))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
