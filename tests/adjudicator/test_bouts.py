"""Telling fights apart, and who is in each."""

from adjudicator.judge import judge as judge_log
from parser.reading import read_log
from tests.fights import examples_with, findings, hp, judge, only_fight, reviews, violations

AKANE_HITS = """
    Akane: *thrusts a palm of wind at Botan* [Gale Palm]
    Botan: *dodges*
    Akane: <wis 15+10>
    Botan: <dex 5+8>
    Akane: <2d6 3+4>
"""
BOTAN_MISSES = """
    Botan: *drops a heel on Akane* [Hammer Kick]
    Akane: *dodges*
    Botan: <str 4+10>
    Akane: <dex 15+12>
"""
CHIE_HITS = """
    Chie: *sends a vision of horrors at Daiki* [Waking Nightmare]
    Daiki: *resists*
    Chie: <int 15+12>
    Daiki: <wis 5+7>
    Chie: <2d6 2+2>
"""
SPAR = "Akane: //spar? init 12\nBotan: //sure, init 8\n"


def casts(report):
    return [sorted(one.name for one in fight.combatants) for fight in report.fights]


def test_talk_and_idle_dice_are_no_fight():
    report = judge("""
        Akane: *shakes the cup* [for the last dumpling]
        Akane: <2d6 3+4>
        Botan: <2d6 1+1>
        Botan: Best of three?
    """)
    assert report.fights == []
    assert report.log.stray_rolls == [2, 3]


def test_a_rematch_starts_afresh():
    report = judge(f"{SPAR}{AKANE_HITS}Botan: //I yield, gg\nAkane: //rematch?\nBotan: //sure\n{AKANE_HITS}")
    assert [fight.ending.kind for fight in report.fights] == ["surrender", "unfinished"]
    assert [one.hp for fight in report.fights for one in fight.combatants if one.name == "Botan"] == [63, 63]
    assert findings(report) == []


def test_hours_of_silence_end_a_fight():
    report = judge(f"{SPAR}{AKANE_HITS}{BOTAN_MISSES}+20000s {BOTAN_MISSES.strip()}")
    assert len(report.fights) == 2
    assert violations(report) == []


def test_two_duels_side_by_side():
    ours, theirs = AKANE_HITS.strip().split("\n"), CHIE_HITS.strip().split("\n")
    report = judge("\n".join(line for pair in zip(ours, theirs, strict=True) for line in pair))
    assert casts(report) == [["Akane", "Botan"], ["Chie", "Daiki"]]
    assert findings(report) == []


def test_a_bystander_who_emotes_and_rolls_is_no_combatant():
    lines = f"{SPAR}{AKANE_HITS}{BOTAN_MISSES}".replace(
        "Botan: *dodges*", "Botan: *dodges*\nOnlooker: *flips a coin*\nOnlooker: <1d6 3>"
    )
    report = judge(lines)
    assert casts(report) == [["Akane", "Botan"]]
    assert "Onlooker" not in {quote.speaker for quote in only_fight(report).transcript}


def test_a_late_joiner_goes_last():
    joins = """
        Chie: *drops from the wall and sends a vision of horrors at Botan* [Waking Nightmare]
        Botan: *resists*
        Chie: <int 15+12>
        Botan: <wis 5+6>
        Chie: <2d6 2+2>
    """
    report = judge(SPAR + AKANE_HITS + BOTAN_MISSES + joins + AKANE_HITS + BOTAN_MISSES)
    assert findings(report) == []
    assert hp(report) == {"Akane": 60, "Botan": 52, "Chie": 50}


def test_a_second_action_is_only_doubted_where_the_start_is_missing():
    twice = AKANE_HITS * 2 + "Botan: //that was my turn"
    assert violations(judge(SPAR + twice)) == [("out-of-turn", "Akane", 8)]
    cut = judge("Botan: //back, crashed mid fight\n" + twice)
    assert (violations(cut), reviews(cut)) == ([], [("out-of-turn", "Akane", 7)])


def test_a_clone_may_act_after_its_owner():
    clone = "Akane: *a twin of straw rises* [Straw Double]\n"
    assert violations(judge(SPAR + clone + BOTAN_MISSES + AKANE_HITS * 2)) == []


def test_a_dm_plays_several_foes():
    bandit = """
        DM Kumo: *a bandit swings a club at Akane*
        Akane: *dodges*
        DM Kumo: <1d20 4>
        Akane: <dex 15+12>
    """
    report = judge(SPAR + AKANE_HITS + BOTAN_MISSES + bandit * 2 + AKANE_HITS)
    assert violations(report) == []


def test_an_area_attack_hits_each_who_fails():
    roster = examples_with("""
        jutsu:
          - {name: Wide Gust, types: [wind], categories: [offensive], cp: 5, damage: 2d6, traits: [area]}
    """)
    report = judge(
        """
        Akane: *sweeps the yard with wind, at Botan and Chie* [Wide Gust]
        Botan: *dodges*
        Chie: *dodges*
        Akane: <wis 10+10>
        Botan: <dex 5+8>
        Chie: <dex 19+6>
        Akane: <2d6 3+4>
        """,
        roster,
    )
    assert hp(report) == {"Akane": 60, "Botan": 63, "Chie": 50}


def test_accounts_are_tied_to_their_characters_without_a_roster():
    def roll(account, die):
        return f"Avrae: @{account}  :game_die: **Result**: 1d20 ({die}) + 5 **Total**: {die + 5}\n"

    def attack(who, at, attacker, defender):
        emotes = f"{who}: *flings a stone at {at}* [Pebble Shot]\n{at}: *ducks aside*\n"
        return emotes + roll(attacker, 3) + roll(defender, 15)

    report = judge(attack("Akane", "Botan", "red", "blue") + attack("Botan", "Akane", "blue", "red"), None)
    assert casts(report) == [["Akane", "Botan"]]
    assert only_fight(report).coverage.unplaced == []


def test_talk_after_a_long_silence_opens_another_fight_unless_they_are_back():
    first = SPAR + AKANE_HITS + BOTAN_MISSES
    scene = "+600s Botan: *sits down at her table*\nAkane: Then take it from me.\n"
    back = "+600s Botan: //sorry, im back\nAkane: //no worries\n"
    assert len(judge(first + scene + AKANE_HITS).fights) == 2
    assert len(judge(first + back + AKANE_HITS).fights) == 1


def test_one_post_may_dodge_and_then_attack():
    script = f"""
        {SPAR}
        Akane: *thrusts a palm of wind at Botan* [Gale Palm]
        Akane: <wis 5+10>
        Botan: *ducks under it and drops a heel on Akane* [Hammer Kick]
        Botan: <dex 19+8>
        Botan: <str 12+10>
        Akane: *sways clear and answers with a gust* [Gale Palm]
        Akane: <wis 18+10>
        Akane: <dex 15+12>
        Akane: <2d6 3+4>
        Botan: *takes it on his arms and punches her* [basic attack]
        Botan: <con 3+10>
        Botan: <str 2+10>
        Akane: <dex 12+12>
    """
    report = judge(script)
    assert (violations(report), reviews(report)) == ([], [])
    assert [step.actor for step in report.fights[0].trace] == ["Akane", "Botan"] * 2
    assert [(one.hp, one.cp) for one in report.fights[0].combatants] == [(60, 52), (63, 36)]


def test_a_fight_by_post_goes_on_after_a_night():
    def exchange(day, who, other, jutsu):
        return "".join(
            f"{name} — 03/0{day}/2026 8:00 PM\n{text}\n"
            for name, text in (
                (who, f"*strikes at {other}* [{jutsu}]"),
                ("Avrae\nAPP\n", f"@{who}  🎲\nResult: 1d20 (5) + 10\nTotal: 15"),
                ("Avrae\nAPP\n", f"@{other}  🎲\nResult: 1d20 (14) + 8\nTotal: 22"),
            )
        )

    log = read_log(exchange(1, "Akane", "Botan", "Gale Palm") + exchange(2, "Botan", "Akane", "Hammer Kick"))
    assert [[step.actor for step in fight.trace] for fight in judge_log(log).fights] == [["Akane", "Botan"]]
