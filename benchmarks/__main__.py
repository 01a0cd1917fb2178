"""Runs every module of this package that has a `run()` yielding results, or only those named."""

import os
import pkgutil
import platform
import signal
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

import click

from benchmarks.results import CannotRunError, Result

Benchmark = Callable[[], Iterator[Result]]


def find_benchmarks() -> dict[str, Benchmark]:
    names = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    modules = {name: import_module(f"benchmarks.{name}") for name in names if not name.startswith("_")}
    return {name: module.run for name, module in modules.items() if hasattr(module, "run")}


def show(result: Result) -> None:
    value = f"{result.value:,.0f}" if result.value >= 100 else f"{result.value:.3g}"
    verdict = result.target and f"{'MISSED' if result.missed else 'met'} {result.target}"
    click.echo(f"  {result.name:<52} {f'{value} {result.unit}':>12}  {verdict:<20} {result.detail}".rstrip())


@click.command()
@click.argument("names", nargs=-1)
@click.option("--list", "listing", is_flag=True, help="Show what there is, and run nothing.")
def main(names: tuple[str, ...], listing: bool) -> None:
    """Run the benchmarks called NAMES, or all of them. Exits 1 if a target is missed."""
    # So that the servers that a benchmark has started are stopped with it.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    benchmarks = find_benchmarks()
    if unknown := [name for name in names if name not in benchmarks]:
        raise click.UsageError(f"There is no benchmark {unknown[0]}; there are {', '.join(benchmarks)}.")
    click.echo(f"Python {platform.python_version()} on {platform.platform()}, {os.cpu_count()} cores")
    missed = False
    for name in names or benchmarks:
        summary = (sys.modules[benchmarks[name].__module__].__doc__ or "").partition("\n")[0]
        click.echo(f"{name}: {summary}")
        try:
            for result in () if listing else benchmarks[name]():
                show(result)
                missed |= result.missed
        except CannotRunError as error:
            click.echo(f"  skipped: {error}")
    sys.exit(missed)


if __name__ == "__main__":
    main()
