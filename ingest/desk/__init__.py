"""What a DM does to stored fights, rosters and rules, apart from the pages that they do it on."""
