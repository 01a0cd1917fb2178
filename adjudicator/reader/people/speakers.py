"""Who is who: speakers, accounts and short names, each tied to one character."""

from collections.abc import Sequence

from adjudicator.corrections import Correction, SameCharacter
from adjudicator.reader.people.accounts import count_votes, elect
from adjudicator.reader.people.names import Names
from parser.language.folding import words_of
from parser.language.vocabulary import EVERYDAY, TAG_WORDS, wordset
from parser.messages import Message

_DM_WORDS = wordset("dm gm narrator storyteller referee")
_NOT_NAMES = EVERYDAY | TAG_WORDS | _DM_WORDS | wordset("old big little lord lady man sensei")


class Cast:
    def __init__(self, messages: Sequence[Message], names: Names, corrections: Sequence[Correction]) -> None:
        self.names = names
        sheets = self._sheets = names.sheets
        self._known: dict[str, str] = {}
        self._renamed = {
            words_of(fix.name): fix.character for fix in corrections if isinstance(fix, SameCharacter)
        }
        self._first_spelling: dict[tuple[str, ...], str] = {}
        speakers = dict.fromkeys(
            self.character(message.speaker) for message in messages if message.speaker and not message.bot
        )
        self.dms = {name for name in speakers if self._is_dm(name)}
        self._called: dict[str, list[str]] = {}
        # A companion or an NPC may never speak for itself.
        self.mute = [
            name
            for name, sheet in sheets.characters.items()
            if name not in speakers and (self.dms or sheet.owner in speakers)
        ]
        for name in (*speakers, *self.mute):
            character = sheets.characters.get(name)
            for spelt in (name, *(character.aliases if character else ())):
                self._call(name, words_of(spelt))
        self.words = frozenset(self._called)
        self._link_accounts(messages, speakers)

    def character(self, name: str) -> str:
        """The roster's name for whoever this is, else the log's."""
        if name not in self._known:
            self._known[name] = self._look_up(name)
        return self._known[name]

    def _look_up(self, name: str) -> str:
        words = words_of(name)
        if words in self._renamed:
            name = self._renamed[words]
            words = words_of(name)
        listed = self.names.characters.get(words)
        if listed is None and words and not self._is_dm(name):
            # "Kaito (he/him)" and "Kaito | Leaf" are nicknames with a flourish.
            bare = name.split("(")[0].split("[")[0].split("|")[0]
            listed = self.names.characters.get(words_of(bare)) or self._by_part(words_of(bare))
        return listed or self._first_spelling.setdefault(words or (name,), name)

    def _by_part(self, words: tuple[str, ...]) -> str | None:
        """A first name alone, or a name written surname first."""
        found = [
            name
            for name in self._sheets.characters
            if words and (words_of(name)[:1] == words or sorted(words_of(name)) == sorted(words))
        ]
        return found[0] if len(found) == 1 else None

    def _is_dm(self, name: str) -> bool:
        words = words_of(name)
        return words in self.names.dms or (bool(words) and not _DM_WORDS.isdisjoint((words[0], words[-1])))

    def _call(self, name: str, words: tuple[str, ...]) -> None:
        for word in words:
            if len(word) > 2 and word.isalpha() and word not in _NOT_NAMES:
                for form in (word, word + "s"):
                    if name not in self._called.setdefault(form, []):
                        self._called[form].append(name)

    def called(self, word: str) -> list[str]:
        """Everyone in the log whom this word may name."""
        return self._called.get(word, [])

    def _link_accounts(self, messages: Sequence[Message], speakers: dict[str, None]) -> None:
        """With a proxy bot the emote bears the character's name and the roll the account's."""
        rollers = {
            self.character(roll.roller)
            for message in messages
            if message.bot
            for roll in message.rolls
            if roll.roller
        }
        accounts = rollers - self._sheets.characters.keys() - self.dms
        if not accounts:
            return
        silent = {name for name in speakers if name not in rollers and not self._sheets.owner(name)}
        for name in sorted(silent - self._sheets.characters.keys()):
            # A text export shows a player's handle, and the bot their nickname.
            owners = [one for one in accounts if len(one) > 2 and one.lower() in name]
            if len(owners) == 1 and name.islower() and " " not in name:
                silent.remove(name)
                self._rename({name: owners[0]})
        votes = count_votes(messages, self.character, silent)
        for account in accounts:
            for name in silent:
                if set(words_of(account)) & set(words_of(name)) - _NOT_NAMES:
                    votes[account, name] += 3
        self._rename(elect(votes, accounts, silent))

    def _rename(self, names: dict[str, str]) -> None:
        self._known = {spelt: names.get(known, known) for spelt, known in self._known.items()}
