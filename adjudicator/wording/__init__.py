"""What the facts of a scoresheet are called, in a correction and to a DM."""
