"""From a form of the desk to the correction that it asks for."""

import msgspec
from flask import request

from adjudicator import corrections as kinds
from adjudicator.wording import labels
from parser.errors import InputError
from web.pages.forms import typed

LONGEST_KEY = 500
_HIGHEST_NUMBER = 9999


def sent_correction() -> kinds.Correction:
    match kind := typed("kind"):
        case "talk":
            return kinds.JustTalk(_needed("message"))
        case "roll":
            return kinds.RollFor(_needed("message"), _needed("action"))
        case "name":
            return kinds.SameCharacter(_needed("name"), _needed("character"))
        case "tag":
            return kinds.TagMeans(_needed("tag"), _needed("jutsu"))
        case "start":
            return kinds.FightStarts(_needed("message"))
        case "end":
            return kinds.FightEnds(_needed("message"))
        case "confirm" | "strike" if request.form.get("remember"):
            return kinds.Habit(_needed("who"), _needed("fact"), holds=kind == "confirm")
        case "confirm" | "strike":
            edit = kinds.Confirm if kind == "confirm" else kinds.Strike
            return edit(_needed("message"), _span(typed("span")), _needed("fact"))
        case "write":
            return _written()
    raise InputError("There is no such kind of correction.")


def _needed(field: str) -> str:
    if not (text := typed(field, LONGEST_KEY)):
        raise InputError(f"The correction needs its {field}.")
    return text


def _written() -> kinds.Write:
    if (becomes := typed("becomes")) not in labels.TITLES:
        raise InputError("Choose what the message says first.")
    details = {field: _needed(field) for field in labels.needs(becomes)}
    action_span, _, action = details.get("move", "0-0").partition(" ")
    return kinds.Write(
        _needed("message"),
        _span(typed("span")),
        typed("fact"),
        becomes,
        value=_number(details["value"], becomes) if "value" in details else 0,
        fighter=details.get("fighter", ""),
        jutsu=details.get("jutsu", ""),
        action=action,
        action_span=_span(action_span),
    )


def _number(text: str, label: str) -> int:
    least, most = (1, 20) if label == "roll:d20" else (0, _HIGHEST_NUMBER)
    if not (text.isdecimal() and least <= int(text) <= most):
        raise InputError(f"The number must be a whole one from {least} to {most:,}.")
    return int(text)


def _span(text: str) -> tuple[int, int]:
    try:
        return msgspec.convert(text.split("-"), tuple[int, int], strict=False)
    except msgspec.ValidationError:
        raise InputError("The correction does not say which words it is about.") from None
