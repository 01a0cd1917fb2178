"""What all of Discord's formats share: names, order, and characters posted through a proxy bot."""

import re

from parser.formats.drafts import Draft

# A proxy bot reposts within a second or two; clocks that show only minutes need the slack.
_REPOST_SECONDS = 60
_REPOST_REACH = 3
_LONGEST_PROXY_TAG = 30
# Without Discord's app mark, a short echo could be a second player agreeing.
_SHORTEST_UNMARKED_REPOST = 20
_DISCRIMINATOR = re.compile(r"#\d{4}$")
_OPENS_A_PROXY = re.compile(r"\w{0,20}[^\w\s*_\"“(@]{1,3}")


def author_of(full_name: str) -> tuple[str, bool | None]:
    """A name without its old `#1234`, and True if that number is the one that webhooks have."""
    name = full_name.strip()
    return _DISCRIMINATOR.sub("", name), name.endswith("#0000") or None


def oldest_first(drafts: list[Draft]) -> list[Draft]:
    """An export made newest first, turned round and numbered from its oldest message."""
    times = [draft.time for draft in drafts if draft.time is not None]
    if len(times) > 2 and times[0] > times[-1] and times == sorted(times, reverse=True):
        drafts.reverse()
        for position, draft in enumerate(drafts, 1):
            draft.line = position
    return drafts


def doubt_missing_badges(drafts: list[Draft]) -> None:
    """A badge is easily lost in copying, so its absence only proves a person where others have theirs."""
    apps = {draft.speaker for draft in drafts if draft.app}
    for draft in drafts:
        if draft.app is False and (not apps or draft.speaker in apps):
            draft.app = None


def merge_proxies(drafts: list[Draft]) -> list[Draft]:
    """Drop what a player typed where a proxy bot reposted it, and note whose the character is."""
    kept: list[Draft] = []
    owners: dict[str | None, set[str | None]] = {}
    reposts: dict[str, str] = {}
    for draft in drafts:
        if draft.app is not False and not draft.bot and draft.text:
            for back in range(1, min(_REPOST_REACH, len(kept)) + 1):
                if draft.text in kept[-back].text and _is_repost(kept[-back], draft):
                    original = kept.pop(-back)
                    draft.account, draft.app = original.speaker, True
                    owners.setdefault(draft.speaker, set()).add(original.speaker)
                    reposts[original.key] = draft.key
                    break
        kept.append(draft)
    for draft in kept if owners else ():
        if draft.account is None and len(owners.get(draft.speaker, ())) == 1:
            (draft.account,) = owners[draft.speaker]
        if draft.reply_to in reposts:
            draft.reply_to = reposts[draft.reply_to]
    return kept


def _is_repost(original: Draft, repost: Draft) -> bool:
    if original.app or original.bot or not original.speaker or not repost.speaker:
        return False
    if abs((repost.time or 0) - (original.time or 0)) > _REPOST_SECONDS:
        return False
    before, _, after = (part.strip() for part in original.text.partition(repost.text))
    if len(before) + len(after) > _LONGEST_PROXY_TAG or " " in after or before.count(" ") > 1:
        return False
    tagged = bool(_OPENS_A_PROXY.fullmatch(before))
    if len(repost.text) < _SHORTEST_UNMARKED_REPOST:
        return bool(repost.app) and tagged
    return bool(repost.app) or (tagged and original.speaker != repost.speaker)
