"""A sheet's plain numbers: level, HP, CP, the stats and their like."""

import re
from dataclasses import dataclass, field

from adjudicator.rosters.posts.lexicon import AMOUNT, COUNTS, CP, HP, STAT, stats_in
from adjudicator.rosters.posts.words import Ledger, Words

_IS = (
    r"(?: ?\([a-z/ ]{1,12}\))?(?: (?:pool|total|max\w*|bonus|mod\w*|score|reserves?|capacity|points|value"
    r"|stat|rating|do(?:es)?|are|is(?= \w+[:?])|they|s?he|you|have|currently|now|sits|stands|sitting)){0,4}"
    r"(?: ?[:=)|\]?]{1,2}| -(?= )|'s| is(?: (?:at|an?(?: [a-z]+(?= [+-]?[0-9]))?|now|only|just"
    r"|currently))?| an? [a-z]+(?= [+-]?[0-9])| of| at| are| ?\.{1,2})? ?"
)
_SIGNED = r"[+-] ?[0-9]{1,3}"
# "60/72" is what is left of 72, and "60 + 12 = 72" shows its working. In "40 -> 44" it has been raised.
_RAISED = r"[0-9]{1,5} ?(?:-?>|→) ?"
_POINTS = (
    rf"(?:{_RAISED}|"
    r"[0-9]{1,5} ?/ ?(?=[0-9]+\b(?! ?(?:cp|chakra)\b(?!\W{0,3}[0-9])))|[0-9][^=,;|:]{1,40}= ?)?"
)
_ENDS = r"\b(?!d[0-9]| ?[%+] ?[0-9%]| ?(?:per|a|each) (?:round|turn|level)|[.,][0-9])"
_FIGURES = {
    "other": r"(?:age[ds]?|ryo|xp|height|weight|squad|team|tier)\W{0,3}[0-9]+"
    r"|(?:was|from) (?:level |lvl )?[0-9]+(?= |$)|current [hc]p\W{1,3}[0-9]+$",
    "pools": rf"{HP} ?[/&] ?{CP}{_IS}(?P<pools_1>[0-9]+ ?/ ?[0-9]+)"
    rf"|(?P<pools_2>[0-9]+ ?/ ?[0-9]+) {HP} ?/ ?{CP}",
    "stats": rf"(?P<stat_names>{STAT}(?: ?/ ?{STAT}){{1,5}}){_IS}"
    r"(?P<stat_values>[+-]?[0-9]+(?: ?/ ?[+-]?[0-9]+){0,5})",
    "shared": rf"(?P<shared_value>{_SIGNED}) (?:in|to|for|on) (?:both |each of )?{STAT}"
    rf"(?:(?:, | and ){STAT}(?! ?[:+0-9-])){{1,5}}",
    "level": rf"(?:level|lvl|lv|(?-i:L)(?=[0-9]))(?: ?[/&] ?rank)?{_IS}(?:{_RAISED})?(?P<level_1>[0-9]+)\b"
    rf"|(?P<level_2>[0-9]+)(?:st|nd|rd|th)[ -]level",
    "hp": rf"{HP}{_IS}{_POINTS}(?P<hp_1>[0-9]+){_ENDS}|(?<![+-])(?P<hp_2>[0-9]+) ?(?:max )?{HP}(?! ?:)",
    "cp": rf"{CP}(?:,? (?:so|giving \w+|which is|that's))?{_IS}{_POINTS}(?P<cp_1>[0-9]+){_ENDS}"
    rf"|(?<![+-])(?P<cp_2>[0-9]+) ?(?:max )?{CP}(?! ?:| ?(?:per|a|each|/) ?(?:round|turn)| upkeep)",
    "rank_damage": rf"rank(?: (?:tai|bonus))? (?:dmg|damage){_IS}\+?(?P<rank_damage_1>{AMOUNT})"
    rf"|\+?(?P<rank_damage_2>{AMOUNT}) rank (?:dmg|damage)",
    "weapon_damage": rf"weapon (?:dmg|damage){_IS}\+?(?P<weapon_damage_1>{AMOUNT})"
    rf"|\+?(?P<weapon_damage_2>{AMOUNT}) weapon (?:dmg|damage)",
    "dr": rf"(?:dr|(?:damage|dmg) (?:reduction|resistance|soak)){_IS}\+?(?P<dr_1>[0-9]+)\b"
    r"|(?P<dr_2>[0-9]+) (?:points? of )?(?:dr|damage reduction)\b(?! ?:| pierc)",
    "initiative": rf"init(?:iative|\.)?{_IS}(?P<initiative_1>[+-]?[0-9]+)\b"
    rf"|(?P<initiative_2>{_SIGNED}) (?:to |on )?init(?:iative)?\b",
    "crit_range": r"crit\w*(?: hits?)?(?: range| threat| threshold| on"
    rf"(?: (?:an?|rolls? of|nat\w*)){{0,3}})?{_IS}(?P<crit_range_1>1[0-9]|20)\b(?:-20|\+)?",
    "hides": r"(?:hides|(?:hide|stealth) (?:attempts|uses|limit))(?: ?(?:per |a |/)\w+"
    rf"| allowed)?{_IS}(?P<hides_1>[0-9]+)\b(?! times)"
    r"|(?:(?<=hide )|(?<=hides )|(?<=hide up to )|(?=\w+ (?:skill )?hides\b))(?P<hides_2>[0-9]|once|twice"
    r"|two|three|four|five)(?=(?: times|x)? ?(?:(?:per|a|each|in a|in one) |/)| (?:skill )?hides\b)",
    "stat": rf"{STAT}{_IS}(?:(?:[0-9]+ \([+-]?[0-9]+\)|{_SIGNED}) ?(?:-?>|→) ?)?"
    rf"\(?(?P<first>{_SIGNED}|[0-9]{{1,3}})\b(?!d)"
    rf"(?: ?(?:[(\[/|]|->|-(?= [+-][0-9]| mod)|=|→|,(?= mod| [+-][0-9]+(?:$|[;|)])))"
    rf" ?(?:mod\w*:? ?)?(?P<second>{_SIGNED}|[0-9]{{1,3}})\b"
    rf"(?! ?(?:{STAT}|{HP}|{CP})(?!\W{{0,3}}[0-9]))(?: mod\w*)?[)\]]?"
    rf"| (?P<beside>{_SIGNED})\b(?! {STAT}(?!\W{{0,3}}[0-9])))?"
    rf"|(?P<ahead>{_SIGNED}|[0-9]{{1,3}}) (?:in |to |for |on )?{STAT}(?! ?:)(?: \((?P<behind>{_SIGNED})\))?",
}
_FIGURE = re.compile(
    "(?i)(?<![\\w])(?:" + "|".join(f"(?P<{name}>{form})" for name, form in _FIGURES.items()) + ")"
)
FIGURE_NAME = re.compile(
    r"(?i)(?:(?:max\w*|total|character|current|starting) )?"
    rf"(?:{STAT}|{HP}|{CP}|level|lvl|lv|dr|(?:damage|dmg) reduction"
    r"|init|initiative|crit(?:ical|s)?(?: range| threat)?|(?:skill )?hides(?: per \w+| allowed)?"
    r"|(?:\w+ )?(?:rank|weapon)(?: tai| bonus)? (?:dmg|damage))"
    r"(?: (?:mod\w*|bonus|pool|score|points))?(?: ?/ ?\w+)?"
)
# No character in the game has a score below this, so a lower number is a modifier.
_LOWEST_SCORE = 6


@dataclass
class Figures:
    ledger: Ledger
    # Stats with no sign, which are scores or modifiers as the whole sheet shows.
    unsigned: dict[str, tuple[int, Words]] = field(default_factory=dict)
    has_signs: bool = False
    has_scores: bool = False

    def read(self, words: Words) -> bool:
        found_any = False
        for found in _FIGURE.finditer(words.text):
            name, source = found.lastgroup or "", words.group(found)
            if name == "stat":
                self._stat(found, source)
            elif name == "stats":
                self.read_table(stats_in(found["stat_names"]), words.group(found, "stat_values"))
            elif name == "shared":
                for stat in stats_in(found[0]):
                    self._note(f"mods.{stat}", found["shared_value"].replace(" ", ""), source)
            elif name == "pools":
                for pool, value in zip(
                    ("hp", "cp"), (found["pools_1"] or found["pools_2"]).split("/"), strict=True
                ):
                    self._note(pool, value.strip(), source)
            elif name != "other":
                self._note(name, found[f"{name}_1"] or found[f"{name}_2"], source)
            found_any |= name != "other"
        return found_any

    def repeats(self, words: Words) -> bool:
        """Whether the words give a figure that this sheet has already."""
        other = Figures(Ledger(self.ledger.fields))
        other.read(words)
        return not self._given().isdisjoint(other._given())

    def _given(self) -> set[str]:
        return {*self.ledger.facts, *(f"mods.{stat}" for stat in self.unsigned)}

    def read_table(self, names: list[str], row: Words) -> bool:
        """Names on one line and their numbers on the next."""
        cells = list(re.finditer(r"[+-]?[0-9]+(?: ?\([+-]?[0-9]+\))?", row.text))
        if len(names) != len(cells) or re.search(
            r"[a-z]", re.sub(r"(?i)^(?:score|mod|bonus|value)\w*", "", row.text)
        ):
            return False
        for name, cell in zip(names, cells, strict=True):
            marks = len(self.ledger.marks)
            self.read(Words(f"{name} {cell[0]}", row.start + cell.start() - len(name) - 1))
            del self.ledger.marks[marks:]
        return self.ledger.note({}, row)

    def _stat(self, found: re.Match[str], source: Words) -> None:
        [stat] = stats_in(found[0])[:1] or [""]
        numbers = [found[part] for part in ("first", "second", "beside", "ahead", "behind") if found[part]]
        signed = [number.replace(" ", "") for number in numbers if number[0] in "+-"]
        if not stat:
            return
        if signed or len(numbers) == 2:
            self.has_signs |= len(numbers) == 1
            self.has_scores |= len(numbers) == 2
            self._note(f"mods.{stat}", str(int(signed[0]) if signed else min(map(int, numbers))), source)
        else:
            self.unsigned.setdefault(stat, (int(numbers[0]), source))

    def _note(self, path: str, value: str, source: Words) -> None:
        value = COUNTS.get(value.lower(), value)
        if not self.ledger.note({path: value.removeprefix("+")}, source):
            kept = (
                f"; {self.ledger.facts[path]} was kept" if path in self.ledger.facts else ", which cannot be"
            )
            self.ledger.doubts.append(f"The post also gives {title_of(path)} as {value}{kept}.")

    def settle(self, text: str) -> None:
        """Decides what the stats with no sign are."""
        left = {stat: one for stat, one in self.unsigned.items() if f"mods.{stat}" not in self.ledger.facts}
        if not left:
            return
        values = [value for value, _ in left.values()]
        first = next(iter(left.values()))[1]
        says_mods = not self.has_scores and _speaks_of_mods(text, first)
        are_mods = self.has_signs or min(values) < _LOWEST_SCORE or says_mods
        are_scores = (
            self.has_scores or re.search(r"(?i)\bscores?\b", text) or (len(values) >= 4 and min(values) >= 8)
        )
        if not are_mods:
            self.ledger.doubts.append(
                "The stats look like scores, so each modifier was worked out as (score - 10) / 2."
                if are_scores
                else "The stats could be scores or modifiers, so they were left out."
            )
        for stat, (value, source) in left.items() if are_mods or are_scores else ():
            self._note(f"mods.{stat}", str(value if are_mods else (value - 10) // 2), source)


def title_of(path: str) -> str:
    """A field as a sentence would name it: "DEX", "stun DC"."""
    words = re.split("[._]", path.removeprefix("mods."))
    return " ".join(word.upper() if len(word) <= 3 else word for word in words)


def _speaks_of_mods(text: str, stat: Words) -> bool:
    """On the stat's own line, or in a heading over it."""
    *above, start = text[: stat.start].split("\n")
    heading = above[-1] if above and not re.search("[0-9]", above[-1]) else ""
    line = start + text[stat.start :].partition("\n")[0]
    return bool(re.search(r"(?i)\bmod(?:s|ifiers?)?\b", f"{heading} {line}"))
