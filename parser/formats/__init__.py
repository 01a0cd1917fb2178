"""One small reader per log format. Each offers `read(text) -> Transcript`."""
