"""Who is who: speakers, accounts, companions and NPCs."""
