"""Reading and judging, with no server: small, noisy, large and growing logs, and a large roster.

Every run is a new process, so that no cache is warm. Set BENCHMARK_NOISY_LOG to time a real client log.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import nights
from benchmarks.processes import output_of
from benchmarks.results import CannotRunError, Result

# About 100,000 messages, and a tenth of that; as many fights and as one.
_FIGHTS = 960
_ROUNDS = 2000


def run() -> Iterator[Result]:
    if sys.platform == "win32":
        raise CannotRunError("peak memory is read in a way that Windows lacks")
    # An installed package has its bytecode already.
    output_of("-m", "compileall", "-q", "adjudicator", "dicefight", "parser")
    with TemporaryDirectory() as name:
        folder = Path(name)
        yield from _whole_process(folder)
        yield from _growth(folder)
        yield _roster_size(folder)


def _whole_process(folder: Path) -> Iterator[Result]:
    log, roster = nights.fights(1, rounds=20)
    paths = _save(folder, "".join(log.splitlines(keepends=True)[:100]), roster)
    yield Result("check a 100-message fight", _command(paths[0], "--roster", paths[1]), "s", at_most=0.35)
    noisy = os.environ.get("BENCHMARK_NOISY_LOG") or _save(folder, nights.noisy_evening(2_500_000), "")[0]
    detail = f"{Path(noisy).name}, {Path(noisy).stat().st_size / 1e6:.1f} MB"
    yield Result("check a noisy client log", _command(noisy), "s", at_most=0.55, detail=detail)


def _growth(folder: Path) -> Iterator[Result]:
    small = _measure(folder, *nights.fights(_FIGHTS // 10))
    large = _measure(folder, *nights.fights(_FIGHTS))
    seconds = large["read"] + large["judged"]
    detail = f"{large['messages']:,} messages in {seconds:.1f} s; floor {large['floor']:.3f} s"
    yield Result(
        "dense fights, read and judged", seconds / large["floor"], "x floor", at_most=80, detail=detail
    )
    yield Result("dense fights, peak memory", large["peak"], "MB", at_most=400)
    yield from _ratios("ten times the fights", small, large)
    short = _measure(folder, *nights.fights(1, rounds=_ROUNDS // 10))
    yield from _ratios(
        "one fight ten times as long", short, _measure(folder, *nights.fights(1, rounds=_ROUNDS))
    )


def _ratios(name: str, small: dict[str, float], large: dict[str, float]) -> Iterator[Result]:
    """The seeded logs are not exactly tenfold, so the ratios are scaled as if they were."""
    scale = 10 * small["messages"] / large["messages"]
    detail = f"{small['messages']:,} and {large['messages']:,} messages"
    slower = (large["read"] + large["judged"]) / (small["read"] + small["judged"])
    yield Result(f"{name}, time", slower * scale, "x", at_most=12, detail=detail)
    yield Result(f"{name}, peak memory", large["peak"] / small["peak"] * scale, "x", at_most=12)


def _roster_size(folder: Path) -> Result:
    log, roster = nights.fights(_FIGHTS // 10)
    few, many = (_measure(folder, log, nights.with_more_jutsu(roster, size))["judged"] for size in (20, 2000))
    return Result(
        "2,000 jutsu against 20", many / few, "x", at_most=1.5, detail=f"{many:.2f} s and {few:.2f} s"
    )


def _save(folder: Path, log: str, roster: str) -> tuple[str, str]:
    (folder / "made-up.txt").write_text(log, encoding="utf-8")
    (folder / "roster.yaml").write_text(roster, encoding="utf-8")
    return str(folder / "made-up.txt"), str(folder / "roster.yaml")


def _command(*arguments: str) -> float:
    """The median of nine runs, by the clock."""
    times = []
    for _ in range(9):
        start = time.perf_counter()
        done = subprocess.run(
            [sys.executable, "-m", "dicefight", "check", *arguments], capture_output=True, check=False
        )
        times.append(time.perf_counter() - start)
        if done.returncode > 1:
            raise RuntimeError(done.stderr.decode())
    return sorted(times)[4]


def _measure(folder: Path, log: str, roster: str) -> dict[str, float]:
    """The quickest of three runs."""
    paths = _save(folder, log, roster)
    runs: list[dict[str, float]] = [
        json.loads(output_of("-m", "benchmarks.stopwatch", *paths)) for _ in range(3)
    ]
    return min(runs, key=lambda one: one["read"] + one["judged"])
