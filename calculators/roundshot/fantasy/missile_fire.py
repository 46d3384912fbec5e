"""Bows, crossbows, handguns and the like, in both editions."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from roundshot.answers.aids import chart
from roundshot.answers.report import Report, Table
from roundshot.calculating.calculator import calculator
from roundshot.fantasy.core import (
    EIGHTH_CHARTS,
    FIFTH_CHARTS,
    Charts,
    Cover,
    Harm,
    Weapon,
    harm,
    modifiers,
    strength_modifier,
    to_hit,
)
from roundshot.fantasy.losses import volley
from roundshot.fantasy.targets import ARMOURED, EIGHTH, FIFTH
from roundshot.fantasy.weapons import MISSILES_5TH, MISSILES_8TH
from roundshot.inputs.fields import MOST_DICE, Choice, Whole, YesNo
from roundshot.inputs.groups import Group
from roundshot.inputs.presets import Picker, Preset, preset
from roundshot.rules import Figures, Unit
from roundshot.rules.setting import as_played
from roundshot.warhammer.characteristics import BallisticSkill
from roundshot.words import inches, opening

REROLLS = {"none": 0, "ones": 1, "all": 6}
_REROLL_NAMES = {"none": "None", "ones": "1s only", "all": "Every failure"}
_THROWER_STRENGTH = {"javelin": 3, "throwing axe": 4}

_MOVE_OR_FIRE, _QUICK, _ANY_RANGE = "Move or fire", "No penalty for moving", "No penalty for long range"
_THROWN, _AXE, _RELOADS = "The thrower's Strength", "The thrower's Strength, plus 1", "Fires every other turn"
_RULES_8TH = {
    "crossbow": [_MOVE_OR_FIRE],
    "handgun": [_MOVE_OR_FIRE],
    "pistol": [_QUICK],
    "sling": ["May fire twice, at −1"],
    "javelin": [_THROWN, _QUICK],
    "throwing axe": [_AXE, _QUICK],
}
_RULES_5TH = {
    "crossbow": [_MOVE_OR_FIRE],
    "handgun": [_MOVE_OR_FIRE, _RELOADS],
    "pistol": [_RELOADS],
    "sling": ["Fires twice within 9″, if it did not move"],
    "repeating crossbow": ["May fire twice, at −1"],
    "javelin": [_THROWN, _ANY_RANGE],
    "throwing axe": [_AXE, _ANY_RANGE],
}


def _weapon_menu(weapons: Sequence[Figures], rules: Mapping[str, list[str]]) -> Picker:
    presets = [
        preset(
            opening(each.name),
            "",
            {"strength": _THROWER_STRENGTH[each.name]} if each.name in _THROWER_STRENGTH else {},
            **{"armour_piercing": False, **each.settings, "rules": rules.get(each.name, [])},
        )
        for each in weapons
    ]
    return Picker("Weapon", presets, "It fills in Strength and armour piercing.")


_WEAPON = {
    "strength": Whole("Strength", 1, 10, "The weapon's Strength. For one that is thrown, it depends on the thrower's."),
    "armour_piercing": YesNo("Armour piercing", "One more off the target's save."),
}
WEAPONS_8TH, WEAPONS_5TH = _weapon_menu(MISSILES_8TH, _RULES_8TH), _weapon_menu(MISSILES_5TH, _RULES_5TH)

Missile8th = Annotated[Preset, Group(_WEAPON, WEAPONS_8TH)]
Missile5th = Annotated[Preset, Group(_WEAPON, WEAPONS_5TH)]
Shots = Annotated[int, Whole("Shots", 1, MOST_DICE, "All the shots at this target.")]
LongRange = Annotated[bool, YesNo("Long range", "The target is beyond half the weapon's range.")]
Moved = Annotated[bool, YesNo("Moved", "The shooters moved this turn.")]
StandAndShoot = Annotated[bool, YesNo("At chargers", "The shooters stand and shoot.")]
Modifier = Annotated[int, Whole("Other modifier", -5, 5, "Any other change to hit, such as −1 for firing twice.")]
RerollHits = Annotated[str, Choice("Re-roll to hit", _REROLL_NAMES, "No die is re-rolled twice.")]
RerollWounds = Annotated[str, Choice("Re-roll to wound", _REROLL_NAMES, "No die is re-rolled twice.")]
_SHOW = ["weapon", "shots", "target", "models", "cover", "long_range"]


@calculator("missile-fire", "What will my bows or handguns do?", edition=EIGHTH, attack="{weapon}", show=_SHOW)
def missile_fire(
    *,
    weapon: Missile8th = WEAPONS_8TH.presets["bow"],
    shots: Shots = 10,
    bs: BallisticSkill = 3,
    cover: Cover = "none",
    long_range: LongRange = False,
    moved: Moved = False,
    stand_and_shoot: StandAndShoot = False,
    modifier: Modifier = 0,
    reroll_hits: RerollHits = "none",
    reroll_wounds: RerollWounds = "none",
    target: Annotated[Unit, EIGHTH.unit(*ARMOURED, models=20)] = EIGHTH.targets["orc"],
) -> Report:
    changes = modifiers(cover, **penalties(weapon, long_range, moved), stand_and_shoot=stand_and_shoot)
    hit = to_hit(bs, changes | {"anything else": modifier}, REROLLS[reroll_hits])
    wound = missile_harm(EIGHTH_CHARTS, weapon, target, reroll_wounds)
    return volley(
        EIGHTH,
        shots,
        hit,
        wound,
        target,
        target.models,
        warnings=cannot_fire(weapon, moved),
        labels=range_label(weapon),
    )


@calculator("missile-fire-5th", "What will my shots do in 4th/5th?", edition=FIFTH, attack="{weapon}", show=_SHOW)
def missile_fire_5th(
    *,
    weapon: Missile5th = WEAPONS_5TH.presets["bow"],
    shots: Shots = 10,
    bs: BallisticSkill = 3,
    cover: Cover = "none",
    long_range: LongRange = False,
    moved: Moved = False,
    stand_and_shoot: StandAndShoot = False,
    modifier: Modifier = 0,
    reroll_hits: RerollHits = "none",
    reroll_wounds: RerollWounds = "none",
    target: Annotated[Unit, FIFTH.unit(*ARMOURED, "large_target", models=20, lone_character=False)] = FIFTH.targets[
        "orc"
    ],
) -> Report:
    size = {"large_target": target.large_target, "lone_character": target.lone_character}
    changes = modifiers(cover, **penalties(weapon, long_range, moved), stand_and_shoot=stand_and_shoot, **size)
    hit = to_hit(bs, changes | {"anything else": modifier}, REROLLS[reroll_hits])
    wound = missile_harm(FIFTH_CHARTS, weapon, target, reroll_wounds)
    shared = (
        "Every hit counts as this part's. To share hits with the crew, use the calculator for machines and chariots."
    )
    warnings = [*cannot_fire(weapon, moved), *[shared] * (target.troop_type in ("war-machine", "crew", "chariot"))]
    return volley(FIFTH, shots, hit, wound, target, target.models, warnings=warnings, labels=range_label(weapon))


def penalties(weapon: Preset, long_range: bool, moved: bool) -> dict[str, bool]:
    rules = weapon.values.get("rules", ())
    return {"long_range": long_range and _ANY_RANGE not in rules, "moving": moved and _QUICK not in rules}


def missile(weapon: Preset | Figures) -> Weapon:
    return Weapon(weapon.strength, strength_modifier(weapon.strength) - weapon.armour_piercing)


def missile_harm(charts: Charts, weapon: Preset, target: Unit, reroll: str = "none") -> Harm:
    return harm(charts, missile(weapon), target, REROLLS[reroll])


def cannot_fire(weapon: Preset, moved: bool) -> list[str]:
    barred = moved and _MOVE_OR_FIRE in weapon.values.get("rules", ())
    return [f"{weapon.plural} cannot move and fire. These are the odds if a special rule lets them."] * barred


def range_label(weapon: Preset) -> dict[str, str]:
    reach = as_played(weapon.values.get("range"))
    return {"long_range": f"Over {inches(reach / 2)} away"} if reach else {}


def _weapons_table(menu: Picker) -> Table:
    def row(weapon: Preset) -> list[str]:
        notes = [*["Armour piercing"] * as_played(weapon.armour_piercing), *weapon.rules]
        strength = as_played(weapon.values.get("strength", "–"))
        return [weapon.name, inches(as_played(weapon.range)), str(strength), ". ".join(notes) or "–"]

    return Table("Missile weapons", ["Weapon", "Range", "S", "Notes"], [row(each) for each in menu.presets.values()])


@chart("missiles-8th")
def missiles_8th() -> Table:
    return _weapons_table(WEAPONS_8TH)


@chart("missiles-5th")
def missiles_5th() -> Table:
    return _weapons_table(WEAPONS_5TH)
