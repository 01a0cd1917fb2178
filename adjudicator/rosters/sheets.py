"""The spreadsheet templates that a DM downloads. Their example rows start with #, so they are skipped."""

import csv
import io
from typing import Literal

# Heading, help, and a value for each example row.
_CHARACTERS = [
    (
        "Name",
        'As it appears in the log. Rows that start with "# " are skipped.',
        "# Kaito Mizuno",
        "#",
        "# DM Sora",
    ),
    ("DM", "yes for a DM.", "", "", "yes"),
    ("Aliases", "Short names, accounts and chat names, with commas between.", "Kaito, kaito_92", "", ""),
    ("Level", "Sets the damage cap.", "20", "", ""),
    ("HP", "At the start of a fight.", "65", "", ""),
    ("CP", "At the start of a fight.", "60", "", ""),
    *(
        (stat, "The modifier, not the score.", example, "", "")
        for stat, example in {
            "STR": "4",
            "DEX": "15",
            "CON": "10",
            "INT": "3",
            "WIS": "12",
            "CHA": "2",
        }.items()
    ),
    ("Types", "Jutsu types that the character can use.", "fire, wind", "", ""),
    ("Initiative", "Bonus beyond the DEX modifier.", "2", "", ""),
    ("Crit range", "Lowest die that crits.", "19", "", ""),
    ("Hides", "Successful skill hides allowed.", "", "", ""),
    ("DR", "Damage reduction.", "2", "", ""),
    ("Rank damage", "Outside the damage cap.", "1d6", "", ""),
    ("Weapon damage", "Outside the damage cap.", "", "", ""),
    ("Knows", 'Jutsu, with commas between. Empty means any; "nothing" means none.', "", "", ""),
    ("Owner", "For a pet or summon: the character that it belongs to.", "", "", ""),
    (
        "Complete",
        "yes if every ability and item is listed, so that any other bonus is a violation.",
        "",
        "",
        "",
    ),
    ("Ability", "One ability a row. For more, add rows with no name.", "Flame Birthright", "Hawk Sight", ""),
    ("Ability active", "yes for an Active, which is outside the ability cap.", "no", "yes", ""),
    ("Ability applies to", "Types or branches. Empty means all.", "fire", "", ""),
    ("Ability attack", "Bonus to attack rolls.", "2", "1", ""),
    ("Ability defense", "Bonus to defense rolls.", "", "2", ""),
    ("Ability damage", "Bonus damage: a number or dice.", "1d4", "", ""),
    ("Ability CP", "Change to a jutsu's cost. A discount is negative.", "", "", ""),
    ("Ability stat", "A stat that may be rolled instead.", "", "", ""),
    ("Ability initiative", "Bonus to initiative.", "", "", ""),
    ("Ability upkeep", "CP a turn while an Active is on.", "", "1", ""),
    ("Ability uses", "Times in one fight. Empty means no limit.", "", "", ""),
    ("Ability when", "A condition, in any words. The bonus may then be claimed or not.", "", "", ""),
    ("Ability traits", "Such as basic-attack-bonus.", "", "", ""),
]
_JUTSU = [
    (
        "Name",
        'Rows that start with "# " are skipped.',
        "# Katon: Ember Lance",
        "# Stone Grip",
        "# Feather Cloak",
    ),
    ("Aliases", "Other names, with commas between.", "Ember Lance", "", ""),
    ("Branch", "ninjutsu, genjutsu, taijutsu, bukijutsu or fuinjutsu.", "ninjutsu", "ninjutsu", "ninjutsu"),
    ("Types", "Such as fire or kenjutsu.", "fire", "earth", "wind"),
    ("Categories", "Any of offensive, defensive, supplemental.", "offensive", "offensive", "supplemental"),
    ("Rank", "Such as C.", "C", "C", "D"),
    ("CP", "The listed cost.", "6", "5", "3"),
    ("Upkeep", "CP on each later turn of its user.", "", "", "1"),
    ("Uses", "Times in one fight. Empty means no limit.", "", "2", ""),
    ("Stat", "Only where it differs from the branch.", "", "", ""),
    ("Versus", "What defends against it: stats, block or dodge. Empty means any.", "", "dodge", ""),
    ("Free action", "yes or no.", "", "", "yes"),
    ("Defense", "block or dodge.", "", "", ""),
    ("Active", "buff or clone.", "", "", "buff"),
    ("Rounds", "How long it stays active.", "", "", "3"),
    ("Damage", "A number or dice.", "2d6+2", "", ""),
    ("Heal", "A number or dice.", "", "", ""),
    ("Bonus attack", "Added to attack rolls.", "", "", "2"),
    ("Bonus defense", "Added to defense rolls.", "", "", "1"),
    ("Bonus damage", "Added to damage.", "", "", ""),
    (
        "Extra when",
        "The condition of an extra bonus. For more, add rows with no name.",
        "the target is oiled",
        "",
        "",
    ),
    ("Extra attack", "Added to the attack roll under that condition.", "", "", ""),
    ("Extra defense", "Added to the defense roll under that condition.", "", "", ""),
    ("Extra damage", "Added to damage under that condition.", "1d6", "", ""),
    ("DoT damage", "Damage each round.", "2", "", ""),
    ("DoT rounds", "How long the DoT lasts.", "3", "", ""),
    ("DoT pool", "hp or cp.", "hp", "", ""),
    ("Stun type", "physical or mental.", "", "physical", ""),
    ("Stun rounds", "How long the stun lasts.", "", "2", ""),
    ("Stun DC", 'The check that breaks it, or "roll" for the total of the attack.', "", "18", ""),
    ("Stun resist", "The stats that may be rolled to break it.", "", "str, con", ""),
    ("Penalty attack", "Taken off the target's attack rolls.", "", "", ""),
    ("Penalty defense", "Taken off the target's defense rolls.", "", "", ""),
    ("Penalty damage", "Taken off the target's damage.", "", "", ""),
    ("Penalty rounds", "How long the penalty lasts.", "", "", ""),
    ("Traits", "Exceptions, such as uncounterable or area.", "", "", ""),
    ("PvP effect", "Text from the forum. What it plainly says fills the empty columns.", "", "", ""),
]


def template(kind: Literal["characters", "jutsu"], fmt: Literal["csv", "xlsx"]) -> bytes:
    headings, helps, *examples = zip(*{"characters": _CHARACTERS, "jutsu": _JUTSU}[kind], strict=True)
    if fmt == "csv":
        text = io.StringIO()
        csv.writer(text).writerows([headings, *examples])
        # Without the BOM, Excel saves macrons back as question marks.
        return text.getvalue().encode("utf-8-sig")
    return _workbook(kind.title(), headings, helps, examples)


def _workbook(
    title: str, headings: tuple[str, ...], helps: tuple[str, ...], examples: list[tuple[str, ...]]
) -> bytes:
    from openpyxl import Workbook
    from openpyxl.comments import Comment
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = title
    sheet.freeze_panes = "B2"
    for row in (headings, *examples):
        sheet.append([cell or None for cell in row])
    for number, (help_text, *values) in enumerate(zip(helps, headings, *examples, strict=True), 1):
        cell = sheet.cell(1, number)
        cell.font = Font(bold=True)
        cell.comment = Comment(help_text, "Dicefight")
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width = max(map(len, values)) + 3
        # As text, "+1d4" is no formula and "1-5" no date.
        column.number_format = "@"
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
