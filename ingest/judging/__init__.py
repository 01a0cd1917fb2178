"""Judging in a process of its own, where it has a time limit and holds up nothing else."""
