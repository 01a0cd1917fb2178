"""Fighters who may be going by the name of their player's account."""

import re

from adjudicator.reader.walk import Read
from adjudicator.rosters.index import Sheets

# One word that no character would be called: it starts small, or holds a digit or a handle's punctuation.
_HANDLE = re.compile(r"[a-z]\S*|\S*(?:[\d_@#]|\w\.\w)\S*")


def account_names(read: Read, sheets: Sheets) -> list[str]:
    unlisted = [who for who in read.scoresheet.fighters if who not in sheets.characters]
    if not unlisted:
        return []
    spoke = {line.who for line in read.lines if not line.message.bot}
    only_a_bots_word = {line.who for line in read.lines} - spoke
    # Someone whom others only emote at, such as a DM's "bandit", has no account.
    posted = spoke | only_a_bots_word
    return [who for who in unlisted if who in only_a_bots_word or (who in posted and _HANDLE.fullmatch(who))]
