import msgspec
import pytest

from adjudicator.report import Mark, Part
from ingest.public import public_fight
from tests.web.fights import quote, spar


def shown(fight):
    return {quote.line: quote.text for quote in public_fight(fight).transcript}


def fields_in(value):
    if isinstance(value, dict):
        return set(value).union(*map(fields_in, value.values()))
    return set().union(*map(fields_in, value)) if isinstance(value, list | tuple) else set()


def test_these_fields_and_no_others_are_public():
    """A field added to the report reaches players only once someone has added it here too."""
    allowed = """
        ruleset combatants name hp cp effects order next_up rounds ending kind who line
        winners undone winner_could_change
        findings id rule level actor evidence message reason impact arithmetic parts label value total
        limit limit_label marks start end unchecked coverage rolls rolls_placed actions actions_placed
        unplaced missing about field draft
        trace round turn lines jutsu free targets summary outcome damage sure state
        roller purpose dice stat modifier bonus source transcript speaker channel text earlier deleted
        withheld
    """
    assert fields_in(msgspec.to_builtins(public_fight(spar()))) == set(allowed.split())


@pytest.mark.parametrize(
    ("speaker", "channel", "uncited", "cited"),
    [
        ("Aoi", "talk", True, True),
        ("Aoi", "party", True, True),
        ("Aoi", "whisper", False, True),
        ("Aoi", "dm", False, True),
        ("Aoi", "tell", False, False),
        ("DM Hoshi", "talk", True, True),
        ("DM Hoshi", "party", False, True),
    ],
)
def test_quiet_talk_is_shown_only_where_a_finding_rests_on_it(speaker, channel, uncited, cited):
    fight = spar(extra=[quote(9, speaker, "psst", channel)])
    assert (9 in shown(fight)) == uncited
    fight.findings[0].evidence.append(9)
    assert (9 in shown(fight)) == cited


def test_a_deleted_remark_stays_deleted():
    assert 9 not in shown(spar(extra=[quote(9, "Aoi", "oops, wrong window", deleted=True)]))


@pytest.mark.parametrize(
    ("said", "public"),
    [
        ("@aoi.minase92 counter?", "@someone counter?"),
        ("<@80351110224678912> counter?", "@someone counter?"),
        ("@Bunta counter?", "@Bunta counter?"),
        ("write to aoi@example.org", "write to (address)"),
        ("server is 203.0.113.9:5121.", "server is (address)."),
        ("I'm @30hp, 1.5 times 12", "I'm @30hp, 1.5 times 12"),
    ],
)
def test_accounts_and_addresses_are_covered(said, public):
    assert shown(spar(said=said))[4] == public


@pytest.mark.parametrize(
    "printed",
    [
        "@spark fan 92  :game_die:\n**Result**: 1d20 (10)",
        "<@80351110224678912>  🎲\n**Result**: 1d20 (10)",
        "@spark fan 92\nRolling 2 iterations...",
        "🎲 **spark fan 92** Request: `1d20` Roll: `[10]`",
        "spark fan 92 Request: `[1d20]` Roll: `[10]`",
    ],
)
def test_a_dice_bot_names_the_character_not_the_account(printed):
    fight = spar()
    fight.transcript[2] = quote(3, "Avrae", printed)
    text = shown(fight)[3]
    assert "Aoi" in text and "92" not in text and "803" not in text


def test_a_sum_does_not_repeat_what_its_message_covers():
    fight = spar(said="20 + 6 Spark Mantle + 6 from @sparkfan = 32")
    fight.findings[0].arithmetic.parts[0] = Part("from sparkfan", 6)
    fight.findings[0].message = "Aoi added +12 (+6 from sparkfan, +6 Spark Mantle)."
    finding = public_fight(fight).findings[0]
    assert [part.label for part in finding.arithmetic.parts] == ["from …", "Spark Mantle"]
    assert finding.message == "Aoi added +12 (+6 from …, +6 Spark Mantle)."


def test_marks_follow_their_words():
    said = "@a_long_account_name so 20 + 12 = 32 @b"
    fight = spar(said=said)
    fight.findings[0].marks = [Mark(4, said.index("+"), said.index(" ="))]
    [mark] = public_fight(fight).findings[0].marks
    assert shown(fight)[4][mark.start : mark.end] == "+ 12"
