"""A DM's edits to a scoresheet: how a fact is pointed at, put into words, changed and asked about."""
