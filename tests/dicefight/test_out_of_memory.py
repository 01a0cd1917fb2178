from click.testing import CliRunner
from msgspec.structs import replace

from adjudicator.rules import RULES
from benchmarks.shapes import many_lines
from dicefight.cli import main
from parser.limits import OUT_OF_MEMORY


def test_running_out_of_memory_in_a_rule_is_called_by_its_name(monkeypatch):
    def exhaust(trace):
        raise MemoryError

    monkeypatch.setitem(RULES, "roll-math", replace(RULES["roll-math"], check=exhaust))
    monkeypatch.setattr("dicefight.cli.collect_less", lambda: None)
    result = CliRunner().invoke(main, ["check", "-"], input=many_lines("chat", 1))
    assert (result.exit_code, result.output) == (2, f"{OUT_OF_MEMORY}\n")
