"""A DM's edits to a scoresheet: the facts listed for editing, and the edits applied."""
