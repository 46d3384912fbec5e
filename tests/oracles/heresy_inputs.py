"""What the Heresy's tests pick their inputs from."""

from oracles.checking import EITHER, LEADERSHIP, SAVE, STAT

SQUAD = {"toughness": [1, 2, 3, 3, 4, 4, 5, 7, 9, 10], "wounds": [1, 1, 2, 3], "armour": [None, 2, 3, 4, 5, 6]}
SQUAD |= {"invulnerable": SAVE, "feel_no_pain": SAVE, "leadership": LEADERSHIP, "fearless": [False, False, False, True]}
SHOT_AT = SQUAD | {"cover_save": SAVE, "bs": STAT}
MODELS = [1, 2, 4, 5, 8, 12]
VEHICLE = {"vehicle_armour": [10, 10, 11, 12, 14], "hull_points": range(1, 5), "vehicle_weapons": [0, 1, 2]}
VEHICLE |= {"open_topped": EITHER, "immobilised": EITHER}
IN_COVER = VEHICLE | {"cover_save": SAVE, "bs": STAT}
GUN = {"gun": ["custom"], "guns": [1, 2, 3], "shots_each": [1, 1, 2], "half_range": EITHER, "twin_linked": EITHER}
GUN |= {"strength": range(2, 11), "ap": [None, 1, 2, 3, 4, 5], "kind": ["fixed", "rapid-fire"]}
GUN |= {"special": ["none", "deflagrate", "gets-hot", "melta", "pinning", "rending", "rending", "skyfire"]}
ANTI_TANK = GUN | {"strength": range(5, 11)}
