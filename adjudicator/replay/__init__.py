"""A scoresheet to a trace: turns, clashes, effects and pools, by plain game arithmetic."""
