"""Replays one bout: links its events into moves, then follows turns, pools and effects."""
