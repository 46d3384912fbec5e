"""Drop pods in the Horus Heresy (1st edition, Age of Darkness rulebook)."""

from roundshot.heresy.targets import HERESY
from roundshot.rules import Game
from roundshot.warhammer import NOTICE

_ALSO = ["HH", "HH1", "Warhammer 30k", "30,000", "Age of Darkness", "AoD", "1.0", "v1", "1e", "first"]
GAME = Game("heresy", "The Horus Heresy", [HERESY], also=_ALSO, notice=NOTICE)

__all__ = ["GAME", "HERESY"]
