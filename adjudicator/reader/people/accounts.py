"""Works out which account plays which character, from who rolls after whose emote."""

from collections import Counter
from collections.abc import Callable, Sequence

from parser.language.folding import words_of
from parser.language.vocabulary import GAME_WORDS
from parser.messages import Message, Roll

Votes = Counter[tuple[str, str]]
_EMOTE_LENGTH = 25
_CLEAR_SHARE = 0.6


def count_votes(messages: Sequence[Message], character: Callable[[str], str], silent: set[str]) -> Votes:
    """After a run of emotes, people roll in the order in which they emoted. The `silent` never roll."""
    votes: Votes = Counter()
    proxies = len({message.speaker for message in messages if message.proxied}) > 1
    emoters: list[str] = []
    rolled: list[str] = []
    posts: dict[str, str] = {}
    for message in messages:
        for roller, roll in ((character(one.roller), one) for one in message.rolls if one.roller):
            if (poster := _echoed(roll, posts)) in silent:
                votes[roller, poster] += 1
            if roller not in rolled and any(die.sides == 20 for die in roll.dice):
                rolled.append(roller)
                _vote_for_emoter(votes, roller, emoters, silent)
        if message.speaker and _is_emote(message, proxies):
            speaker = character(message.speaker)
            if rolled:
                emoters, rolled, posts = [], [], {}
            posts[speaker] = message.text.lower()
            if message.account:
                votes[character(message.account), speaker] += 2
            if speaker not in emoters:
                emoters = [*emoters[-1:], speaker]
    return votes


def _vote_for_emoter(votes: Votes, roller: str, emoters: list[str], silent: set[str]) -> None:
    waiting = [roller] if roller in emoters else [name for name in emoters if name in silent]
    if waiting:
        emoters.remove(waiting[0])
        votes[roller, waiting[0]] += 1


def _echoed(roll: Roll, posts: dict[str, str]) -> str:
    """Whose post alone has the words of the roll's label."""
    label = " ".join((roll.label or "", *(term.label for term in roll.terms)))
    words = [word for word in words_of(label) if len(word) > 3 and word not in GAME_WORDS]
    posters = [who for who, text in posts.items() if any(word in text for word in words)]
    return posters[0] if len(posters) == 1 else ""


def _is_emote(message: Message, proxies: bool) -> bool:
    text = message.text
    if message.bot or text.lower().startswith(("(", "/", "ooc", "!")):
        return False
    if message.proxied or text.startswith("*"):
        return True
    # Where characters have proxies, what a player posts as themselves is mostly talk.
    talk = (proxies or any(map(str.isdigit, text))) and "[" not in text
    return len(text) >= _EMOTE_LENGTH * (3 if talk else 1)


def elect(votes: Votes, accounts: set[str], silent: set[str]) -> dict[str, str]:
    """Each account's character. The clearest goes first, and takes its character off the others' lists."""
    ballots = {account: Counter[str]() for account in accounts}
    for (account, name), count in sorted(votes.items()):
        if account in ballots:
            ballots[account][name] = count
    played: dict[str, str] = {}
    while clear := [
        (count, account, name)
        for account, ballot in ballots.items()
        for name, count in ballot.most_common(1)
        if name in silent and count >= _CLEAR_SHARE * ballot.total()
    ]:
        count, account, name = max(clear)
        played[account] = name
        del ballots[account]
        for ballot in ballots.values():
            if ballot[name] < count:
                del ballot[name]
    return played
