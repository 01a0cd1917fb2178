"""A referee for text roleplay fights."""
