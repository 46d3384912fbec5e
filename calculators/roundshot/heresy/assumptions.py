"""The Heresy rules that could not be confirmed."""

from roundshot.answers.report import Assumption

HIGH_BS = Assumption("high-bs", "BS 6 or more", "A miss is rolled again, and then needs 12 minus BS.")
TO_WOUND = Assumption("heresy-to-wound", "Rolling to wound", "The chart is that of Warhammer Fantasy, 4th/5th edition.")
ARMOUR_PIERCING = Assumption("armour-piercing", "AP", "An AP no higher than the armour save cancels that save.")
INSTANT_DEATH = Assumption(
    "instant-death",
    "Instant Death",
    "A wound whose Strength is at least twice the Toughness kills outright, and allows no Feel No Pain.",
)
RESERVES = Assumption("reserves", "Reserves", "A unit arrives on 3+ in turns 2 and 3, and without a roll in turn 4.")
DEEP_STRIKE = Assumption(
    "deep-strike-scatter", "Deep Strike scatter", "A pod is on target 1 time in 3, and otherwise scatters 2D6″."
)
BLAST = Assumption(
    "blast",
    "Blasts",
    "A blast scatters as a Deep Strike does, less the firer's BS, and hits every model that it touches.",
)
RAMMING = Assumption(
    "ramming", "Ramming", "A ram's Strength is half the front Armour, plus 1 for a tank: 7 for a Kharybdis."
)
RAPID_FIRE = Assumption("rapid-fire", "Rapid Fire", "The weapon fires twice up to half its range, and once beyond.")
