import msgspec
import pytest

from adjudicator.judge import judge
from benchmarks.shapes import many_lines
from dicefight.terminal.json_pieces import json_pieces
from parser.reading import read_log


@pytest.mark.parametrize(
    "log",
    ["Ren: hello", many_lines("claims and talk", 5), many_lines("chat", 2100, rolling=True)],
    ids=["no fight", "short", "long"],
)
def test_the_pieces_make_up_the_whole_report(log):
    report = judge(read_log(log))
    pieces = list(json_pieces(report))
    assert b"".join(pieces) == msgspec.json.format(msgspec.json.encode(report), indent=2)
    assert max(piece.count(b'"speaker"') for piece in pieces) <= 1000
