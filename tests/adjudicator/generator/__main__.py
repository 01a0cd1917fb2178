"""Write a long legal log and its roster, for benchmarks."""

from argparse import ArgumentParser
from pathlib import Path

from tests.adjudicator.generator import USUAL_ROUNDS, legal_fights
from tests.adjudicator.generator.books import BOOKS

arguments = ArgumentParser(prog="python -m tests.adjudicator.generator", description=__doc__)
arguments.add_argument("folder", type=Path, help="where log.txt and roster.yaml go")
arguments.add_argument("--seed", type=int, default=1)
arguments.add_argument("--ruleset", choices=BOOKS, default="elements")
arguments.add_argument("--fights", type=int, default=100, help="fights in a row")
arguments.add_argument("--rounds", type=int, default=USUAL_ROUNDS, help="most rounds in each fight")
asked = arguments.parse_args()

made = legal_fights(asked.seed, asked.ruleset, fights=asked.fights, rounds=asked.rounds)
asked.folder.mkdir(parents=True, exist_ok=True)
(asked.folder / "log.txt").write_text(made.log, encoding="utf-8")
(asked.folder / "roster.yaml").write_text(made.roster, encoding="utf-8")
print(f"Wrote {len(made.log.splitlines())} lines to {asked.folder / 'log.txt'}")
