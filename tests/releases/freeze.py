"""Writes this release's database, with a row in every table, and a record of what it should answer.

Run `python -m tests.releases.freeze` once for each release that changes a stored form. The files of a
release that is out are never made again: if one stops opening, write a migration.
"""

import json
import tempfile
import tomllib
from pathlib import Path

from ingest.backup import back_up
from ingest.config import Config
from ingest.service import Service
from tests.releases.community import Community

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "fixtures" / "releases"
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]


def freeze(target):
    with (
        tempfile.TemporaryDirectory() as home,
        Service(Config(home=Path(home), public_url="http://localhost")) as service,
    ):
        record = Community(service).fill()
        back_up(service.db, target)
    target.chmod(0o644)
    with target.with_suffix(".json").open("w", encoding="utf-8", newline="\n") as file:
        print(json.dumps(record, ensure_ascii=False), file=file)


if __name__ == "__main__":
    freeze(FOLDER / f"{VERSION}.sqlite3")
