"""Hand-written files, read with their line numbers. Rosters and rulesets share this."""
