"""What a report says of the log as a whole."""

from adjudicator.report import Fight, LogSummary
from parser.messages import Log


def summary_of(log: Log, fights: list[Fight]) -> LogSummary:
    quoted = {quote.line for fight in fights for quote in fight.transcript}
    return LogSummary(
        format=log.format,
        messages=len(log.messages),
        rolls=sum(len(message.rolls) for message in log.messages),
        unread=log.unread,
        copies_differ=log.copies_differ,
        stray_rolls=[
            message.line for message in log.messages if message.rolls and message.line not in quoted
        ],
    )
