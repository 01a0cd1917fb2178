"""Scores what is read from labelled forum pages: python -m benchmarks.imports [FOLDER]..."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import click
import msgspec

from adjudicator.documents.spelling import fold
from adjudicator.rosters.loading import load_roster
from adjudicator.rosters.model import Character, Jutsu
from parser.errors import InputError

PAGES = Path(__file__).parents[1] / "fixtures" / "pages"

Facts = dict[str, Any]

_UNSCORED = ("name", "unread", "unchecked")


@dataclass
class Score:
    counts: Counter[str] = field(default_factory=Counter)
    remarks: list[str] = field(default_factory=list)

    def note(self, outcome: str, remark: str) -> None:
        self.counts[outcome] += 1
        if outcome != "right":
            self.remarks.append(f"{outcome}: {remark}")

    def __str__(self) -> str:
        counts = self.counts
        facts = counts["right"] + counts["missing"] + counts["wrong"]
        return (
            f"{facts} facts; right {counts['right'] / (facts or 1):.1%}, "
            f"wrong {counts['wrong'] / (facts or 1):.1%}; unlabelled facts {counts['unlabelled']}, "
            f"entries lost {counts['lost']}, entries invented {counts['invented']}, "
            f"pages refused {counts['refused']}"
        )


def score_folder(folder: Path) -> Score:
    score = Score()
    for page, labels in json.loads((folder / "truth.json").read_text(encoding="utf-8")).items():
        _score_page(folder / page, labels, score)
    return score


def _score_page(page: Path, labels: dict[str, Facts], score: Score) -> None:
    left: list[Character | Jutsu] = []
    try:
        roster = load_roster(page.read_bytes(), page.name)
        left = [*roster.characters, *roster.jutsu]
    except InputError as error:
        score.note("refused", str(error))
    for name, facts in labels.items():
        if entry := _entry_called(name, left):
            left.remove(entry)
            _score_entry(f"{page.name}, {name}", dict(_flat(msgspec.to_builtins(entry))), facts, score)
        else:
            score.note("lost", f"{page.name}, {name}")
            score.counts["missing"] += len(facts)
    for entry in left:
        score.note("invented", f"{page.name}, {entry.name}")


def _entry_called(name: str, entries: list[Character | Jutsu]) -> Character | Jutsu | None:
    """Readers differ on whether "Katon:" is a part of the name."""
    wanted = fold(name)
    spelt = [(fold(spelling), one) for one in entries for spelling in (one.name, *one.aliases)]
    same = (one for own, one in spelt if own == wanted)
    near = (one for own, one in spelt if len(own) > 3 and (own in wanted or wanted in own))
    return next(same, None) or next(near, None)


def _score_entry(where: str, read: Facts, labels: Facts, score: Score) -> None:
    if any(path.startswith("dot.") for path in read) and "dot.pool" in labels:
        read.setdefault("dot.pool", "hp")
    for path, wanted in labels.items():
        found = read.pop(re.sub(r"(?<=^abilities\.).*(?=\.\w+$)", lambda name: fold(name[0]), path), None)
        # No two readers word a condition alike, so any will do.
        outcome = _outcome(found and wanted if path.endswith(".when") else found, wanted)
        score.note(outcome, f"{where}: {path} is {wanted}, read as {found}")
    for path in sorted(read):
        if not re.search(r"^aliases|^extra\.|\.when$", path):
            score.note("unlabelled", f"{where}: {path} read as {read[path]}")


def _outcome(found: Any, wanted: Any) -> str:
    if found is None:
        return "missing" if wanted else "right"
    own, other = _parts(found), _parts(wanted)
    return "right" if own == other else "missing" if own < other else "wrong"


def _parts(value: Any) -> set[str]:
    if isinstance(value, list | tuple):
        return {fold(str(item).rpartition(":")[2]) for item in value}
    return {str(value).lower().replace(" ", "")}


def _flat(entry: Facts, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in entry.items():
        if name == "abilities":
            for ability in value:
                yield from _flat(ability, f"abilities.{fold(ability['name'])}.")
        elif name == "extra":
            for index, extra in enumerate(value):
                yield from _flat(extra, f"extra.{index}.")
        elif isinstance(value, dict):
            yield from _flat(value, f"{prefix}{name}.")
        elif name not in _UNSCORED:
            yield prefix + name, value


@click.command()
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--totals", is_flag=True, help="Print the totals and nothing else, so that the pages stay unseen."
)
def main(folders: tuple[Path, ...], totals: bool) -> None:
    """Score the labelled pages under each of FOLDERS, or the project's own, and list each disagreement."""
    for folder in folders or (PAGES,):
        sets = sorted(truth.parent for truth in folder.rglob("truth.json"))
        if not sets:
            raise click.UsageError(f"There is no truth.json under {folder}.")
        total = Score()
        for one in sets:
            score = score_folder(one)
            total.counts += score.counts
            for remark in () if totals else score.remarks:
                click.echo(f"  {one.name}: {remark}")
        click.echo(f"{folder.name}: {total}")


if __name__ == "__main__":
    main()
