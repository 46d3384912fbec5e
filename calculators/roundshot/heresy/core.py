"""Hitting, wounding and morale in the Horus Heresy."""

from fractions import Fraction
from typing import NamedTuple

from roundshot.answers.aids import chart
from roundshot.answers.report import Assumption, Chance, Count, Result, Table
from roundshot.dice import Die, roll_of
from roundshot.heresy.assumptions import ARMOUR_PIERCING, HIGH_BS, INSTANT_DEATH, TO_WOUND
from roundshot.rules import Unit
from roundshot.warhammer.characteristics import CHARACTERISTICS, passes_leadership, wound_score, wound_step, wound_table
from roundshot.words import percent, save_text, score


class Weapon(NamedTuple):
    strength: int
    ap: int | None
    pinning: bool = False
    melta: bool = False


class ToHit(NamedTuple):
    chance: Fraction
    step: str
    assumptions: list[Assumption]


class Effect(NamedTuple):
    """What some hits do to a squad or a vehicle. `lost` is the models or Hull Points that it loses."""

    lost: Die
    results: dict[str, Result]
    steps: list[str]
    assumptions: list[Assumption]


def hit_scores(bs: int, twin_linked: bool = False) -> tuple[int, int | None]:
    """The score to hit, and the score for a second roll if a miss gets one."""
    first = max(2, 7 - bs)
    return first, first if twin_linked else 12 - bs if bs >= 6 else None


def to_hit(bs: int, twin_linked: bool = False) -> ToHit:
    first, second = hit_scores(bs, twin_linked)
    chance = roll_of(first) + (1 - roll_of(first)) * roll_of(second)
    again = f", and a miss is rolled again on {score(second)}" if second else ""
    step = f"{score(first)} to hit at BS {bs}{again}: {percent(chance)}."
    return ToHit(chance, step, [HIGH_BS] if second and not twin_linked else [])


def hit_squad(
    hits: Die,
    weapon: Weapon,
    squad: Unit,
    cover_save: int | None = None,
    area_denial: bool = False,
    approximate: bool = False,
) -> Effect:
    wound = wound_score(weapon.strength, squad.toughness)
    pierced = squad.armour is not None and weapon.ap is not None and weapon.ap <= squad.armour
    saves = {"armour": None if pierced else squad.armour, "invulnerable": squad.invulnerable, "cover": cover_save}
    save, kind = min(((needed, kind) for kind, needed in saves.items() if needed), default=(None, ""))
    instant_death = weapon.strength >= 2 * squad.toughness
    feel_no_pain = None if instant_death else squad.feel_no_pain
    unsaved = hits.each_passing(roll_of(wound) * (1 - roll_of(save)) * (1 - roll_of(feel_no_pain)))
    casualties = unsaved.groups_of(1 if instant_death else squad.wounds).capped(squad.models)

    results: dict[str, Result] = {
        "hits": Count("Hits", hits, approximate=approximate),
        "casualties": Count("Models slain", casualties, approximate=approximate),
    }
    cancelled = f"AP {weapon.ap} cancels the armour. " if pierced else ""
    steps = [
        wound_step(weapon.strength, squad.toughness, wound),
        f"{cancelled}{save_text(save, kind)}.",
    ]
    assumptions = [TO_WOUND, *([ARMOUR_PIERCING] if squad.armour else [])]
    if squad.wounds > 1 or squad.feel_no_pain:
        assumptions.append(INSTANT_DEATH)
        if instant_death:
            steps.append("Instant Death: each unsaved wound kills a model, with no Feel No Pain.")
        elif squad.wounds > 1:
            steps.append(f"Wounds go on one model until it has lost all {squad.wounds}.")
    if feel_no_pain:
        steps.append(f"{feel_no_pain}+ Feel No Pain.")

    if "leadership" in squad.values:
        fails = Fraction(0) if squad.fearless else 1 - passes_leadership(squad.leadership) ** (1 + area_denial)
        wiped_out, quarter = casualties.at_least(squad.models), -(-squad.models // 4)
        if weapon.pinning:
            results["pinned"] = Chance("Pinned", (unsaved.at_least(1) - wiped_out) * fails, approximate)
        results["falls_back"] = Chance("Falls back", (casualties.at_least(quarter) - wiped_out) * fails, approximate)
        steps.append(_nerve_step(squad, weapon, quarter, area_denial, fails))
    return Effect(casualties, results, steps, assumptions)


def _nerve_step(squad: Unit, weapon: Weapon, quarter: int, area_denial: bool, fails: Fraction) -> str:
    if squad.fearless:
        return "A Fearless squad takes no tests."
    pinning = "for Pinning after any unsaved wound, and " if weapon.pinning else ""
    again = ", with a pass taken again for Area Denial," if area_denial else ""
    return (
        f"Survivors test {pinning}for Morale after losing {quarter} or more. "
        f"A test on Leadership {squad.leadership}{again} fails in {percent(fails)} of tries."
    )


@chart("heresy-to-hit")
def to_hit_chart() -> Table:
    rows = [
        [str(bs), *map(score, hit_scores(bs)), percent(to_hit(bs).chance), percent(to_hit(bs, twin_linked=True).chance)]
        for bs in CHARACTERISTICS
    ]
    return Table("Score to hit", ["BS", "Roll", "Re-roll", "Chance", "Twin-linked"], rows)


@chart("heresy-to-wound")
def to_wound_chart() -> Table:
    return wound_table()
