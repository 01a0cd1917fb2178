"""Messages to scoresheets. This is the only code that guesses, and each fact says whether it is a guess."""
