"""Rulesets: which rules hold, and their numbers and readings."""
