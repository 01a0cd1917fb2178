"""A fight's report in the form that is stored. Needs no database, so the judging process can do it."""

import hashlib
import zlib
from collections.abc import Sequence
from typing import Any

import msgspec

from adjudicator.report import Coverage, Ending, Fight, Finding, LogSummary, Report, Unchecked


class Outcome(msgspec.Struct):
    """The little of a report that a list of fights shows."""

    ending: Ending
    unchecked: list[Unchecked]
    coverage: Coverage

    @property
    def wholly_checked(self) -> bool:
        return not (self.unchecked or self.coverage.unplaced)


_FIGHT = msgspec.json.Decoder(Fight)
_OUTCOME = msgspec.json.Decoder(Outcome)
_HASH_LENGTH = 16


class PackedFight(msgspec.Struct, kw_only=True):
    """The whole report, compressed, beside the few facts that it is searched by."""

    body: bytes
    # A hash of its combatants and findings, then one of the whole report.
    version: str
    key: str
    ruleset: str
    first_line: int
    last_line: int
    rounds: int
    ending: str
    combatants: list[str]
    findings: list[Finding]

    def lists_as(self, version: str) -> bool:
        """Most live messages change neither who fights nor what was found."""
        return self.version[:_HASH_LENGTH] == version[:_HASH_LENGTH]


def pack(fight: Fight) -> PackedFight:
    json, names = msgspec.json.encode(fight), [combatant.name for combatant in fight.combatants]
    return PackedFight(
        body=zlib.compress(json, 1),
        version=_hash(msgspec.json.encode((names, fight.findings))) + _hash(json),
        key=fight.key,
        ruleset=fight.ruleset,
        first_line=fight.first_line,
        last_line=fight.last_line,
        rounds=fight.rounds,
        ending=fight.ending.kind,
        combatants=names,
        findings=fight.findings,
    )


def _hash(json: bytes) -> str:
    return hashlib.sha256(json).hexdigest()[:_HASH_LENGTH]


def unpack(body: bytes) -> Fight:
    return _FIGHT.decode(packed_json(body))


def pack_report(summary: LogSummary, fights: Sequence[PackedFight]) -> bytes:
    reports: list[Any] = [packed_json(fight.body) for fight in fights]
    return zlib.compress(msgspec.json.encode(Report(log=summary, fights=reports)), 1)


def unpack_report(body: bytes) -> Report:
    return msgspec.json.decode(packed_json(body), type=Report)


def unpack_outcome(body: bytes) -> Outcome:
    return _OUTCOME.decode(packed_json(body))


def packed_json(body: bytes) -> msgspec.Raw:
    """Its JSON as it was judged, for passing on without reading it."""
    return msgspec.Raw(zlib.decompress(body))
