"""The Warmaster figures that could not be confirmed."""

from roundshot.answers.report import Assumption

SQUIGGOTH_ARMOUR = Assumption(
    "squiggoth-armour",
    "The Squiggoth's armour",
    "Its save is lost. The calculator starts at 4+; enter the one you agree.",
)
WYVERN_HITS = Assumption(
    "wyvern-hits",
    "The Wyvern Rider's Hits",
    "Its profile is lost, beyond having 5 or more Hits. The calculator starts from a Dragon Rider's 6 Hits and "
    "4+ save. It is badly hurt by half its Hits, rounded up.",
)
