"""The Warmaster units whose figures are known, as targets, as attackers and as shooters."""

from roundshot.answers.aids import chart
from roundshot.answers.report import Table
from roundshot.dice import Die
from roundshot.inputs.fields import Length
from roundshot.inputs.presets import Picker, Preset, preset
from roundshot.rules import Edition, Unit
from roundshot.warmaster.core import Armour, HitsPerStand, Stands, hits_to_hurt, hurt_not_slain
from roundshot.words import percent


def _unit(name: str, kind: str, attacks: int, hits: int, armour: int | None, shots: int = 0) -> Unit:
    figures = {"combat_attacks": attacks, "hits_per_stand": hits, "armour": armour, "shots_a_stand": shots}
    return Unit(name, figures, troop_type=kind, plural=name)


WARMASTER = Edition(
    "warmaster",
    "Warmaster",
    "1st edition",
    [
        _unit("Chaos Warriors", "infantry", 4, 4, 4),
        _unit("Elite Dwarf Warriors", "infantry", 4, 4, 4),
        _unit("Dwarf Warriors", "infantry", 3, 4, 4),
        _unit("Black Orcs", "infantry", 4, 4, 5),
        _unit("Orc Warriors", "infantry", 4, 3, 6),
        _unit("Goblins", "infantry", 2, 3, None),
        _unit("Flagellants", "infantry", 5, 3, None),
        _unit("Rock Lobber", "artillery", 1, 3, None, shots=3),
        _unit("Dragon Rider", "monster", 6, 6, 4, shots=3),
    ],
    {"hits_per_stand": HitsPerStand, "armour": Armour},
    {"armour": None},
    size={"stands": Stands, "pace": Length("Full pace", 1, 200, "Infantry 20, cavalry 30, artillery 10.", 5, "cm")},
    troop_types={"infantry": {"pace": 20}, "artillery": {"pace": 10}, "monster": {"stands": 1}},
)
UNITS = WARMASTER.targets
ATTACKERS = Picker(
    "Attackers",
    [preset(u.name, u.name, attacks=u.combat_attacks, monster=u.troop_type == "monster") for u in UNITS.values()],
    "A profile that fills in the attackers' fields.",
)


def _shooter(name: str, shots: int = 0, penalty: int = 0, ignores_armour: bool = False, bolt: bool = False) -> Preset:
    """A shooter whose number of shots is lost leaves the attack dice as they are."""
    suggests = ({"attacks": shots} if shots else {}) | ({"stands_in_line": 3} if bolt else {})
    through_one = {} if bolt else {"stands_in_line": 1}
    return preset(name, name, suggests, armour_penalty=penalty, ignores_armour=ignores_armour or bolt, **through_one)


_STONES = UNITS["rock-lobber"].shots_a_stand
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


def hill_warnings(target: Unit, position: str) -> list[str]:
    if position != "uphill" or target.troop_type not in ("infantry", "artillery"):
        return []
    return ["Uphill is only for cavalry, chariots and monsters. Infantry on a hill is Defended."]


def badly_hurt_advice(target: Unit, hits: Die) -> str:
    """Hits too few to remove a stand usually lapse, but a Dragon Rider remembers them."""
    full = target.hits_per_stand
    half, chance = hits_to_hurt(full), hurt_not_slain(hits, full)
    if target.troop_type != "monster" or not chance:
        return ""
    return f"{half} to {full - 1} hits leave the {target.name} badly hurt, which is {percent(chance)} of tries."


@chart("warmaster-units")
def units_chart() -> Table:
    rows = [
        [u.name, f"{u.combat_attacks}/{u.shots_a_stand}".removesuffix("/0"), *WARMASTER.figures(u, WARMASTER.profile)]
        for u in UNITS.values()
    ]
    return Table("Known profiles; a second Attacks figure is for shooting", ["Unit", "Attacks", "Hits", "Armour"], rows)
