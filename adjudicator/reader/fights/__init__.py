"""Where each fight begins and ends, and who is in it."""
