"""What a DM can put right in a reading. Being stored, they point only at message keys and spans."""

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


class FactEdit(_Correction, frozen=True):
    """Points at a fact of the scoresheet by where it was read and by its label in `wording.labels`."""

    message: str
    span: tuple[int, int]
    fact: str


class Confirm(FactEdit, frozen=True, tag="confirm"):
    pass


class Strike(FactEdit, frozen=True, tag="strike"):
    pass


class Write(FactEdit, frozen=True, tag="write"):
    """Puts a fact in the place of another, or with an empty `fact`, adds one."""

    becomes: str
    value: int = 0
    fighter: str = ""
    jutsu: str = ""
    # Where the move that it is about was declared.
    action: str = ""
    action_span: tuple[int, int] = (0, 0)


class Habit(_Correction, frozen=True, tag="habit"):
    """Whether this player's lone numbers are, or are not, what they get taken for when read as `fact`."""

    who: str
    fact: str
    holds: bool


Correction = (
    JustTalk | RollFor | SameCharacter | TagMeans | FightStarts | FightEnds | Confirm | Strike | Write | Habit
)
