"""Target profiles for each Fantasy edition, with default equipment, and the fields that describe a target."""

from fractions import Fraction
from typing import Annotated

from roundshot.inputs.fields import Length, Score, YesNo
from roundshot.inputs.presets import Preset, preset
from roundshot.rules import Edition
from roundshot.warhammer.characteristics import Files, Leadership, Models, Ranks, Toughness, Wounds

Armour = Annotated[int | None, Score("Armour save", 1, help="The target's save, before the weapon's modifier.")]
Ward = Annotated[int | None, Score("Ward save", help="A save that no weapon modifies.")]
BaseWidth = Annotated[Fraction, Length("Base width", 10, 500, "One base, from side to side.", 5, "mm")]
BaseDepth = Annotated[Fraction, Length("Base depth", 10, 500, "One base, from front to back.", 5, "mm")]
Monstrous = Annotated[
    bool, YesNo("Monstrous", "A monster, or monstrous infantry, beasts or cavalry: it stops a ball unless it is slain.")
]
LargeTarget = Annotated[bool, YesNo("Large target", "+1 to hit.")]

_ALONE = {"models": 1, "targets": 1, "ranks": 1, "files": 1}
# Name: base in millimetres, then Toughness, Wounds, armour and Leadership in 8th and in 4th/5th.
_PROFILES = {
    "Goblin": ((20, 20), (3, 1, 6, 6), (3, 1, None, 5)),
    "Orc": ((25, 25), (4, 1, 6, 7), (4, 1, None, 7)),
    "Black Orc": ((25, 25), (4, 1, 5, 8), (4, 1, 6, 8)),
    "Clanrat": ((20, 20), (3, 1, 6, 5), (3, 1, 5, 5)),
    "Gutter Runner": ((20, 20), (3, 1, None, 7), (3, 1, None, 7)),
    "Halberdier": ((20, 20), (3, 1, 6, 7), (3, 1, None, 7)),
    "Empire Knight": ((25, 50), (3, 1, 1, 8), (3, 1, 2, 7)),
    "Dwarf Warrior": ((20, 20), (4, 1, 5, 9), (4, 1, 6, 9)),
    "Chaos Warrior": ((25, 25), (4, 1, 4, 8), (4, 1, 5, 9)),
    "Ogre": ((40, 40), (4, 3, 6, 7), (5, 3, None, 7)),
    "Giant": ((50, 75), (5, 6, None, 10), (6, 6, None, 6)),
    "Dragon": ((50, 100), (6, 6, 3, 8), (6, 7, 5, 7)),
}
_MONSTERS = ("Giant", "Dragon")


def _target(name: str, base: tuple[int, int], figures: tuple[int, int, int | None, int], **more: object) -> Preset:
    toughness, wounds, armour, leadership = figures
    return preset(
        name,
        "",
        _ALONE if name in _MONSTERS else {},
        toughness=toughness,
        wounds=wounds,
        armour=armour,
        leadership=leadership,
        base_width=base[0],
        base_depth=base[1],
        **more,
    )


_PROFILE = {
    "toughness": Toughness,
    "wounds": Wounds,
    "armour": Armour,
    "ward": Ward,
    "leadership": Leadership,
    "base_width": BaseWidth,
    "base_depth": BaseDepth,
}
BODY, BASE = ("toughness", "wounds", "ward"), ("base_width", "base_depth")
ARMOURED = ("toughness", "wounds", "armour", "ward")
_SIZE = {"models": Models, "ranks": Ranks, "files": Files}
_USUALLY = {"wounds": 1, "armour": None, "ward": None, "leadership": 7, "base_width": 25, "base_depth": 25}

FIFTH = Edition(
    "fantasy-5th",
    "Warhammer Fantasy",
    "4th/5th edition",
    [_target(name, base, fifth, large_target=name in _MONSTERS) for name, (base, _, fifth) in _PROFILES.items()],
    _PROFILE | {"large_target": LargeTarget},
    _USUALLY | {"large_target": False},
    size=_SIZE,
    also=["4", "5", "4e", "5e", "fourth", "fifth", "Herohammer"],
)
EIGHTH = Edition(
    "fantasy-8th",
    "Warhammer Fantasy",
    "8th edition",
    [
        _target(name, base, eighth, monstrous=name in (*_MONSTERS, "Ogre"), ward=6 if name == "Gutter Runner" else None)
        for name, (base, eighth, _) in _PROFILES.items()
    ],
    _PROFILE | {"monstrous": Monstrous},
    _USUALLY | {"monstrous": False},
    size=_SIZE,
    also=["8", "8e", "eighth"],
)
