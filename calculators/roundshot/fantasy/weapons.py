"""Every Fantasy weapon's figures. Each figure is a setting, so that a club can change it."""

from fractions import Fraction

from roundshot.fantasy.rulings import Signed
from roundshot.inputs.fields import Choice, Field, Length, Whole, YesNo
from roundshot.rules import Figures
from roundshot.words import signed

_AMOUNTS = ("1", "2", "3", "D3", "D4", "D3+1", "D6", "D6+1", "2D6")
_ARMOUR = {"no-save": "No save", "by-strength": "By Strength"} | {str(by): signed(by) for by in range(0, -7, -1)}
LONGEST_RANGE = 120
FIGURES: dict[str, Field] = {
    "range": Length("Range", 1, LONGEST_RANGE),
    "shortest": Length("Shortest range", 0, LONGEST_RANGE),
    "strength": Whole("Strength", 1, 10),
    "top_strength": Whole("Highest Strength", 1, 10),
    "hole_strength": Whole("Strength under the hole", 1, 10),
    "template": Length("Template", 1, 12, step=Fraction(1, 2)),
    "wounds": Choice("Wounds", {each: each for each in _AMOUNTS}),
    "armour": Choice("Armour modifier", _ARMOUR),
    "armour_piercing": YesNo("Armour piercing"),
    "misfire": Signed("Misfire modifier", -3, 3),
}

BLUNDERBUSS = Figures("blunderbuss", "blunderbuss", FIGURES, range=12, strength=3, top_strength=5)

# A weapon with no armour figure allows no save. In 8th edition that is Strength 10's −7, which none survives.
CANNON_8TH = Figures("cannon-8th", "cannon", FIGURES, range=48, strength=10, wounds="D6")
GREAT_CANNON_8TH = Figures("great-cannon-8th", "great cannon", FIGURES, range=60, strength=10, wounds="D6")
GRAPESHOT = Figures("grapeshot-8th", "grapeshot", FIGURES, range=12, strength=5, armour="-3")
STONE_8TH = Figures(
    "stone-thrower",
    "stone thrower",
    FIGURES,
    shortest=12,
    range=60,
    template=3,
    strength=3,
    hole_strength=9,
    wounds="D6",
)
BOLT_8TH = Figures("bolt-thrower-8th", "bolt thrower", FIGURES, range=48, strength=6, wounds="D3")

CANNON_5TH = Figures("cannon-5th", "cannon", FIGURES, range=48, strength=10, wounds="D4")
GREAT_CANNON_5TH = Figures("great-cannon-5th", "great cannon", FIGURES, range=60, strength=10, wounds="D6")
HALF_CHARGE = Figures("half-charge", "half charge", FIGURES, strength=7, wounds="D3", misfire=1)
CHAIN_SHOT = Figures("chain-shot", "chain shot", FIGURES, strength=6, wounds="D6+1", misfire=-1)
CANISTER = Figures("grapeshot-5th", "grapeshot", FIGURES, range=8, strength=4, armour="-2")

NORMAL_BOLT = Figures("normal-bolt", "normal bolt", FIGURES, range=48, strength=5, wounds="D4")
REINFORCED_BOLT = Figures("reinforced-bolt", "reinforced bolt", FIGURES, range=24, strength=6, wounds="D3+1")

SMALL_THROWER = Figures(
    "small-thrower", "small stone thrower", FIGURES, range=48, strength=7, wounds="D3", armour="no-save"
)
LARGE_THROWER = Figures(
    "large-thrower", "large stone thrower", FIGURES, range=60, strength=10, wounds="D6", armour="no-save"
)
MORTAR = Figures(
    "mortar", "mortar", FIGURES, origin="assumed", shortest=12, range=48, strength=7, wounds="D3", armour="-4"
)
DEATH_ROCKET = Figures("death-rocket", "Death Rocket", FIGURES, range=48, strength=5, wounds="D3", armour="-2")
EARTHSHAKER = Figures(
    "earthshaker", "Earthshaker", FIGURES, shortest=12, range=48, strength=7, wounds="D3", armour="-4"
)
SHRAPNEL = Figures("shrapnel", "shrapnel", FIGURES, strength=4, armour="-2")
INCENDIARY = Figures("incendiary", "incendiary shot", FIGURES, strength=4, armour="-1")
GRUESOME = Figures("gruesome", "gruesome shot", FIGURES, strength=5, armour="-2")


def _missiles(edition: str, table: dict[str, tuple[int, int | None]], piercing: tuple[str, ...]) -> list[Figures]:
    """`table` has each weapon's range and Strength. One that is thrown has its thrower's Strength."""
    return [
        Figures(
            f"{name.replace(' ', '-')}-{edition}",
            name,
            FIGURES,
            origin="rule",
            range=reach,
            **({"strength": strength, "armour_piercing": name in piercing} if strength else {}),
        )
        for name, (reach, strength) in table.items()
    ]


_BOTH: dict[str, tuple[int, int | None]] = {
    "bow": (24, 3),
    "longbow": (30, 3),
    "crossbow": (30, 4),
    "handgun": (24, 4),
    "sling": (18, 3),
}
_GUNS = ("handgun", "pistol")
MISSILES_8TH = _missiles(
    "8th", _BOTH | {"short bow": (18, 3), "pistol": (12, 4), "javelin": (12, None), "throwing axe": (6, None)}, _GUNS
)
MISSILES_5TH = _missiles(
    "5th",
    _BOTH
    | {
        "short bow": (16, 3),
        "pistol": (6, 4),
        "repeating crossbow": (24, 3),
        "javelin": (8, None),
        "throwing axe": (4, None),
    },
    _GUNS,
)
