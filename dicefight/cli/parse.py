"""`dicefight parse`: show what was read from a log, before any rule is applied."""

from pathlib import Path

import click

from adjudicator.observed import declared_jutsu
from dicefight.cli.offline import OfflineCommand, json_option, log_from, roster_from, roster_option
from dicefight.terminal.messages import message_lines
from dicefight.terminal.output import print_json, print_lines
from parser.messages import Message, Roll


@click.command("parse", cls=OfflineCommand)
@click.argument("logs", nargs=-1, required=True, metavar="LOG...")
@roster_option
@json_option
def command(logs: tuple[str, ...], rosters: tuple[Path, ...], as_json: bool) -> None:
    """List a log's messages, jutsu and rolls.

    LOG is a file, or - for standard input. Several files are one log, and what they share is read once.
    """
    roster = roster_from(rosters)
    log = log_from(logs)
    jutsu = declared_jutsu(log, roster)
    if as_json:
        messages = [_message(message, jutsu.get(message.key, [])) for message in log.messages]
        print_json({"version": 1, "format": log.format, "messages": messages, "unread": log.unread})
    else:
        print_lines(message_lines(log, jutsu))


# Spelt out, so that a field added to Message (or an account's name) is not published by accident.
def _message(message: Message, jutsu: list[str]) -> dict[str, object]:
    return {
        "line": message.line,
        "speaker": message.speaker,
        "channel": message.channel,
        "text": message.text,
        "jutsu": jutsu,
        "rolls": [_roll(roll) for roll in message.rolls],
    }


def _roll(roll: Roll) -> dict[str, object]:
    return {
        "roller": roll.roller,
        "stat": roll.stat,
        "dice": roll.dice,
        "modifier": roll.modifier,
        "terms": roll.terms,
        "total": roll.total,
        "source": roll.source,
    }
