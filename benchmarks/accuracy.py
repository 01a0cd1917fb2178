"""Scores labelled fights, with and without rosters: python -m benchmarks.accuracy [FOLDER]..."""

from pathlib import Path

import click

from benchmarks.scoring import Score, batches_under, score_batch

_FIXTURES = Path(__file__).parents[1] / "fixtures"


def in_words(found: Score) -> str:
    counts = found.counts
    words = (
        f"{counts['logs']} logs, {counts['labelled']} violations; "
        f"caught {found.caught:.0f}%, raised {found.raised:.0f}%, "
        f"false {counts['false']}, misnamed {counts['misnamed']}, noise {found.noise:.2f} a log"
    )
    if counts["counted"]:
        words += f"; right number of fights {found.split:.0f}%"
    if counts["ends"]:
        shares = (
            f"{kind} {found.percent(f'HP {kind}', 'ends'):.0f}%" for kind in ("right", "wrong", "unknown")
        )
        words += f"; last HP {', '.join(shares)}"
    return words + (f"; {counts['failed']} could not be judged" if counts["failed"] else "")


@click.command()
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--roster/--no-roster", default=None, help="Score only with rosters, or only without.")
@click.option("--verbose", "-v", is_flag=True, help="List each disagreement.")
@click.option(
    "--totals", is_flag=True, help="Print the totals and nothing else, so that the fights stay unseen."
)
def main(folders: tuple[Path, ...], roster: bool | None, verbose: bool, totals: bool) -> None:
    """Score the labelled fights under each of FOLDERS, or the project's own. Exits 1 if a log fails."""
    failed = 0
    for folder in folders or (_FIXTURES / "fights", _FIXTURES / "batches"):
        batches = batches_under(folder)
        if not batches:
            raise click.UsageError(f"There is no expected.json under {folder}.")
        for with_roster in (True, False) if roster is None else (roster,):
            total = Score()
            for batch in batches:
                found = score_batch(batch, with_roster)
                total.add(found)
                if len(batches) > 1 and not totals:
                    click.echo(f"  {batch.relative_to(folder).as_posix()}: {in_words(found)}")
                for remark in found.remarks if verbose and not totals else ():
                    click.echo(f"    {remark}")
            click.echo(f"{folder.name}, {'with' if with_roster else 'without'} rosters: {in_words(total)}")
            failed += total.counts["failed"]
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
