"""The Warmaster units whose figures are known, as targets, as attackers and as shooters."""

from typing import Annotated, NamedTuple

from roundshot.answers.aids import chart
from roundshot.answers.report import Table
from roundshot.dice import Die
from roundshot.inputs.presets import CUSTOM, Picker, Preset, preset
from roundshot.rules import Edition
from roundshot.warmaster.core import Armour, HitsPerStand, hits_to_hurt, hurt_not_slain
from roundshot.words import percent

FULL_PACE = {"infantry": 20, "cavalry": 30, "artillery": 10}


class Profile(NamedTuple):
    kind: str
    attacks: int
    hits: int
    armour: int | None
    shots: int = 0


_CHAOS_WARRIORS = Profile("infantry", 4, 4, 4)
PROFILES = {
    "Chaos Warriors": _CHAOS_WARRIORS,
    "Elite Dwarf Warriors": _CHAOS_WARRIORS,
    "Dwarf Warriors": Profile("infantry", 3, 4, 4),
    "Black Orcs": Profile("infantry", 4, 4, 5),
    "Orc Warriors": Profile("infantry", 4, 3, 6),
    "Goblins": Profile("infantry", 2, 3, None),
    "Flagellants": Profile("infantry", 5, 3, None),
    "Rock Lobber": Profile("artillery", 1, 3, None, shots=3),
    "Dragon Rider": Profile("monster", 6, 6, 4, shots=3),
}


def _target(name: str, unit: Profile) -> Preset:
    usual = {"pace": FULL_PACE[unit.kind]} if unit.kind in FULL_PACE else {"stands": 1}
    return preset(name, name, usual, armour=unit.armour, hits_per_stand=unit.hits)


WARMASTER = Edition(
    "warmaster",
    "Warmaster",
    "1st edition",
    [_target(name, unit) for name, unit in PROFILES.items()],
    {"hits_per_stand": HitsPerStand, "armour": Armour},
    {"armour": None},
)
ATTACKERS = Picker(
    "Attackers",
    [preset(name, name, attacks=unit.attacks, monster=unit.kind == "monster") for name, unit in PROFILES.items()],
    "A profile that fills in the attackers' fields.",
)


def _shooter(name: str, shots: int = 0, penalty: int = 0, ignores_armour: bool = False, bolt: bool = False) -> Preset:
    """A shooter whose number of shots is lost leaves the attack dice as they are."""
    suggests = ({"attacks": shots} if shots else {}) | ({"stands_in_line": 3} if bolt else {})
    through_one = {} if bolt else {"stands_in_line": 1}
    return preset(name, name, suggests, armour_penalty=penalty, ignores_armour=ignores_armour or bolt, **through_one)


_STONES = PROFILES["Rock Lobber"].shots
SHOOTERS = Picker(
    "Shooter",
    [
        _shooter("Crossbows"),
        _shooter("Bolt thrower", 1, bolt=True),
        _shooter("Stone thrower", _STONES, ignores_armour=True),
        _shooter("Doom Divers", _STONES, ignores_armour=True),
        _shooter("Juggernaut gun", penalty=2),
        _shooter("Juggernaut crew", 2),
        _shooter("Squiggoth archers", 3),
        _shooter("Squiggoth bolt throwers", 2, bolt=True),
    ],
    "A weapon that fills in the attack's fields. Raise the attack dice for more than one.",
)

Target = Annotated[Preset, WARMASTER.picker()]


def _kind(target: Preset) -> str:
    """Empty for a target that a club or a player has described."""
    return PROFILES[target.name].kind if target.id in WARMASTER.targets else ""


def hill_warnings(target: Preset, position: str) -> list[str]:
    if position != "uphill" or _kind(target) not in ("infantry", "artillery"):
        return []
    return ["Uphill is only for cavalry, chariots and monsters. Infantry on a hill is Defended."]


def pace_is_unknown(target: Preset) -> bool:
    return target is not CUSTOM and "pace" not in target.suggests


def badly_hurt_advice(target: Preset, hits: Die, full: int) -> str:
    """Hits too few to remove a stand usually lapse, but a Dragon Rider remembers them."""
    half, chance = hits_to_hurt(full), hurt_not_slain(hits, full)
    if _kind(target) != "monster" or not chance:
        return ""
    return f"{half} to {full - 1} hits leave the {target.name} badly hurt, which is {percent(chance)} of tries."


@chart("warmaster-units")
def units_chart() -> Table:
    rows = [
        [each.name, f"{unit.attacks}/{unit.shots}".removesuffix("/0"), *WARMASTER.figures(each, WARMASTER.profile)]
        for each, unit in zip(WARMASTER.targets.values(), PROFILES.values(), strict=True)
    ]
    return Table("Known profiles; a second Attacks figure is for shooting", ["Unit", "Attacks", "Hits", "Armour"], rows)
