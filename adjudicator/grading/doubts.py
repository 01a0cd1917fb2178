"""A fault with what speaks against it, and the level that this gives."""

from msgspec import Struct

from adjudicator.report import Level
from adjudicator.rules.kit.faults import Fault, Rule
from adjudicator.rules.kit.matters import Doubt, Ground, Matter
from adjudicator.scoresheet import Damage, Fact, Stated, Total


class Graded(Struct, eq=False):
    rule: Rule
    fault: Fault
    # Why nobody is at fault.
    excuse: str | None = None
    doubts: list[Doubt] = []
    # What the grading itself went by, and what it adds to the message.
    evidence: list[Fact] = []
    remark: str = ""
    refused: bool = False

    def doubt(self, kind: Ground, words: str, matter: Matter | None = None) -> None:
        self.doubts.append(Doubt(kind, words, matter))

    def doubted_for(self, kind: Ground) -> str | None:
        return next((doubt.words for doubt in self.doubts if doubt.kind == kind), None)

    @property
    def level(self) -> Level:
        return "note" if self.excuse else "review" if self.doubts else "violation"

    @property
    def reason(self) -> str | None:
        words = self.doubts[0].words if self.doubts else None
        return self.excuse or (f"{words[0].upper()}{words[1:]}." if words else None)

    def is_far_fetched(self) -> bool:
        """A review asks one question. What takes two things to be wrong at once is a misreading."""
        kinds = {doubt.kind for doubt in self.doubts if doubt.kind != "talk"}
        at = self.fault.at
        if isinstance(at, Total | Damage | Stated) and any(doubt.fact is at for doubt in self.doubts):
            # Unless it stood alone as a total or a count of HP does, the number is simply talk.
            usual = at.lone and (at.what == "hp" if isinstance(at, Stated) else isinstance(at, Total))
            return len(kinds - {"roster"}) > 1 or not usual
        if "roster" in kinds:
            # Without a sheet much is unknown, and that is no sign of a misreading.
            kinds -= {"premise", "roster"} if "crack" not in kinds else {"premise"}
        if "unremarked" in kinds:
            return not kinds <= {"unremarked", "guess"}
        return len(kinds - {"emote"}) > 1
