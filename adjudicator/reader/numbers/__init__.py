"""What each number is: a total, damage, a cost, somebody's HP or only talk."""
