"""What the rules are written with."""

from adjudicator.replay.impact import Impact
from adjudicator.replay.moves import Move
from adjudicator.replay.trace import Trace
from adjudicator.rules.kit import gaps
from adjudicator.rules.kit.faults import Fault, Found, Gap, breach, rule

__all__ = ["Fault", "Found", "Gap", "Impact", "Move", "Trace", "breach", "gaps", "rule"]
