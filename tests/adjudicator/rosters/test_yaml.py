import json

import msgspec
import pytest

from adjudicator.rosters import fields
from adjudicator.rosters.loading import MAX_BYTES, dump_roster, load_roster, merge_rosters
from adjudicator.rosters.model import Ability, Bonus, Character, Dot, Jutsu, Penalty, Roster, Stun
from parser.errors import InputError

TEXT = """\
dms: [DM Sora]
characters:
  - name: Kaito Mizuno
    aliases: [Kaito, kaito_92]  # short names
    level: 20
    mods: {str: 4, dex: 15}
    types: [fire, wind]
    rank_damage: 1d6
    abilities:
      - name: Fire Affinity
        applies_to: [fire]
        damage: 1d4
        cp: -1
jutsu:
  - name: "Fūton: Gale Palm"
    branch: fuinjutsu
    cp: 6
    free_action: true
    damage: 2d6+2
    dot: {damage: 2, rounds: 3, pool: cp}
    stun: {type: physical, rounds: 2, dc: 18, resist: [str, con]}
    penalty: {attack: -2, rounds: 2}
    traits: [uncounterable]
"""
KAITO = Character(
    name="Kaito Mizuno",
    aliases=("Kaito", "kaito_92"),
    level=20,
    mods={"str": 4, "dex": 15},
    types=("fire", "wind"),
    rank_damage="1d6",
    abilities=(Ability(name="Fire Affinity", applies_to=("fire",), damage="1d4", cp=-1),),
)
GALE_PALM = Jutsu(
    name="Fūton: Gale Palm",
    branch="fuinjutsu",
    cp=6,
    free_action=True,
    damage="2d6+2",
    dot=Dot(damage=2, rounds=3, pool="cp"),
    stun=Stun(type="physical", rounds=2, dc=18, resist=("str", "con")),
    penalty=Penalty(attack=-2, rounds=2),
    traits=("uncounterable",),
)
ROSTER = Roster(dms=("DM Sora",), characters=(KAITO,), jutsu=(GALE_PALM,))

SAVED = {
    "plain": TEXT,
    "utf-8 with a mark": TEXT.encode("utf-8-sig"),
    "utf-16 from Notepad": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "curly quotes": TEXT.replace('"F', "“F").replace('m"', "m”"),
    "no quotes around a colon": TEXT.replace('"', ""),
    "tabs": TEXT.replace("\n  ", "\n\t"),
    "no-break spaces": TEXT.replace(" ", "\xa0"),
    "blank lines and a comment": "# Our roster\n---\n" + TEXT.replace("\n", "\n\n"),
    "a code block": f"```yaml\n{TEXT}```",
    "json": json.dumps(msgspec.to_builtins(ROSTER)),
    "written out again": dump_roster(ROSTER),
    "written out in ascii": dump_roster(ROSTER, ascii_only=True).encode("ascii"),
}


def refusal(data):
    with pytest.raises(InputError) as error:
        load_roster(data, "ours.yaml")
    return str(error.value)


@pytest.mark.parametrize("form", SAVED)
def test_every_saved_form_gives_the_same_roster(form):
    assert load_roster(SAVED[form]) == ROSTER


@pytest.mark.parametrize(
    ("typed", "facts"),
    [
        ("Level: 020, HP: 65 HP, Crit Range: 19-20", {"level": 20, "hp": 65, "crit_range": 19}),
        ("mods: {Dexterity: +3, WIS: −1, con: ~}", {"mods": {"dex": 3, "wis": -1}}),
        ("types: [Katon, Fūton, Water Release, Ice Style]", {"types": ("fire", "wind", "water", "ice")}),
        ("types: fire / Bōjutsu", {"types": ("fire", "bojutsu")}),
        ("types: [mind, senjutsu]", {"types": ("mind", "senjutsu")}),
        ("level: null, dr: null, abilities: null, aliases: [], notes: grumpy", {}),
        ("weapon_damage: D6 + 2, rank_damage: '+3'", {"weapon_damage": "1d6+2", "rank_damage": 3}),
        ("aliases: [No, 007, 1:30]", {"aliases": ("No", "007", "1:30")}),
        ("abilities: [{name: Grit, applies_to: [all]}]", {"abilities": (Ability(name="Grit"),)}),
    ],
)
def test_characters_as_people_type_them(typed, facts):
    assert load_roster(f"characters: [{{name: Ren, {typed}}}]").characters == (
        Character(name="Ren", **facts),
    )


@pytest.mark.parametrize(
    ("typed", "facts"),
    [
        ("branch: Fūinjutsu, rank: c-rank", {"branch": "fuinjutsu", "rank": "C"}),
        ("category: Supplementary, cost: 4 CP", {"categories": ("supplemental",), "cp": 4}),
        ("stun: {resist: []}", {"stun": Stun(resist=())}),
        ("stun: {resist: Strength}", {"stun": Stun(resist=("str",))}),
        ("stun: {rounds: 2, resist: null}", {"stun": Stun(rounds=2)}),
        ("stun: yes, dot: no, active: false", {"stun": Stun()}),
        ("bonus: {ATK: +2, damage: 1d4}", {"bonus": Bonus(attack=2, damage="1d4")}),
        ("penalty: {defence: 2}", {"penalty": Penalty(defense=-2)}),
        (
            "aliases: [Doton: Wall], traits: [Wins Ties]",
            {"aliases": ("Doton: Wall",), "traits": ("wins-ties",)},
        ),
    ],
)
def test_jutsu_as_people_type_them(typed, facts):
    assert load_roster(f"jutsu: [{{name: Wall, {typed}}}]").jutsu == (Jutsu(name="Wall", **facts),)


def test_entries_may_be_bare_names_or_keyed_by_name():
    roster = load_roster("characters:\n  Ren: {level: 3}\n  Aoi:\njutsu: [Wall]")
    assert roster.characters == (Character(name="Ren", level=3), Character(name="Aoi"))
    assert roster.jutsu == (Jutsu(name="Wall"),)


def test_anchors_and_merges_share_facts():
    roster = load_roster(
        "characters:\n- &genin {name: Ren, level: 3, hp: 20}\n- {<<: *genin, name: Aoi, hp: 9}"
    )
    assert roster.characters[1] == Character(name="Aoi", level=3, hp=9)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("level: 20", "levle: 20", '5 of ours.yaml (Kaito Mizuno): "levle" is not a field of a character; did you mean "level"?'),
        ("level: 20", "level: twenty", '5 of ours.yaml (Kaito Mizuno, level): "twenty" is not a whole number.'),
        ("level: 20", "level: 0", "(Kaito Mizuno, level): 0 is out of range; it must be from 1 to 1000."),
        ("level: 20", "level: [20]", "level): this needs a single value, not a list."),
        ("dex: 15", "dxe: 15", '6 of ours.yaml (Kaito Mizuno, mods): "dxe" is not a stat; did you mean "dex"?'),
        ("dex: 15", "dex:15", "put a space after the colon."),
        ("dex: 15", "Strength: 15", '"str" is given twice.'),
        ("[fire, wind]", "[fier]", '7 of ours.yaml (Kaito Mizuno, types): "fier" is not a type; did you mean "fire"?'),
        ("1d4", "1d4x", '12 of ours.yaml (Kaito Mizuno, Fire Affinity, damage): "1d4x" is neither'),
        ("1d4", "5000d4", "needs 1 to 1000 dice"),
        ("uncounterable", "uncountrable", '23 of ours.yaml (Fūton: Gale Palm, traits): "uncountrable" is not a trait; did you mean "uncounterable"?'),
        ("free_action: true", "free_action: maybe", '"maybe" must be yes or no.'),
        ("characters:", "charactres:", '2 of ours.yaml: "charactres" is not part of a roster; did you mean "characters"?'),
        ("- name: Kaito Mizuno", "- hp: 3", '3 of ours.yaml: this entry has no "name".'),
        ("level: 20", "name: Ren", '5 of ours.yaml: "name" was already given on line 3'),
        ("jutsu:\n", "  - name: KAITO MIZUNO\njutsu:\n", '14 of ours.yaml: "KAITO MIZUNO" is listed twice'),
        ("[fire, wind]", "[fire, wind", "7 of ours.yaml: a comma or the closing ] is missing."),
        ('Palm"', "Palm", "15 of ours.yaml: a quotation mark opens here and never closes."),
        ("    level", "   level", "5 of ours.yaml: this does not line up"),
        ("level: 20", "level 20", '5 of ours.yaml: this needs the form "field: value"'),
        ("level: 20", "level: \x07", "5 of ours.yaml: it holds a control character"),
        ("jutsu:\n", "---\njutsu:\n", "15 of ours.yaml: a second document"),
    ],
)  # fmt: skip
def test_a_mistake_names_its_line_and_field(right, wrong, message):
    assert message in refusal(TEXT.replace(right, wrong, 1))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "it is empty"),
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"\xd0\xcf\x11\xe0....", "save it as xlsx or CSV"),
        ("Kaito: *lunges*\nRen: *dodges*", "it is not YAML with"),
        ("- name: Ren", 'put "characters:" or "jutsu:"'),
        (b"#" * (MAX_BYTES + 1), "at most 5 MB"),
        ("characters: " + "[" * 100_000, "nested more than 20 levels"),
        ("characters:\n" + "- " * 100_000, "nested more than 20 levels"),
        ("characters: &a [*a]", "repeats nothing above"),
        (f"characters: [{'x' * 201}]", "longer than 200 characters"),
        (
            "dms: &a0 [x]\n" + "".join(f"k{n}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12)),
            "aliases repeat more than 200,000 values",
        ),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_no_roster_is_refused_with_the_cause(data, cause):
    assert cause in refusal(data)


def test_a_python_tag_is_only_text():
    assert load_roster("dms: !!python/object/apply:os.getcwd [Sora]").dms == ("Sora",)


def test_a_later_entry_wins_but_a_draft_never_replaces_a_confirmed_one():
    raised = Character(name="kaito mizuno", level=21)
    draft = Jutsu(name="Futon: Gale Palm", cp=1, drafted=True)
    merged = merge_rosters([ROSTER, Roster(dms=("DM Sora",), characters=(raised,), jutsu=(draft,))])
    assert merged == Roster(dms=("DM Sora",), characters=(raised,), jutsu=(GALE_PALM,))


@pytest.mark.parametrize("facts", [Roster, Character, Ability, Jutsu, Bonus, Dot, Stun, Penalty])
def test_every_field_of_the_model_can_be_read(facts):
    assert set(getattr(fields, facts.__name__.upper()).readers) == set(facts.__struct_fields__)
