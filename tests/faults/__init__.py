"""Real processes are killed and starved, and nothing that was acknowledged may be lost."""
