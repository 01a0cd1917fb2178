"""Rosters: what a DM knows about characters and jutsu."""
