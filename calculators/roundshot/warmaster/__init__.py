"""Warmaster (1st edition), with the house rules for a siege of Karak Azul."""

from roundshot.rules import Game
from roundshot.warhammer import NOTICE
from roundshot.warmaster import settings
from roundshot.warmaster.units import WARMASTER

GAME = Game(
    "warmaster",
    "Warmaster",
    [WARMASTER],
    settings=vars(settings).values(),
    also=["WM", "Warmaster Fantasy Revolution", "1", "first"],
    notice=NOTICE,
)

__all__ = ["GAME", "WARMASTER"]
