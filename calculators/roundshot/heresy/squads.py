"""What one attack or a whole phase of them does to a squad: its losses, and whether it is pinned or falls back."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from math import cbrt
from typing import NamedTuple

from roundshot.answers.headlines import wounds_lost
from roundshot.answers.report import Blow, Chance, Count, Report, Result
from roundshot.dice import ZERO, Die
from roundshot.dice.die import added_up
from roundshot.dice.hand import Hand, roll_line
from roundshot.heresy.core import Volley, phase_warnings
from roundshot.heresy.settings import AREA_DENIAL_SHARED
from roundshot.heresy.targets import HERESY
from roundshot.heresy.wounding import wounding
from roundshot.inputs.fields import check_joint_limit
from roundshot.rules import Unit
from roundshot.warhammer.characteristics import check_phase_limit, passes_leadership
from roundshot.words import counted, opening, percent, roughly

# Enough for 500 shots at models of 3 Wounds, or 250 at models of 20.
_MOST_WORK = 4 * 10**9


class Wounds(NamedTuple):
    """What one attack brings to a phase."""

    volley: Volley
    unsaved: Die
    instant_death: bool
    area_denial: bool


class Nerve(NamedTuple):
    """A squad's Pinning and Morale tests. Under Area Denial a passed test is taken again."""

    squad: Unit
    area_denial: bool

    @property
    def fails(self) -> Fraction:
        passes = passes_leadership(self.squad.leadership) ** (1 + self.area_denial)
        return Fraction(0) if self.squad.fearless else 1 - passes

    def fails_now(self, hand: Hand, test: str) -> bool:
        for again in range(0 if self.squad.fearless else 1 + self.area_denial):
            total = sum(hand.roll("Area Denial" if again else f"{test} on Leadership {self.squad.leadership}", 2))
            hand.say(f"{total}: {'failed' if total > self.squad.leadership else 'passed'}")
            if total > self.squad.leadership:
                return True
        return False

    def step(self, models: int, pins: bool) -> str:
        if self.squad.fearless:
            return "A Fearless squad takes no tests."
        pinning = "for Pinning after any unsaved wound, and " * pins
        again = ", with a pass taken again for Area Denial," * self.area_denial
        return (
            f"Survivors test {pinning}for Morale after losing {counted(quarter_of(models), 'model')}. "
            f"A test on Leadership {self.squad.leadership}{again} fails in {percent(self.fails)} of tries."
        )


def quarter_of(models: int) -> int:
    return -(-models // 4)


def after_wounds(lost: int, unsaved: int, wounds: int, instant_death: bool) -> int:
    """The Wounds lost in all. Instant Death takes the wounded model first, with whatever it has left."""
    return (lost // wounds + unsaved) * wounds if instant_death and unsaved else lost + unsaved


def at_squad(volley: Volley, squad: Unit, cover_save: int | None = None, area_denial: bool = False) -> Report:
    models, rough = squad.models, volley.approximate
    rolls, nerve = wounding(volley.weapon, squad, cover_save), Nerve(squad, area_denial)
    unsaved = volley.each_hit(rolls.unsaved)
    harm = Wounds(volley, unsaved.rounded() if rough else unsaved, rolls.instant_death, area_denial)
    lost = _toll(squad, models, [harm])
    wiped_out, tests = _fates(lost["casualties"].die, models)
    fates = {"falls_back": Chance("Falls back", tests * nerve.fails, rough)}
    if pins := volley.weapon.special == "pinning":
        tested = 0 if squad.never_pinned else harm.unsaved.at_least(1) - wiped_out
        fates["pinned"] = Chance("Pinned", tested * nerve.fails, rough)

    def play(hand: Hand) -> dict[str, int]:
        played = volley.play(hand)
        unsaved = rolls.play(hand, played["hits"])
        damage = min(after_wounds(0, unsaved, squad.wounds, rolls.instant_death), models * squad.wounds)
        dead = damage // squad.wounds
        pinned = pins and not squad.never_pinned and unsaved > 0 and dead < models and nerve.fails_now(hand, "Pinning")
        falls_back = quarter_of(models) <= dead < models and nerve.fails_now(hand, "Morale")
        return played | {"damage": damage, "casualties": dead, "pinned": pinned, "falls_back": falls_back}

    one_by_one = f"Each model takes {squad.wounds} Wounds before the next takes any."
    whom = squad.the if models == 1 else f"the {squad.plural}"
    job = f"destroy {whom}" if squad.fearless or models == 1 else f"drive back or destroy {whom}"
    return Report(
        _headline(squad, models, lost, fates["falls_back"], fates.get("pinned")),
        {"hits": volley.hits, **lost, **fates, **volley.others},
        [
            *volley.steps,
            *rolls.steps,
            *[one_by_one] * (squad.wounds > 1 and not rolls.instant_death),
            *[nerve.step(models, pins and not squad.never_pinned)] * (models > 1 or pins),
        ],
        main=_most_telling(lost, models),
        unused=[*volley.unused, *["never_pinned"] * (not pins), *_telling_nothing(squad, models)],
        roll=roll_line(*volley.roll, *rolls.roll),
        play=play,
        blow=Blow(HERESY, squad, models, harm, squad_phase, job, ("flees", "wiped_out")),
    )


def squad_phase(squad: Unit, models: int, attacks: Sequence[Wounds]) -> Report:
    check_phase_limit([attack.unsaved for attack in attacks])
    _check_instant_death(squad, models, attacks)
    denied = [attack.area_denial for attack in attacks]
    nerve = Nerve(squad, all(denied) or (any(denied) and AREA_DENIAL_SHARED.value))
    lost = _toll(squad, models, attacks)
    wiped_out, tests = _fates(lost["casualties"].die, models)
    rough = lost["damage"].approximate
    fates = {
        "wiped_out": Chance("Wiped out", wiped_out, rough),
        "panic_test": Chance("Morale check", Fraction(0) if squad.fearless else tests, rough),
        "flees": Chance("Falls back", tests * nerve.fails, rough),
    }
    carried = "A wounded model carries its wounds to the next attack, and is the first to suffer Instant Death."
    return Report(
        _headline(squad, models, lost, fates["flees"]),
        {**lost, **fates},
        [
            "The attacks fall in the order given, and the squad keeps its shape until the phase ends.",
            *[carried] * (squad.wounds > 1),
            "There is one Morale check, at the end. Pinning is tested for each attack, and is left out here.",
            nerve.step(models, False),
        ],
        main=_most_telling(lost, models),
        unused=_telling_nothing(squad, models),
        warnings=phase_warnings([attack.volley for attack in attacks]),
    )


def _check_instant_death(squad: Unit, models: int, attacks: Sequence[Wounds]) -> None:
    """Where lesser wounds follow Instant Death, any total may come up, so its hits and the Wounds multiply."""
    if squad.wounds > 1 and any(one.instant_death > other.instant_death for one, other in pairwise(attacks)):
        possible = sum(each.unsaved.highest for each in attacks)
        totals = sum(each.unsaved.highest * (squad.wounds if each.instant_death else 1) for each in attacks)
        work = possible * min(totals, models * squad.wounds) * sum(each.unsaved.total.bit_length() for each in attacks)
        limit = int(possible * cbrt(_MOST_WORK / max(1, work)))
        check_joint_limit(
            "attacks", possible, f"possible wounds, with Instant Death at {squad.wounds} Wounds each", limit
        )


def _toll(squad: Unit, models: int, attacks: Sequence[Wounds]) -> dict[str, Count]:
    damage, most = ZERO, models * squad.wounds
    for instant_death, run in groupby(attacks, lambda attack: attack.instant_death and squad.wounds > 1):
        unsaved = added_up([attack.unsaved for attack in run], models if instant_death else most)
        damage = _wounded_again(damage, unsaved, squad.wounds, instant_death).capped(most)
    if rough := any(attack.volley.approximate for attack in attacks):
        damage = damage.rounded()
    return {
        "damage": Count("Wounds lost", damage, approximate=rough),
        "casualties": Count("Models slain", damage.groups_of(squad.wounds), approximate=rough),
    }


def _wounded_again(lost: Die, unsaved: Die, wounds: int, instant_death: bool) -> Die:
    """`after_wounds`, for dice."""
    if not instant_death or not unsaved.highest:
        return lost + unsaved
    kills = dict(unsaved.items())
    spared, slain = kills.pop(0, 0), (lost.groups_of(wounds) + Die(kills)) * wounds
    weights = {damage: weight * spared for damage, weight in lost.items()}
    return Die(weights | {damage: weight + weights.get(damage, 0) for damage, weight in slain.items()})


def _fates(casualties: Die, models: int) -> tuple[Fraction, Fraction]:
    """The chances that the squad is wiped out, and that it has lost a quarter and has a survivor to test."""
    wiped_out = casualties.at_least(models)
    return wiped_out, casualties.at_least(quarter_of(models)) - wiped_out


def _telling_nothing(squad: Unit, models: int) -> list[str]:
    morale = ["falls_back", "panic_test", "flees"] if models == 1 or squad.fearless else []
    return [*morale, *["leadership", "pinned"] * squad.fearless, *["damage"] * (squad.wounds == 1 and models > 1)]


def _most_telling(lost: Mapping[str, Count], models: int) -> str:
    only_wounds = lost["damage"].value and not lost["casualties"].value
    return "damage" if models == 1 or only_wounds else "casualties"


def _headline(
    squad: Unit, models: int, lost: Mapping[str, Count], falls_back: Result, pinned: Result | None = None
) -> str:
    casualties = lost["casualties"].value
    if models == 1 or not casualties:
        pins = f" Pinning succeeds in {pinned.text} of tries." if pinned and pinned.value else ""
        return wounds_lost(lost["damage"].die, squad, models) + pins
    wiped_out = lost["casualties"].die.exactly(models)
    fates = {
        "are wiped out": wiped_out * (wiped_out > falls_back.value),
        "fall back": falls_back.value,
        "are pinned": pinned.value if pinned else 0,
    }
    possible = [f"{fate} in {percent(chance)}" for fate, chance in fates.items() if chance][:2]
    dead = opening(roughly(casualties, f"{squad.one} dies", f"{squad.plural} die"))
    if not possible:
        return f"{dead}; {'they are Fearless' if squad.fearless else 'too few for a Morale check'}."
    return f"{dead}; they {', and '.join([possible[0] + ' of tries', *possible[1:]])}."
