"""What a message says: its emote, the jutsu it names, its numbers, and its yes or no."""
