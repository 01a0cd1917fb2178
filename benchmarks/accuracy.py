"""Scores labelled fights, with and without rosters: python -m benchmarks.accuracy [FOLDER]..."""

from pathlib import Path

import click

from benchmarks.scoring import score

_FIXTURES = Path(__file__).parents[1] / "fixtures"


@click.command()
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--verbose", "-v", is_flag=True, help="List each disagreement.")
def main(folders: tuple[Path, ...], verbose: bool) -> None:
    """Score the labelled fights under each of FOLDERS, or the project's own."""
    for folder in folders or (_FIXTURES / "fights", _FIXTURES / "batches"):
        for with_roster in (True, False):
            found = score(folder, with_roster)
            if not found.counts["logs"]:
                raise click.UsageError(f"There is no expected.json under {folder}.")
            for remark in found.remarks if verbose else ():
                click.echo(f"  {remark}")
            click.echo(
                f"{folder.name}, {'with' if with_roster else 'without'} rosters: "
                f"{found.counts['logs']} logs, "
                f"{found.counts['labelled']} violations; "
                f"caught {found.caught:.0f}%, raised {found.raised:.0f}%, "
                f"false {found.counts['false']}, noise {found.noise:.2f} a log"
            )


if __name__ == "__main__":
    main()
