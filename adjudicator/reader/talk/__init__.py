"""What players say about the play: claims, questions and answers."""
