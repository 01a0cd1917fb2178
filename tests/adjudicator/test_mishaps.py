"""Nothing that befalls a log by accident creates a violation.

`python -m tests.adjudicator.mishap_sweep` tries every way, on every fixture and far more random fights.
"""

from random import Random

import pytest
from msgspec.structs import replace

from tests.adjudicator.mishaps import MISHAPS, fixture_fights, new_convictions, random_fights

# Of all the ways in which a mishap could strike one fight.
TRIES = 3


@pytest.fixture(scope="module")
def fights():
    return [*fixture_fights("fights"), *random_fights(range(15))]


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_mishap_convicts_nobody(fights, mishap):
    dice, tried, convicted = Random(mishap), 0, []
    for fight in fights:
        ways = list(MISHAPS[mishap](fight, dice))
        struck = dice.sample(ways, min(TRIES, len(ways)))
        tried += len(struck)
        convicted += new_convictions(fight, struck)
    assert tried > len(fights)
    assert convicted == []


@pytest.mark.parametrize("name", ["guild/14.json", "quills/04.txt"])
def test_no_blank_convicts_where_a_post_could_be_taken_for_an_answer(name):
    fight = next(one for one in fixture_fights("batches") if one.name == name)
    struck = list(MISHAPS["blank_field"](fight, Random(0)))
    assert any(one.name.endswith("without categories") for one in struck)
    assert list(new_convictions(fight, struck)) == []


def test_no_blank_makes_a_crit_of_the_damage_that_was_rolled(named):
    fight = named["discord/21.json"]
    jutsu = [replace(one, types=()) for one in fight.roster.jutsu]
    untyped = fight.but("without types", roster=replace(fight.roster, jutsu=tuple(jutsu)))
    assert list(new_convictions(fight, [untyped])) == []


BY_THE_ROSTER_ALONE = {
    "active-jutsu-limit", "basic-attack-bonus", "bookkeeping", "counter-not-allowed", "cp-cost",
    "defense-damage-bonus", "dot-stacking", "effect-timing", "false-crit", "hide-limit", "initiative",
    "jutsu-misused", "jutsu-overused", "null-stun", "tie-not-rerolled", "wrong-stat",
}  # fmt: skip


def test_an_entry_that_was_not_wholly_understood_convicts_nobody():
    def garbled(entries):
        return tuple(replace(one, unread=("something odd happens",)) for one in entries)

    before, after = set(), set()
    for fight in fixture_fights(""):
        if not BY_THE_ROSTER_ALONE.isdisjoint(rule for rule, _ in fight.labelled):
            whole = fight.roster
            roster = replace(whole, characters=garbled(whole.characters), jutsu=garbled(whole.jutsu))
            before.update(rule for rule, _ in fight.accusations("violation"))
            after.update(rule for rule, _ in fight.but("garbled", roster=roster).accusations("violation"))
    assert before >= BY_THE_ROSTER_ALONE
    assert after & BY_THE_ROSTER_ALONE == set()


def _losing(line: int):
    return lambda message: None if message.line == line else message


def _starting_at(line: int):
    return lambda message: None if message.line < line else message


def _garbling(line: int, word: str):
    other = "Zorb" if word.istitle() else "zorb"

    def strike(message):
        assert message.line != line or word in message.text
        return replace(message, text=message.text.replace(word, other)) if message.line == line else message

    return strike


ONCE_CONVICTED = {
    "a jutsu is changed in a lost line": ("lanterns/05.json", _losing(16)),
    "both dice of a reroll are lost": ("lawyers/04.txt", _losing(52)),
    "the emote for taking a hit stands in for a lost attack": ("snow/01.txt", _losing(34)),
    "one lost attack upsets the order for rounds": ("narutoverse seed 65", _losing(39)),
    "the next turn of somebody passed over seems to make up for it": ("narutoverse seed 76", _losing(50)),
    "a change of jutsu is lost, and the answers to it are not": ("phones/09.json", _losing(72)),
    "talk of a stack in a later turn passes for an objection": ("nightbus/08.txt", _losing(36)),
    "spending a lost stack passes for an objection": ("patrols/07.txt", _losing(14)),
    "the total of a lost first roll passes for initiative": ("elements seed 45", _losing(5)),
    "the damage die of a basic attack is lost": ("narutoverse seed 47", _losing(11)),
    "the roll of the first attack is lost": ("arena/04.txt", _losing(20)),
    "a lost buff is credited in the roll's label": ("nightbus/19.json", _losing(7)),
    "a jutsu whose roll is lost seems to name the punch before it": ("narutoverse seed 13", _losing(24)),
    "a stun check stands in for a lost defense": ("elements seed 93", _losing(7)),
    "a lost die passes for a bonus over the cap": ("elements seed 95", _losing(57)),
    "the emote of a defensive jutsu is lost": ("river/22.json", _losing(4)),
    "the last rolls of a miss pass for initiative": ("narutoverse seed 75", _starting_at(14)),
    "the log starts with a defense": ("forum/10.json", _starting_at(20)),
    "a quarrel over a roll passes for initiative": ("brawlers/02.txt", _starting_at(41)),
    "a turn lost to a broken jutsu is no broken stun": ("brawlers/16.txt", _starting_at(5)),
    "a name in plain prose is unknown": ("nightbus/11.txt", _garbling(95, "rip")),
    "an unknown healing passes for a defense that deals damage": ("phones/09.json", _garbling(36, "Rain")),
    "an unknown healing goes on ticking": ("narutoverse/09.txt", _garbling(25, "current")),
    "an unknown attack passes for a buff": ("river/14.txt", _garbling(114, "Bell")),
    "a tick passes for the late name of a punch": ("elements seed 26", _garbling(46, "ticks")),
}


@pytest.fixture(scope="module")
def named():
    return {
        one.name: one
        for one in (*fixture_fights(""), *random_fights((13, 26, 45, 47, 59, 65, 75, 76, 93, 95)))
    }


@pytest.mark.parametrize(("name", "strike"), ONCE_CONVICTED.values(), ids=ONCE_CONVICTED)
def test_a_mishap_that_once_convicted(named, name, strike):
    fight = named[name]
    messages = [*filter(None, map(strike, fight.messages))]
    assert messages != fight.messages
    assert list(new_convictions(fight, [fight.but("struck", messages=messages)])) == []


@pytest.mark.parametrize(
    ("name", "line", "speaker", "chatter"),
    [
        ("guild/10.json", 34, "Daigo", "//he had +6 in the last campaign"),
        ("quills/12.txt", 119, "juniper_ash", "//ping is 25 and climbing"),
        ("mist/22.txt", 28, "Ren Hozumi", "//bus 19 at 3 past, so im fine"),
    ],
)
def test_a_number_in_chatter_that_fits_by_chance_has_no_witness(named, name, line, speaker, chatter):
    fight = named[name]
    after = max(at for at, one in enumerate(fight.messages) if one.line == line)
    assert list(new_convictions(fight, [fight.adding(after, speaker, chatter)])) == []


def test_a_short_count_of_hp_in_quotes_is_not_stated_again(named):
    fight = named["elements seed 59"]
    assert "//27 hp" in [one.text for one in fight.messages[:56]]
    assert list(new_convictions(fight, [fight.adding(55, "Chie", '//up there it says "//27 hp"')])) == []


def test_a_score_in_chatter_does_not_beat_a_total_that_is_over_the_cap(named):
    fight = named["doubtful/17.txt"]
    at = next(at for at, one in enumerate(fight.messages) if one.line == 30)
    struck = fight.adding(at, "Mio Takanashi", "//score is 35-10 at half time")
    assert list(new_convictions(fight, [struck])) == []


@pytest.mark.parametrize("line", [18, 20])
def test_a_refusal_to_pay_shows_without_the_start_of_the_fight(named, line):
    """Her count is too high even from full CP, so it is no false accusation, though under another rule."""
    whole = named["dunes/09.txt"]
    cut = whole.but("cut", messages=[one for one in whole.messages if one.line >= line])
    assert ("cp-cost", "Renka Hoshizuna") in whole.labelled
    assert cut.accusations("violation") == {
        ("bookkeeping", "Renka Hoshizuna"): (
            "line 35: Renka Hoshizuna stated 41 CP. From 48, the fight leaves them 40."
        )
    }
