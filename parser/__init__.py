"""Bytes to messages to events. Knows formats and language, but no rules."""
