import json
import re
from pathlib import Path

import msgspec
import pytest
import yaml

from adjudicator import rulesets
from adjudicator.rulesets.loading import RULESET_NAMES, builtin_ruleset, load_ruleset
from adjudicator.rulesets.model import Options, Ruleset
from adjudicator.rulesets.readings import READINGS
from parser.errors import InputError

HOUSE = """\
extends: elements
title: Hidden Reed rules
options:
  ability_cap: +7
  Damage Cap Cost: Paid
  crit_multiplier: x2
  branch_stats: {Fūinjutsu: [Intelligence]}
rules:
  hide-limit: off
  counter-limit: on
  jutsu_not_at_end: note
"""
ELEMENTS, NARUTOVERSE = map(builtin_ruleset, RULESET_NAMES)


@pytest.mark.parametrize("name", RULESET_NAMES)
def test_a_book_fits_the_model_and_comments_on_every_option(name):
    text = Path(rulesets.__file__).with_name(f"{name}.yaml").read_text(encoding="utf-8")
    assert msgspec.convert(yaml.safe_load(text), Ruleset) == builtin_ruleset(name)
    assert set(re.findall(r"# (?!---).*\n  (\w+):", text)) == set(Options.__struct_fields__)


def test_the_books_differ_where_the_rulebooks_do():
    assert (ELEMENTS.options.ability_cap, NARUTOVERSE.options.ability_cap) == (6, 5)
    assert (ELEMENTS.options.passive_damage_cap, NARUTOVERSE.options.passive_damage_cap) == (None, 10)
    assert len(ELEMENTS.rules | NARUTOVERSE.rules) == 45
    assert NARUTOVERSE.rules.keys() - ELEMENTS.rules.keys() == {
        "burst-bonus-repeated",
        "counter-limit",
        "rushed-roll",
    }


def test_house_rules_change_what_they_name_and_nothing_else():
    house = load_ruleset(HOUSE.encode("utf-16"))
    assert (house.name, house.title) == ("elements+house", "Hidden Reed rules")
    assert house.options == msgspec.structs.replace(
        ELEMENTS.options,
        ability_cap=7,
        damage_cap_cost="paid",
        crit_multiplier=2,
        branch_stats=ELEMENTS.options.branch_stats | {"fuinjutsu": ("int",)},
    )
    kept = {rule: level for rule, level in ELEMENTS.rules.items() if rule != "hide-limit"}
    assert house.rules == kept | {"counter-limit": "violation", "jutsu-not-at-end": "note"}
    assert "hide-limit" in builtin_ruleset("elements").rules


def test_the_flat_damage_cap_can_give_way_to_the_formula():
    house = load_ruleset("extends: narutoverse\noptions: {passive_damage_cap: null}")
    assert house.options.passive_damage_cap is None


@pytest.mark.parametrize("text", ["NarutoVerse", b" narutoverse\n", "extends: narutoverse\noptions:\nrules:"])
def test_a_name_or_an_empty_extension_is_the_book_itself(text):
    assert load_ruleset(text) == NARUTOVERSE


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("options: {abilty_cap: 7}", 'Line 2 of the house rules: "abilty_cap" is not an option; did you mean "ability_cap"?'),
        ("rules: {hide-limt: off}", '"hide-limt" is not a rule; did you mean "hide-limit"?'),
        ("rules: {hide-limit: reveiw}", '(hide-limit): "reveiw" is not a setting for a rule; did you mean "review"?'),
        ("rules: {rushed-roll: violation}", "at most a note"),
        ("rules: {hide-limit: }", "not nothing"),
        ("optoins: {}", 'did you mean "options"?'),
        ("ability_cap: 7", '"ability_cap" belongs under "options:"'),
        ("escape: off", '"escape" belongs under "rules:"'),
        ("options: {damage_cap_cost: payed}", 'did you mean "paid"?'),
        ("options: {crit_range: 21}", "(crit_range): 21 is out of range; it must be from 2 to 20."),
        ("options: {total_cap: -1}", "out of range"),
        ("options: {crit_multiplier: nan}", "out of range"),
        ("options: {stack_once_per_fight: 2}", "must be yes or no"),
        ("options: {defense_stats: []}", "at least one stat"),
        ("options: {damage_cap_by_level: {5: 1}}", "must start at level 1"),
    ],
)  # fmt: skip
def test_a_mistake_is_named(change, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load_ruleset(f"extends: elements\n{change}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("elemnts", 'did you mean "elements"?'),
        ("extends: naruto", 'did you mean "narutoverse"?'),
        ("rules: {escape: off}", 'add "extends: elements"'),
        (str(Path(rulesets.__file__).with_name("elements.yaml")).replace(":", ""), "is not a ruleset"),
    ],
    ids=["name", "base", "no base", "a path is never read"],
)
def test_a_missing_book_is_named(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load_ruleset(text)


@pytest.mark.parametrize("reading", READINGS, ids=lambda reading: reading.option)
def test_every_answer_to_a_reading_becomes_house_rules(reading):
    for book in reading.rulesets:
        assert getattr(builtin_ruleset(book).options, reading.option) == reading.choices[0].value
        for choice in reading.choices:
            house = load_ruleset(json.dumps({"extends": book, "options": {reading.option: choice.value}}))
            assert getattr(house.options, reading.option) == choice.value
