"""What each emote does, and which move each d20 is for."""
