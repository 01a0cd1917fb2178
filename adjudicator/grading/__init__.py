"""A fault and the facts under it to a violation, a review or a note. No rule does this for itself."""
