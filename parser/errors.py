"""The one error that bad input raises."""


class InputError(ValueError):
    """A log, roster or ruleset that cannot be used. The text is one sentence that names the cause."""
