"""A small judged fight, written out by hand, for the tests that do not need the engine."""

from adjudicator.report import (
    Arithmetic,
    Coverage,
    Ending,
    Fight,
    Finding,
    Mark,
    MissingFact,
    Part,
    Quote,
    Standing,
    Step,
    StepRoll,
    Unchecked,
    Undone,
)
from ingest.store.base import new_id
from ingest.store.saving import save_fights
from ingest.store.sources import LOG, Source


def quote(line, speaker, text, channel="talk", **more):
    return Quote(f"key-{line}", line, speaker, channel, text, **more)


def roll(line, roller, purpose, die, modifier, bonus):
    return StepRoll(
        line=line,
        roller=roller,
        purpose=purpose,
        dice=[die],
        stat="wis",
        modifier=modifier,
        bonus=bonus,
        total=die + modifier + bonus,
        source="bag",
    )


def attack(round, actor, target, lines, state, rolls=()):
    return Step(
        round=round,
        turn=round,
        actor=actor,
        kind="attack",
        line=lines[0],
        lines=lines,
        jutsu=["Spark Lash"],
        free=False,
        targets=[target],
        summary=f"{actor} attacks {target}.",
        outcome="hit",
        damage=7,
        rolls=list(rolls),
        sure=True,
        state=state,
    )


def spar(first="Aoi", second="Bunta", said="so 20 + 12 = 32", extra=()):
    """`first` passes the total cap in line 4, with the words `said`; `second` has a review in line 6."""
    middle = [Standing(first, 40, 26), Standing(second, 33, 20)]
    end = [Standing(first, 33, 26, ("burning",)), Standing(second, 33, None)]
    transcript = [
        quote(1, second, "Ready when you are."),
        quote(2, first, "*cracks a whip of sparks* [Spark Lash]"),
        quote(3, first, "Wisdom Check, Roll 1d20: 10 + Modifier: 10 = Total: 20"),
        quote(4, first, said, "party"),
        quote(6, second, "*answers in kind* [Spark Lash]"),
        *extra,
    ]
    return Fight(
        key="key-2",
        ruleset="elements",
        first_line=1,
        last_line=20,
        combatants=end,
        start=[Standing(first, 40, 30), Standing(second, 40, 20)],
        order=[first, second],
        next_up=None,
        rounds=2,
        ending=Ending("surrender", second, 6, winners=(first,)),
        undone=Undone([Standing(first, 33, 26), Standing(second, 40, None)], winner_could_change=True),
        findings=[
            Finding(
                id="cap",
                rule="total-bonus-cap",
                level="violation",
                actor=first,
                line=4,
                evidence=[2, 4],
                message=f"{first} added +12 to this attack. The cap is +10.",
                impact=f"It misses, and {second} keeps 7 HP.",
                arithmetic=Arithmetic([Part("abilities", 6), Part("Spark Mantle", 6)], 12, 10, "the cap"),
                marks=[Mark(4, 6, 10)],
            ),
            Finding(
                id="late",
                rule="late-counter",
                level="review",
                actor=second,
                line=6,
                evidence=[3, 6],
                message=f"{second} countered after the roll.",
                reason="The log has no times.",
            ),
        ],
        unchecked=[
            Unchecked(
                "damage-bonus-cap", f"{second}'s level is unknown.", MissingFact("character", second, "level")
            )
        ],
        coverage=Coverage(rolls=1, rolls_placed=1, actions=2, actions_placed=2, unplaced=[]),
        trace=[
            attack(1, first, second, [2, 3, 4], middle, [roll(3, first, "attack", 10, 10, 12)]),
            attack(2, second, first, [6], end),
        ],
        transcript=sorted(transcript, key=lambda quote: quote.line),
    )


def store(service, *fights, name="night.txt"):
    """Saves fights as if a log had been judged, and gives their rows."""
    with service.db.write() as session:
        source = Source(id=new_id(), kind=LOG, name=name)
        session.add(source)
        session.flush()
        return save_fights(session, source.id, fights)
