"""Drop pods and shooting in the Horus Heresy (1st edition, Age of Darkness rulebook)."""

from roundshot.heresy import settings, weapons
from roundshot.heresy.targets import HERESY
from roundshot.rules import Game
from roundshot.warhammer import NOTICE

GAME = Game(
    "heresy",
    "The Horus Heresy",
    [HERESY],
    settings=[*vars(settings).values(), *vars(weapons).values(), *(gun.figures for gun in weapons.EVERY_GUN)],
    also=["HH", "HH1", "Warhammer 30k", "30,000", "Age of Darkness", "AoD", "1.0", "v1", "1e", "first"],
    notice=NOTICE,
)

__all__ = ["GAME", "HERESY"]
