"""`dicefight roster`: draft a roster from a log, or turn spreadsheets and forum posts into YAML."""

import sys
from pathlib import Path

import click

from adjudicator.observed import observe
from adjudicator.rosters.links import loose_ends, shared_names
from adjudicator.rosters.loading import dump_roster, merge_rosters
from adjudicator.rosters.model import Character, Jutsu, Roster
from dicefight.cli.offline import OfflineCommand, json_option, log_from, roster_from, roster_option
from dicefight.terminal.output import Refusal, inert, print_json, print_lines

_DRAFTED = """\
# Entries marked "drafted: true" were guessed from the log, and ground no violation.
# To confirm one, check it against the character's sheet or the jutsu's post, correct it,
# add what is missing (a level, abilities, a cost), and delete its "drafted: true" line.
# A drafted cost is what was paid, perhaps after discounts; the roster needs the listed one.
"""
_UNREAD = """\
# Text under "unread" was not understood. The rules that it could bear on convict nobody.
# Write what it means in the entry's fields, if it matters, then delete "unread".
"""
_NOBODY = "# The log shows no combatant or jutsu to draft.\n"


@click.command("roster", cls=OfflineCommand)
@click.argument("logs", nargs=-1, metavar="[LOG]...")
@roster_option
@json_option
def command(logs: tuple[str, ...], rosters: tuple[Path, ...], as_json: bool) -> None:
    """Draft a roster from a log.

    Prints YAML; save it with "> roster.yaml". Entries from --roster are kept as they are, so with no
    LOG this checks a roster and shows how it was read.
    """
    if not logs and not rosters:
        raise Refusal("Give a log to draft a roster from, or --roster FILE to see how one is read.")
    known = roster_from(rosters)
    roster = known or Roster()
    if logs:
        roster = merge_rosters([roster, observe(log_from(logs), known)])
    if as_json:
        print_json({"dms": roster.dms, "characters": roster.characters, "jutsu": roster.jutsu})
        return
    entries: list[Character | Jutsu] = [*roster.characters, *roster.jutsu]
    drafted = any(one.drafted for one in entries)
    advice = _DRAFTED * drafted + _UNREAD * any(one.unread for one in entries)
    advice += "".join(
        f"# {doubt}\n" for doubt in (*shared_names(roster), *loose_ends(roster, roster.characters))
    )
    if logs and not roster.characters and not roster.jutsu:
        advice = _NOBODY
    # Redirected on Windows, the output is cp1252, where only an escape keeps a macron.
    ascii_only = not (sys.stdout.encoding or "").lower().startswith("utf")
    print_lines(map(inert, (advice + dump_roster(roster, ascii_only=ascii_only)).splitlines()))
