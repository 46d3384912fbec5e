"""The Fantasy rules that could not be confirmed."""

from roundshot.answers.report import Assumption

TO_HIT = Assumption(
    "fantasy-to-hit",
    "Rolling to hit",
    "The score is 7 minus BS, and a 1 misses. For a 7, 8 or 9, roll a 6 and then 4+, 5+ or 6; 10 or more cannot hit. "
    "This is the 6th edition's rule.",
)
SIX_WOUNDS = Assumption("six-wounds", "A 6 always wounds", "In 8th edition no target is too tough to wound on a 6.")
WARD_ORDER = Assumption(
    "ward-order", "When to take a ward", "A ward is rolled once a hit, after armour and before multiple wounds."
)
OLD_MISFIRES = Assumption(
    "old-misfire-chart",
    "The 4th/5th misfire chart",
    "Cannons, stone throwers and mortars all use the 8th edition's chart. A modified 0 counts as 1, and 7 as 6.",
)
GRAPESHOT_MODIFIERS = Assumption(
    "grapeshot-modifiers", "Grapeshot's modifiers", "Long range and cover affect grapeshot as they do other shooting."
)
TEMPLATE_SIZE = Assumption("template-size", "The round template", "Stone throwers and mortars use one 3″ across.")
AMMUNITION_EDITION = Assumption(
    "ammunition-edition",
    "The edition for special ammunition",
    "The rules name no edition. Their terms, such as guessed ranges, point to 4th/5th.",
)
