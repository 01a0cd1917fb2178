"""Runs this checkout's code, or another's, in a new process, so that no cache is warm."""

import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.results import CannotRunError

ROOT = Path(__file__).parents[1]
# A child starts with its parent's peak of memory, so a small process in between starts it.
_METER = """
import resource, subprocess, sys
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(used.ru_utime + used.ru_stime, peak, done.returncode)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def output_of(*arguments: str | Path, checkout: Path = ROOT) -> str:
    """Of Python with these arguments. It may keep bytecode, as an installed package has."""
    settings = {**os.environ, "PYTHONPATH": str(checkout), "PYTHONDONTWRITEBYTECODE": ""}
    return subprocess.check_output([sys.executable, *arguments], cwd=checkout, env=settings, text=True)


def cost_of_check(*arguments: str | Path, checkout: Path = ROOT) -> Cost:
    """The processor time and peak memory of the whole of `dicefight check --json`."""
    if sys.platform == "win32":
        raise CannotRunError("peak memory is read in a way that Windows lacks")
    command = (sys.executable, "-m", "dicefight", "check", "--json", *arguments)
    seconds, peak, status = output_of("-c", _METER, *command, checkout=checkout).split()
    if status not in ("0", "1"):
        raise RuntimeError(f"The check ended with status {status}.")
    return Cost(float(seconds), int(peak) / 1e6)
