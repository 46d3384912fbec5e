"""Dice: their exact odds, and in `hand`, rolling them."""

from roundshot.dice.die import D3, D4, D6, ONE, TWO_D6, ZERO, Die, d, roll_of, successes

__all__ = ["D3", "D4", "D6", "ONE", "TWO_D6", "ZERO", "Die", "d", "roll_of", "successes"]
