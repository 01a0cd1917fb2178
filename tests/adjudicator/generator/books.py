"""The two rulebooks' sums, worked out apart from the engine and its ruleset files."""


class Elements:
    name = "elements"
    ability_cap = 6
    cp_discount = 5

    def applied_bonus(self, passive: int, buff: int) -> int:
        return min(10, min(self.ability_cap, passive) + buff)

    def damage_cap(self, level: int, cost: int) -> int:
        # Rounding to the nearest gives the rulebook's table.
        return max(1, round(level / 5)) + 2 * cost

    def crit(self, amount: int) -> int:
        return (3 * amount + 1) // 2


class NarutoVerse:
    name = "narutoverse"
    ability_cap = 5
    cp_discount = 4

    def applied_bonus(self, passive: int, buff: int) -> int:
        return min(self.ability_cap, passive) + buff

    def damage_cap(self, level: int, cost: int) -> int:
        return 10

    def crit(self, amount: int) -> int:
        return amount + amount


Book = Elements | NarutoVerse
BOOKS: dict[str, Book] = {book.name: book for book in (Elements(), NarutoVerse())}
