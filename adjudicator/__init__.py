"""Events, a roster and a ruleset to a report. Pure and deterministic."""
