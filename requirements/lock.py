"""Write the lock files from pyproject.toml. Needs uv; arguments such as --upgrade are passed to it."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMPILE = [
    *("uv", "pip", "compile", "pyproject.toml", "--quiet", "--universal", "--python-version=3.11"),
    *("--no-annotate", "--custom-compile-command=python requirements/lock.py", "--group=launcher"),
]
LOCKS = {
    "run": ["--extra=discord"],
    # The tests run against the very versions that users get.
    "dev": ["--all-extras", "--group=dev", "--constraints=requirements/run.txt"],
}

for name, contents in LOCKS.items():
    subprocess.run(
        [*COMPILE, *contents, f"--output-file=requirements/{name}.txt", *sys.argv[1:]], cwd=ROOT, check=True
    )
