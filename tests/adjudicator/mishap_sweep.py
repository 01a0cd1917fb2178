"""Try each mishap on the fixtures and on random fights, and print each violation that it creates."""

from argparse import ArgumentParser
from random import Random

from tests.adjudicator.mishaps import MISHAPS, fixture_fights, new_convictions, random_fights


def main() -> None:
    arguments = ArgumentParser(prog="python -m tests.adjudicator.mishap_sweep", description=__doc__)
    arguments.add_argument("--mishap", action="append", choices=MISHAPS, help="the default is all")
    arguments.add_argument("--share", type=float, default=1, help="of the ways in which each could strike")
    arguments.add_argument("--random", type=int, default=100, help="random fights in each ruleset")
    arguments.add_argument("--seed", type=int, default=0)
    asked = arguments.parse_args()

    groups = {"fixtures": list(fixture_fights("")), "random": list(random_fights(range(asked.random)))}
    for mishap in asked.mishap or MISHAPS:
        for group, fights in groups.items():
            dice, tried, convicting = Random(asked.seed), 0, 0
            for fight in fights:
                struck = [one for one in MISHAPS[mishap](fight, dice) if dice.random() < asked.share]
                tried += len(struck)
                for words in new_convictions(fight, struck):
                    convicting += 1
                    print(f"  {words}", flush=True)
            print(
                f"{mishap}, {group}: {convicting} of {tried} tries convict ({convicting / max(tried, 1):.2%})"
            )


if __name__ == "__main__":
    main()
