"""What a DM can put right in how a log was read."""

from adjudicator.corrections import FightEnds, FightStarts, JustTalk, RollFor, SameCharacter, TagMeans
from parser.reading import read_log
from tests.adjudicator.test_bouts import AKANE_HITS, BOTAN_MISSES, SPAR
from tests.fights import cp, hp, judge, only_fight, violations
from tests.scripts import write_log


def key(script, line):
    return next(message.key for message in read_log(write_log(script)).messages if message.line == line)


def test_a_message_is_only_talk():
    script = SPAR + AKANE_HITS.replace("Botan: <dex", "Akane: //25 + 12 = 37\nBotan: <dex")
    assert violations(judge(script)) == [("total-bonus-cap", "Akane", 6)]
    assert violations(judge(script, corrections=[JustTalk(key(script, 6))])) == []


def test_a_late_damage_roll_belongs_to_an_earlier_attack():
    unfinished = AKANE_HITS.replace("Akane: <2d6 3+4>", "")
    script = SPAR + unfinished + BOTAN_MISSES + AKANE_HITS + "Akane: <2d6 6+6>"
    report = judge(script, corrections=[RollFor(key(script, 16), key(script, 3))])
    assert [step.damage for step in only_fight(report).trace] == [12, None, 7]


def test_a_roll_made_before_its_emote_belongs_to_it():
    script = f"""
        {SPAR}{AKANE_HITS}
        Botan: <str 19+10>
        Botan: *drops a heel on Akane* [Hammer Kick]
        Akane: *dodges*
        Akane: <dex 2+12>
        Botan: <2d6 1+1>
    """
    fight = only_fight(judge(script, corrections=[RollFor(key(script, 8), key(script, 9))]))
    assert [(step.actor, [roll.line for roll in step.rolls]) for step in fight.trace] == [
        ("Akane", [5, 6, 7]),
        ("Botan", [8, 11, 12]),
    ]


def test_two_names_are_one_character():
    script = AKANE_HITS.replace("Botan:", "the_ox:")
    assert hp(judge(script))["the_ox"] is None
    assert hp(judge(script, corrections=[SameCharacter("the_ox", "Botan")]))["Botan"] == 63


def test_a_tag_means_a_jutsu():
    script = AKANE_HITS.replace("Gale Palm", "The Usual")
    assert cp(judge(script))["Akane"] is None
    assert cp(judge(script, corrections=[TagMeans("The Usual", "Gale Palm")]))["Akane"] == 56


def test_a_fight_starts_or_ends_where_the_dm_says():
    script = SPAR + AKANE_HITS * 2 + "Botan: //that was my turn"
    assert violations(judge(script)) == [("out-of-turn", "Akane", 8)]
    for correction in (FightStarts(key(script, 8)), FightEnds(key(script, 7))):
        report = judge(script, corrections=[correction])
        assert (len(report.fights), violations(report)) == (2, [])
