"""A parsed log as lines of text. Plain strings, since a log may run to a million of them."""

from collections.abc import Iterator, Mapping

from click import style

from dicefight.terminal.output import inert
from dicefight.terminal.wording import unread_reasons
from parser.messages import Log, Roll
from web.report.wording import count


def message_lines(log: Log, jutsu: Mapping[str, list[str]]) -> Iterator[str]:
    rolls = sum(len(message.rolls) for message in log.messages)
    yield style(f"{count(len(log.messages), 'message')}, {count(rolls, 'roll')} ({log.format})", bold=True)
    width = len(str(max((message.line for message in log.messages), default=0)))
    for message in log.messages:
        channel = "" if message.channel == "talk" else f"[{message.channel}] "
        speaker = style(f"{inert(message.speaker)}: ", bold=True) if message.speaker else ""
        text = "(private, not read)" if message.channel == "tell" else inert(message.text)
        yield f"{message.line:>{width}}  {channel}{speaker}{text}"
        for name in jutsu.get(message.key, ()):
            yield style(f"{'':{width}}    jutsu: {inert(name)}", fg="magenta")
        for roll in message.rolls:
            yield style(f"{'':{width}}    roll: {inert(_roll(roll))}", fg="cyan")
    if log.unread:
        yield style(f"{count(len(log.unread), 'line')} not read", bold=True)
        yield from (f"  {inert(reason)}" for reason in unread_reasons(log.unread))


def _roll(roll: Roll) -> str:
    dice = ", ".join(f"d{die.sides} ({die.value}{'' if die.kept else ', dropped'})" for die in roll.dice)
    added = [f"{roll.modifier:+} modifier"] if roll.modifier else []
    added += [f"{term.value:+} {term.label}".strip() for term in roll.terms]
    who = ", ".join(filter(None, [roll.roller or "unknown roller", roll.stat and roll.stat.upper()]))
    by_hand = " (typed by hand)" if roll.source == "hand" else ""
    return f"{who}: {' '.join([dice, *added])} = {roll.total}{by_hand}"
