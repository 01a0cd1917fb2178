"""What a DM can put right in how a log was read. These are stored, so they refer to message keys only."""

from msgspec import Struct


class _Correction(Struct, frozen=True, tag_field="kind"):
    pass


class JustTalk(_Correction, frozen=True, tag="talk"):
    """This message is no action, claim or roll."""

    message: str


class RollFor(_Correction, frozen=True, tag="roll"):
    """The roll in `message` belongs to the action declared in `action`."""

    message: str
    action: str


class SameCharacter(_Correction, frozen=True, tag="name"):
    name: str
    character: str


class TagMeans(_Correction, frozen=True, tag="tag"):
    """Wherever it is written, `tag` names this jutsu."""

    tag: str
    jutsu: str


class FightStarts(_Correction, frozen=True, tag="start"):
    """Whatever was going on ends before this message, and a fight starts with it."""

    message: str


class FightEnds(_Correction, frozen=True, tag="end"):
    """This is the fight's last message."""

    message: str


Correction = JustTalk | RollFor | SameCharacter | TagMeans | FightStarts | FightEnds
