import csv
import io
import zipfile

import pytest
from openpyxl import Workbook, load_workbook

from adjudicator.rosters.loading import load_roster
from adjudicator.rosters.model import Ability, Character, Jutsu, Roster, Stun
from adjudicator.rosters.sheets import template
from parser.errors import InputError

CHARACTERS = [
    ["Name", "DM", "Aliases", "Lvl", "DEX mod", "Wisdom", "Types", "Ability", "Ability ATK", "Notes"],
    ["Renée Aburai", "", "Ren, Rennie", 12, "+3", -1, "Katon", "Grit", 2, "sulks"],
    ["", "", "", "", "", "", "", "Poise", 1, ""],
    ["Aoi", "", "", 7, "", "-", "", "", "", ""],
    ["DM Sora", "yes", "", "", "", "", "", "", "", ""],
]
REN = Character(
    name="Renée Aburai",
    aliases=("Ren", "Rennie"),
    level=12,
    mods={"dex": 3, "wis": -1},
    types=("fire",),
    abilities=(Ability(name="Grit", attack=2), Ability(name="Poise", attack=1)),
)
CAST = Roster(dms=("DM Sora",), characters=(REN, Character(name="Aoi", level=7)))
JUTSU = [["Jutsu", "CP cost", "Free action", "Stun DC", "Stun resist"], ["Grip", 5, True, 18.0, "STR / CON"]]
GRIP = Jutsu(name="Grip", cp=5, free_action=True, stun=Stun(dc=18, resist=("str", "con")))


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_xlsx(**tabs):
    book = Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def with_part(workbook, name, change):
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as old,
        zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for part in old.namelist():
            new.writestr(part, change(old.read(part)) if part == name else old.read(part))
    return saved.getvalue()


def refusal(data):
    with pytest.raises(InputError) as error:
        load_roster(data)
    return str(error.value)


TITLED = [["Characters: season 2"], [], *CHARACTERS[:2], [""] * 10, *CHARACTERS[2:]]
SAVED = {
    "commas": as_csv(CHARACTERS),
    "semicolons in cp1252": as_csv(CHARACTERS, delimiter=";").encode("cp1252"),
    "a separator line": "sep=;\n" + as_csv(CHARACTERS, delimiter=";"),
    "tabs in utf-16": as_csv(CHARACTERS, delimiter="\t").encode("utf-16"),
    "all quoted, with a mark": as_csv(CHARACTERS, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "a title and blank rows": as_csv(TITLED),
    "a title that looks like YAML": as_csv([["Characters:"], *CHARACTERS]),
    "shouted headings": as_csv([[cell.upper() for cell in CHARACTERS[0]], *CHARACTERS[1:]]),
    "an empty first column": as_csv([["", *row] for row in CHARACTERS]),
    "the header again": as_csv([*CHARACTERS[:3], CHARACTERS[0], *CHARACTERS[3:]]),
    "a total row": as_csv([*CHARACTERS, ["Total", "", "", 19]]),
    "a code block": f"```csv\n{as_csv(CHARACTERS)}```",
    "a bold name": as_csv(CHARACTERS).replace("Aoi", "**Aoi**"),
    "xlsx": as_xlsx(Sheet1=TITLED),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_saved_form_gives_the_same_characters(form):
    assert load_roster(SAVED[form]) == CAST


def test_a_workbook_may_hold_characters_jutsu_and_notes():
    roster = load_roster(as_xlsx(Help=[["Ask Sora"]], Cast=CHARACTERS, Moves=JUTSU))
    assert roster == Roster(dms=CAST.dms, characters=CAST.characters, jutsu=(GRIP,))


def test_an_ability_row_may_name_its_character():
    [ren, _] = load_roster("Name,Level,Ability\nRen,3,Grit\nAoi,4,\nRen,,Poise").characters
    assert [ability.name for ability in ren.abilities] == ["Grit", "Poise"]


def test_forum_columns_are_read_and_strange_ones_kept_as_unread():
    [jutsu] = load_roster("Name,Type,CP,PvP Effect,Weather\nKaton: Spark,Ninjutsu,2,1d6 DMG,dry only").jutsu
    assert jutsu == Jutsu(
        name="Katon: Spark",
        branch="ninjutsu",
        types=("fire",),
        cp=2,
        damage="1d6",
        unread=("Weather) dry only",),
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,Level\n\nRen,high", 'Row 3 of the roster (Ren, level): "high" is not a whole number.'),
        ("Name,HP,Levle\nRen,3,4", 'Row 1 of the roster: "Levle" is not a column; did you mean "level"?'),
        ("Name,HP,Luck\nRen,3,4", "to skip it, put # before its heading"),
        ("Name,HP,hp\nRen,3,4", 'the column "hp" appears twice'),
        ("Name,HP\nRen,3,4", '"4" stands in a column with no heading'),
        ("Name,HP\n,3", 'Row 2 of the roster: this entry has no "name"'),
        ("Who,Level,HP,CP,DEX\nRen,1,2,3,4", '"Who" is not a column'),
        ("Level,HP,CP,DEX\n1,2,3,4", 'no column is headed "Name"'),
        ("Name,CP\nRen,3", "fit characters and jutsu alike"),
        ('Name,HP\nRen,3\n"Aoi', "Row 3 of the roster: a cell's quotation marks do not pair up"),
        ("Name,HP\n" + "\n" * 50_000 + "Ren,3", "at most 50,000 rows"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_names_its_row_and_column(text, message):
    assert message in refusal(text)


def test_a_mistake_in_a_workbook_names_its_tab():
    broken = as_xlsx(Cast=CHARACTERS, Moves=[JUTSU[0], ["Grip", "lots"]])
    assert refusal(broken).startswith('Row 2 of the tab "Moves" in the roster (Grip, cp)')


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda xml: xml + b" " * 21_000_000, "unpacks to more than 20 MB"),
        (lambda xml: xml.replace(b'<row r="2"', b'<row r="999999999"'), "at most 50,000 rows"),
        (lambda xml: b'<!DOCTYPE x [<!ENTITY a "aaaa">]>' + xml, "damaged"),
        (lambda xml: xml[: len(xml) // 2], "damaged"),
    ],
)
def test_a_swollen_or_damaged_workbook_is_refused(change, cause):
    assert cause in refusal(with_part(as_xlsx(Moves=JUTSU), "xl/worksheets/sheet1.xml", change))


def test_a_workbook_cut_short_is_refused():
    assert "cut short" in refusal(as_xlsx(Moves=JUTSU)[:-200])


def template_rows(kind, fmt):
    data = template(kind, fmt)
    if fmt == "csv":
        return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    return [[cell or "" for cell in row] for row in load_workbook(io.BytesIO(data)).active.values]


@pytest.mark.parametrize("fmt", ["csv", "xlsx"])
@pytest.mark.parametrize("kind", ["characters", "jutsu"])
def test_a_template_loads_empty_and_its_examples_load_once_unmarked(kind, fmt):
    assert load_roster(template(kind, fmt)) == Roster()
    rows = template_rows(kind, fmt)
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
    entries = getattr(load_roster(as_csv([[row[0].lstrip("# "), *row[1:]] for row in rows])), kind)
    assert entries[0].name in ("Kaito Mizuno", "Katon: Ember Lance")
    assert entries[0].cp in (60, 6)


def test_a_number_may_be_in_a_spreadsheets_scientific_form():
    [aoi] = load_roster("Name;Level;CHA;Rank damage\nAoi;2.0E+01;-1,00E+00;3E+00").characters
    assert (aoi.level, aoi.mods, aoi.rank_damage) == (20, {"cha": -1}, 3)
    with pytest.raises(InputError, match="not a whole number"):
        load_roster("Name,Level\nAoi,2.05E+01")


def test_damage_reduction_alone_is_a_characters():
    assert load_roster("Name,DR\nAoi,2").characters[0].dr == 2
    assert load_roster("Name,Defense,DR\nShell,block,2").jutsu[0].dr == 2
