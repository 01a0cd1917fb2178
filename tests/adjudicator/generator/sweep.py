"""Try a long run of seeds, and print each fight that is judged wrongly. Exits 1 if there is any."""

import logging
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator

from tests.adjudicator.generator import STRIDE, Generated, fight_that_breaks, legal_fights
from tests.adjudicator.generator.books import BOOKS
from tests.adjudicator.generator.trials import (
    BREAKABLE,
    legal_with_roster,
    legal_without_roster,
    numbered,
    planted,
)


class _Crashes(logging.Handler):
    """The engine logs a rule's crash and carries on, so a legal fight would pass unawares."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(self.format(record))


def _trials(asked: Namespace, ruleset: str) -> Iterator[tuple[str, str, Generated, list[str]]]:
    """Each trial's kind, its name, its fight, and what was wrong."""
    for seed in range(asked.first, asked.first + asked.legal):
        made = legal_fights(seed, ruleset, fights=asked.fights, timed=seed % 2 == 0)
        yield "legal, with a roster", f"seed {seed}", made, legal_with_roster(made)
        yield "legal, with no roster", f"seed {seed}", made, legal_without_roster(made)
    for rule in (rule for rule, book in BREAKABLE if book == ruleset and asked.rule in (None, rule)):
        for seed in range(asked.first, asked.first + asked.planted * STRIDE, STRIDE):
            made = fight_that_breaks(rule, seed, ruleset)
            yield "planted", f"{rule}, seed {seed}", made, planted(made)


def main() -> int:
    arguments = ArgumentParser(prog="python -m tests.adjudicator.generator.sweep", description=__doc__)
    arguments.add_argument("--first", type=int, default=0, help="the first seed")
    arguments.add_argument("--legal", type=int, default=2000, help="legal logs in each ruleset")
    arguments.add_argument("--fights", type=int, default=1, help="fights in each legal log")
    arguments.add_argument("--planted", type=int, default=50, help="faults of each rule in each ruleset")
    arguments.add_argument("--rule", choices=sorted(dict(BREAKABLE)), metavar="ID", help="plant only this")
    arguments.add_argument("--ruleset", choices=BOOKS, help="the default is both")
    arguments.add_argument("--show", action="store_true", help="print the log of each wrong fight")
    asked = arguments.parse_args()

    crashes = _Crashes()
    logging.getLogger("adjudicator").addHandler(crashes)
    tried: Counter[str] = Counter()
    failed: Counter[str] = Counter()
    for ruleset in [asked.ruleset] if asked.ruleset else BOOKS:
        for kind, name, made, wrong in _trials(asked, ruleset):
            wrong, crashes.messages = wrong + crashes.messages, []
            group = f"{ruleset}, {kind}"
            tried[group] += 1
            failed[group] += bool(wrong)
            if wrong:
                print(f"{group}, {name}: {' | '.join(wrong)}", flush=True)
                print(numbered(made) if asked.show else "", end="")
    for group, count in tried.items():
        print(f"{group}: {failed[group]} of {count} wrong")
    return int(failed.total() > 0)


if __name__ == "__main__":
    raise SystemExit(main())
