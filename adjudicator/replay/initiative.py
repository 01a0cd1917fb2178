"""Each fighter's initiative, as it was rolled or stated."""

from msgspec import Struct

from adjudicator.scoresheet import InitiativeRolled, Scoresheet, Stated


class Initiative(Struct):
    rolled: InitiativeRolled | None = None
    stated: list[Stated] = []

    @property
    def fact(self) -> InitiativeRolled | Stated:
        last = self.stated[-1] if self.stated else self.rolled
        assert last
        return last

    @property
    def value(self) -> int:
        return self.fact.value


def initiatives_of(scoresheet: Scoresheet) -> dict[str, Initiative]:
    found: dict[str, Initiative] = {}
    for fact in scoresheet.facts:
        if type(fact) is InitiativeRolled:
            found[fact.who] = Initiative(fact)
        elif type(fact) is Stated and fact.what == "initiative":
            found.setdefault(fact.about, Initiative()).stated.append(fact)
    return {who: one for who, one in found.items() if who in scoresheet.fighters}
