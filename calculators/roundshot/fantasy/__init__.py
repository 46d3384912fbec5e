"""Warhammer Fantasy gunnery, in its 4th/5th and 8th editions."""

from roundshot.fantasy.targets import EIGHTH, FIFTH
from roundshot.rules import Game
from roundshot.warhammer import NOTICE

GAME = Game(
    "fantasy",
    "Warhammer Fantasy",
    [FIFTH, EIGHTH],
    also=["WFB", "WHFB", "WH", "Fantasy Battle", "Battles"],
    notice=NOTICE,
)

__all__ = ["EIGHTH", "FIFTH", "GAME"]
