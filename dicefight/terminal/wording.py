"""Line numbers in words."""

from collections.abc import Iterable, Sequence

from parser.messages import UnreadLine

_RUNS_SHOWN = 12


def line_list(lines: Sequence[int]) -> str:
    """Such as "lines 3-5, 9 and 20 more"."""
    runs: list[list[int]] = []
    for line in sorted(set(lines)):
        if runs and runs[-1][1] == line - 1:
            runs[-1][1] = line
        else:
            runs.append([line, line])
    shown = ", ".join(
        str(first) if first == last else f"{first}-{last}" for first, last in runs[:_RUNS_SHOWN]
    )
    more = sum(last - first + 1 for first, last in runs[_RUNS_SHOWN:])
    return f"line{'' if len(set(lines)) == 1 else 's'} {shown}{f' and {more:,} more' if more else ''}"


def by_reason(lines: Iterable[tuple[int, str]]) -> list[str]:
    grouped: dict[str, list[int]] = {}
    for line, reason in lines:
        grouped.setdefault(reason, []).append(line)
    return [f"{line_list(numbers)}: {reason}" for reason, numbers in grouped.items()]


def unread_reasons(unread: Iterable[UnreadLine]) -> list[str]:
    return by_reason((line.line, line.reason) for line in unread)
