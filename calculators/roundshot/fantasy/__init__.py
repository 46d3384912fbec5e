"""Warhammer Fantasy's shooting, in its 4th/5th and 8th editions."""

from roundshot.fantasy import rulings, weapons
from roundshot.fantasy.targets import EIGHTH, FIFTH
from roundshot.rules import Game
from roundshot.warhammer import NOTICE

GAME = Game(
    "fantasy",
    "Warhammer Fantasy",
    [FIFTH, EIGHTH],
    settings=[*vars(rulings).values(), *vars(weapons).values(), *weapons.MISSILES_8TH, *weapons.MISSILES_5TH],
    also=["WFB", "WHFB", "WH", "Fantasy Battle", "Battles"],
    notice=NOTICE,
)

__all__ = ["EIGHTH", "FIFTH", "GAME"]
