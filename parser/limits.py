"""How much a log may hold. Each limit is far above real use; docs/logs.md lists them."""

from parser.errors import InputError

MAX_LOG_BYTES = 50 * 1024 * 1024
MAX_LINES = 1_000_000
# Only messages near dice are read for their meaning, which takes far more memory than their text.
MAX_PLAY_BYTES = 1_200_000_000
MAX_MESSAGE_CHARS = 20_000
MAX_DICE = 1_000
MAX_HTML_DEPTH = 100
MAX_HTML_TAGS = 5_000

OUT_OF_MEMORY = "The computer ran out of memory for this log; send only the part with the fight."


def check_log_size(size: int) -> None:
    if size > MAX_LOG_BYTES:
        raise InputError(
            f"The log is larger than {MAX_LOG_BYTES >> 20} MB; send only the part with the fight."
        )


def check_line_count(lines: int) -> None:
    if lines > MAX_LINES:
        raise InputError(f"The log has more than {MAX_LINES:,} lines; send only the part with the fight.")


def message_too_long(line: int) -> InputError:
    return InputError(f"The message at line {line} is longer than {MAX_MESSAGE_CHARS:,} characters.")


def too_many_dice(line: int) -> InputError:
    return InputError(f"A roll at line {line} has more than {MAX_DICE:,} dice.")
