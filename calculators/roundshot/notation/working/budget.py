"""Counts work, not time, so that a rule is refused on every machine or on none."""

from roundshot.notation.faults import MOST_WORK, TooLarge


class Budget:
    def __init__(self) -> None:
        self.spent = 0.0

    def spend(self, count: int, bits: int = 0, other_bits: int = 0) -> None:
        """For so many passes of a loop, each of which multiplies numbers of these sizes."""
        self.spent += count * (1 + (bits + other_bits) / 1200 + bits * other_bits / 60_000)
        if self.spent > MOST_WORK:
            raise TooLarge(
                "This is too large to work out exactly. Use fewer dice, or ask fewer things of the same roll."
            )
