"""Dicefight's speed against its targets. Run `python -m benchmarks`."""
