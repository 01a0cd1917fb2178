"""Hiding by skill succeeds once in a fight unless the sheet gives more, and by any means three times."""

from adjudicator.replay.playing import has_hidden
from adjudicator.rules.kit import Fault, Found, Move, Trace, rule
from adjudicator.rules.kit.matters import Doubt
from adjudicator.rules.kit.play import first_roll, first_word
from adjudicator.rules.kit.premises import no_ability_to, sheet_is_current


@rule("hide-limit", topics=["hide"])
def check(trace: Trace) -> Found:
    successes: dict[str, list[Move]] = {}
    for move in [one for one in trace.of_kind["hide"] if one.named or one.throws]:
        earlier = successes.setdefault(move.actor, [])
        by_skill = [one for one in earlier if not one.named]
        allowed, sheet = _skill_hides(trace, move)
        if len(earlier) >= trace.options.max_hides:
            what = f"after {len(earlier)} successful hides, the most that anyone gets"
            yield _fault(trace, move, earlier, what, None)
        elif not move.named and len(by_skill) >= allowed:
            hides = f"{allowed} successful skill hide{'' if allowed == 1 else 's'}"
            yield _fault(trace, move, by_skill, f"by skill after using up their {hides}", sheet)
        if has_hidden(trace, move):
            earlier.append(move)


def _skill_hides(trace: Trace, move: Move) -> tuple[int, Doubt | None]:
    if move.sheet and move.sheet.hides is not None:
        return move.sheet.hides, sheet_is_current(trace, move.actor, ["uses", "action"])
    return trace.options.skill_hides, no_ability_to(trace, move.actor, "give more hides")


def _is_shown(trace: Trace, move: Move) -> bool:
    """Whether it is said to have worked, or everybody looked in vain."""
    foes = max(len(trace.foes.get(move.actor, ())), 1)
    return move.claim("hidden") is not None or len(trace.clashes.get(move, ())) >= foes


def _fault(trace: Trace, move: Move, earlier: list[Move], what: str, sheet: Doubt | None) -> Fault:
    fault = Fault(move, first_roll(move) or move.declared, f"{move.actor} tried to hide {what}.")
    for one in earlier:
        fault.cite(*((one.throw.rolled, one.throw.last) if one.throw else (one.declared,)))
    fault.show(move.declared)
    fault.assume(sheet)
    if not all(_is_shown(trace, one) for one in earlier):
        fault.doubt("the log does not show that the earlier hide succeeded")
    fault.needs_window(first_word(move), move.index, move.player)
    return fault
