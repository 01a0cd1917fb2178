"""Who fights, and with what."""

from dataclasses import dataclass
from random import Random

import yaml

from adjudicator.explanations import example_roster

NAMES = ["Akane", "Botan", "Chie", "Daiki"]


@dataclass(frozen=True)
class Move:
    # None for a basic attack.
    name: str | None
    emote: str
    stats: tuple[str, ...]
    cost: int
    dice: int = 0
    sides: int = 0


BASIC = Move(None, "throws a punch at", ("str", "dex"), 0, 1, 6)
PALM = Move("Gale Palm", "thrusts a palm of wind at", ("wis",), 4, 2, 6)
ARROW = Move("Flame Arrow", "looses a dart of fire at", ("wis",), 2, 1, 8)
CYCLONE = Move("Great Cyclone", "spins up a whirlwind at", ("wis",), 8, 3, 6)
KICK = Move("Hammer Kick", "drops a heel on", ("str", "dex"), 4, 2, 6)
NIGHTMARE = Move("Waking Nightmare", "sends a vision of horrors at", ("int",), 4, 2, 6)
# It cannot be countered, and has only so many uses in a fight.
SPLITTER = Move("Sky Splitter", "cuts the air in two at", ("wis",), 6, 2, 8)
SPLITTER_USES = 2
# Nobody in the cast has learned it.
GASP = Move("Last Gasp", "empties both lungs at", ("wis",), 6, 3, 8)
STRIKES = [BASIC, BASIC, PALM, ARROW, CYCLONE, KICK, NIGHTMARE, SPLITTER]
# A free action.
PUFF = Move("Quick Puff", "flicks a puff of air at", ("wis",), 2, 1, 4)
# 3 damage for 3 rounds, and 2 for 2.
DUST = Move("Stinging Dust", "blows grit over", ("wis",), 4)
SMOG = Move("Bitter Smog", "rolls a bank of fumes over", ("wis",), 3)
# Stuns of 2 rounds at DC 20. The last names only one stat to resist it.
CAGE = Move("Vacuum Cage", "pulls the air tight around", ("wis",), 6)
QUAKE = Move("Air Quake", "slams the air down on", ("wis",), 7, 2, 6)
BREEZE = Move("Drowsy Breeze", "sends a sleepy wind over", ("wis",), 5)

JUTSU = [
    entry | {"uses": SPLITTER_USES} if entry["name"] == SPLITTER.name else entry
    for entry in yaml.safe_load(example_roster())["jutsu"]
]
KNOWN = [entry["name"] for entry in JUTSU if entry["name"] not in (GASP.name, "Foam Barrier")]


@dataclass(frozen=True)
class Sheet:
    name: str
    level: int
    hp: int
    cp: int
    mods: dict[str, int]
    # What passive abilities add. The first holds each ability's share by name.
    attack: dict[str, int]
    defense: int
    damage: int


@dataclass(eq=False)
class Fighter:
    sheet: Sheet
    side: int
    hp: int
    cp: int
    stack: bool = False
    owes_turn: bool = False
    hidden: bool = False
    has_hidden: bool = False
    countered_in_round: int = 0
    splitters: int = 0
    # The turns that each effect has left.
    stun: int = 0
    aura: int = 0
    dust: int = 0
    dusted: "Fighter | None" = None

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def unburdened(self) -> bool:
        """The rulebooks do not say how a lost turn bears on effects, so only such a fighter loses one."""
        return not (self.stun or self.aura or self.dust or self.owes_turn)

    def affords(self, cost: int) -> bool:
        # A reserve keeps CP above 0 through the rest of the turn.
        return cost == 0 or self.cp - cost > 10


def draw_sheets(dice: Random, rounds: int) -> list[Sheet]:
    """Sheets with the HP and CP to last about that many rounds, and no two with the same initiative."""
    sheets = []
    for name, dex in zip(NAMES, dice.sample(range(7, 12), len(NAMES)), strict=True):
        mods = {stat: dice.randint(7, 11) for stat in ("str", "con", "int", "wis", "cha")} | {"dex": dex}
        shares = dice.choice([(), (2,), (3, 2), (3, 3), (4, 3), (4, 4)])
        sheets.append(
            Sheet(
                name=name,
                level=dice.randint(1, 40),
                hp=dice.randint(5, 10) * rounds + max(0, rounds - 20) * 20,
                cp=dice.randint(6, 10) * rounds + 20,
                mods=mods,
                attack=dict(zip(("Honed Aim", "Old Hand"), shares, strict=False)),
                defense=dice.choice([0, 0, 2, 3]),
                damage=dice.choice([0, 0, 2, 4, 13]),
            )
        )
    return sheets


def write_roster(sheets: list[Sheet]) -> str:
    return yaml.safe_dump(
        {"characters": [_entry(sheet) for sheet in sheets], "jutsu": JUTSU}, sort_keys=False
    )


def _entry(sheet: Sheet) -> dict[str, object]:
    abilities = [{"name": name, "attack": share} for name, share in sheet.attack.items()]
    if sheet.defense:
        abilities.append({"name": "Wary", "defense": sheet.defense})
    if sheet.damage:
        abilities.append({"name": "Bruiser", "damage": sheet.damage})
    return {
        "name": sheet.name,
        "level": sheet.level,
        "hp": sheet.hp,
        "cp": sheet.cp,
        "mods": sheet.mods,
        "types": ["earth", "fire", "wind"],
        "abilities": abilities,
        "complete": True,
        "knows": list(KNOWN),
    }
