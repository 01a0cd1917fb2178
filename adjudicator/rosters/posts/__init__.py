"""Character sheets and jutsu as forums post them: page -> posts -> clauses -> facts."""
