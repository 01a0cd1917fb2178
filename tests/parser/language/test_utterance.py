"""What one message says, before the fight is known."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parser.language.lexicon import Fit, Lexicon
from parser.language.utterance import read_utterance

NAMES = ["Fuuton: Gale Palm", "Pebble Dome", "Waking Nightmare", "Hidden Guard"]
LEXICON = Lexicon((name, name) for name in NAMES)


def read(text, voice="stars"):
    return read_utterance(text, LEXICON, frozenset({"akane", "botan"}), voice)


@pytest.mark.parametrize(
    "tag",
    [
        "[Gale Palm]",
        "(gale palm)",
        "{Fūton: Gale Palm}",
        "<GALE PALM>",
        "**Gale Palm**",
        "`Gale Palm`",
        "~gale palm~",
        "-gale palm-",
        "✦ gale palm ✦",
        "「Gale Palm」",
        "- Gale Palm",
        "Gale Palm",
        "galepalm",
        "\n**Action:** Gale Palm",
        "[Gale Palm, 4 CP, at Botan]",
    ],
)
def test_a_tag_in_any_dress(tag):
    (named,) = read(f"*thrusts a hand out* {tag}").named
    assert (named.names, named.fit, named.tagged) == (("Fuuton: Gale Palm",), Fit.EXACT, True)


@pytest.mark.parametrize(
    ("written", "fit"),
    [("nightmare", Fit.SHORT), ("Waking Nigthmare", Fit.SHORT), ("Wakng Nitmare", Fit.UNKNOWN)],
)
def test_a_short_or_misspelt_name_is_less_sure(written, fit):
    assert [named.fit for named in read(f"*stares* [{written}]").named] == [fit]


def test_a_tag_carries_its_cost_and_whether_it_is_free():
    first, second = read("*moves* [Free action: Pebble Dome, 3 CP] [Gale Palm x2]").named
    assert (first.free, first.cost, second.free, second.times) == (True, 3, False, 2)


def test_a_word_in_a_name_is_no_cue():
    found = read("*waits* [Hidden Guard]")
    assert "hidden" not in found.said | found.told


@pytest.mark.parametrize("text", ["((my turn))", "//my turn", "ooc: my turn", "[OOC] my turn", "my turn))"])
def test_out_of_character(text):
    assert read(text).aside


@pytest.mark.parametrize(
    ("text", "emote"),
    [("He steps back and raises his guard.", True), ("ducks under it", True), ("lol ok your go", False)],
)
def test_narration_without_asterisks(text, emote):
    assert bool(read(text, "prose").narration) is emote


@pytest.mark.parametrize(
    ("text", "terms", "result", "unit"),
    [
        ("27 + 6 = 33", [27, 6], 33, ""),
        ("+4 so 30", [4], 30, ""),
        ("31 with my 5", [5], 31, ""),
        ("plus three makes twenty-seven", [3], 27, ""),
        ("4 + 2, +6", [4, 2], None, ""),
        ("12 dmg", [], 12, "damage"),
        ("hp 62 -> 53", [], 53, "hp"),
        ("**Health:** 35", [], 35, "hp"),
    ],
)
def test_sums(text, terms, result, unit):
    (found,) = read(f"(({text}))").sums
    assert ([term.value for term in found.terms], found.result, found.unit) == (terms, result, unit)


def test_a_number_in_private_shorthand_is_no_part_of_a_sum():
    (found,) = read("((8 + 2, c34))").sums
    assert (found.added, found.result) == (10, None)


def test_numbers_in_the_story_are_no_sums():
    assert read('*throws 3 knives* "I am 19!"').sums == ()


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("yep", "yes"),
        ("nah go ahead", "yes"),
        ("no problem", "yes"),
        ("nope", "no"),
        ("ok but you said the other one", "no"),
        ("no complaint about that here", None),
        ("ok?", None),
    ],
)
def test_yes_and_no(text, answer):
    assert read(f"(({text}))").answer == answer


@pytest.mark.parametrize(
    ("text", "how"),
    [
        ("stacking", "said"),
        ("can I stack", "asked"),
        ("not stacking", "denied"),
        ("I should have stacked", None),
    ],
)
def test_talk_about_an_action_is_not_the_action(text, how):
    said = read(f"(({text}))")
    found = [name for name in ("said", "asked", "denied") if "stack" in getattr(said, name)]
    assert found == ([how] if how else [])


@pytest.mark.parametrize("run", ["[", "(", "*", "**", "-", "+", "9", "1 ", '"', "[a ", "1+", "-a- ", "? "])
def test_a_long_run_of_marks_does_not_hide_the_tag_before_it(run):
    named = read(f"*thrusts a hand out* [Gale Palm] {run * 2000}").named
    assert named[0].names == ("Fuuton: Gale Palm",)


PIECES = st.sampled_from(
    [
        *NAMES,
        *[
            "*",
            "**",
            "(",
            ")",
            "[",
            "]",
            "//",
            '"',
            ",",
            ".",
            "?",
            "+",
            "-",
            "=",
            "7",
            "20",
            "hp",
            "x",
            "free",
            "no",
        ],
        " ",
        "\n",
    ]
)


@settings(max_examples=500, derandomize=True, database=None, deadline=None)
@given(st.lists(PIECES | st.text(max_size=4), max_size=25).map("".join), st.booleans())
def test_any_text_is_read_and_what_is_found_lies_within_it(text, stars):
    said = read(text, stars)
    assert all(0 <= one.span[0] < one.span[1] <= len(text) for one in (*said.named, *said.sums))


def test_a_supposition_reaches_the_tags_that_it_quotes():
    supposed, made = read("if i went [Gale Palm] [Tailwind] oh well"), read("if only. [Gale Palm]")
    assert [one.clause.musing for one in (*supposed.named, *made.named)] == [True, True, False]
