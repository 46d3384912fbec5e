"""What shooting does to a unit: its losses, its Panic test, and the total of a whole phase."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple

from roundshot.answers.headlines import wounds_lost
from roundshot.answers.report import Blow, Chance, Count, Report, Result
from roundshot.dice import Die, successes
from roundshot.dice.die import added_up
from roundshot.dice.hand import Hand, Test, chance_of, roll_line
from roundshot.fantasy.core import Harm, steps_of
from roundshot.fantasy.rulings import PANIC_LOSSES
from roundshot.inputs.fields import MOST_DICE
from roundshot.rules import Edition, Unit
from roundshot.warhammer.characteristics import check_phase_limit, passes_leadership
from roundshot.words import opening, percent, roughly


class Hurt(NamedTuple):
    """One attack's part in a phase. `calm` is the chance that it forces no Panic test, whatever it kills.

    An attack that can force one does damage only when it does.
    """

    damage: Die
    approximate: bool = False
    calm: Fraction = Fraction(1)


def panics_at(models: int) -> int:
    # A lone model that loses a quarter of itself has no survivor.
    return int(-(-models * PANIC_LOSSES.value // 100)) if models > 1 else 1


class Losses:
    """Wounds pool across a unit of so many `models`, which cannot lose more than it has."""

    def __init__(self, target: Unit, models: int, damage: Die, approximate: bool = False) -> None:
        self.target, self.models, self.approximate = target, models, approximate
        self.dealt, self.damage = damage, damage.capped(target.wounds * models)
        self.casualties = self.damage.groups_of(target.wounds)
        self.wiped_out = self.casualties.exactly(models)
        self.panics_at = panics_at(models)
        self.tests = self.casualties.at_least(self.panics_at) - self.wiped_out
        self.fails = 1 - passes_leadership(target.leadership)

    @property
    def flees(self) -> Fraction:
        return self.tests * self.fails

    @property
    def results(self) -> dict[str, Result]:
        return {
            "damage": Count("Wounds lost", self.damage, approximate=self.approximate),
            "casualties": Count("Models slain", self.casualties, approximate=self.approximate),
            "panic_test": Chance("Panic test", self.tests, self.approximate),
            "flees": Chance("Panics and flees", self.flees, self.approximate),
        }

    @property
    def headline(self) -> str:
        target = self.target
        if self.models == 1 or not self.casualties.highest:
            return wounds_lost(self.damage, target, self.models)
        toll = opening(roughly(self.casualties.mean(), f"{target.one} dies", f"{target.plural} die"))
        if self.wiped_out > self.tests:
            return f"{toll}; the unit is wiped out in {percent(self.wiped_out)} of tries."
        if not self.tests:
            return f"{toll}: too few for Panic."
        return f"{toll}; Panic test in {percent(self.tests)} of tries, and they flee in {percent(self.flees)}."

    @property
    def steps(self) -> list[str]:
        test = (
            f"A unit of {self.models} tests for Panic on losing {self.panics_at} or more, if any survive. "
            f"On Leadership {self.target.leadership} it fails {percent(self.fails)} of the time."
        )
        return [test] if self.models > 1 else []

    def most_telling(self, reach: int) -> str:
        """The result to chart: kills, but Wounds where one model at most can be reached, or none can die."""
        return "casualties" if reach > 1 and self.casualties.highest else "damage"

    def roll(self, hand: Hand, damage: int, tested: int = 0) -> dict[str, int]:
        """The outcome of losing so many Wounds. `tested` is the 2D6 of any Panic test that is already taken."""
        lost = min(damage, self.target.wounds * self.models)
        slain = lost // self.target.wounds
        tests = self.panics_at <= slain < self.models
        flees = tests and (tested or roll_panic(hand, self.target)) > self.target.leadership
        return {"damage": lost, "casualties": slain, "panic_test": tests, "flees": flees}


def roll_panic(hand: Hand, target: Unit) -> int:
    total = sum(hand.roll(f"Panic test on Leadership {target.leadership}", 2))
    hand.say(f"{total}: {'failed' if total > target.leadership else 'passed'}")
    return total


def attack(
    edition: Edition,
    lost: Losses,
    roll: str,
    steps: Sequence[str],
    play: Callable[[Hand], Mapping[str, int]],
    hits: Mapping[str, Result],
    risks: Mapping[str, Result] | None = None,
    *,
    reach: int = 0,
    flees: str = "flees",
    **more: Any,
) -> Report:
    """The answer for any attack on one unit. `play` rolls as far as the `damage`, and may leave out what is 0.

    `hits` are the results that come before the losses, and `risks` those after. `reach` is the most models that it
    can harm, if not all, and `flees` is the name for that result. The rest is passed on to the Report.
    """

    def named(losses: Mapping[str, Any]) -> dict[str, Any]:
        return {flees if name == "flees" else name: each for name, each in losses.items()}

    results, alone = {**hits, **named(lost.results), **(risks or {})}, lost.models == 1

    def played(hand: Hand) -> dict[str, int]:
        rolled = dict.fromkeys(results, 0) | dict(play(hand))
        return rolled | named(lost.roll(hand, rolled["damage"], rolled.get("tested", 0)))

    hit = hits.get("hit")
    lead = f"{hit.text} to hit. " if hit and not hit.approximate else ""
    return Report(
        "This shot cannot hit." if hit and not hit.value else lead + lost.headline,
        results,
        [*steps, *lost.steps],
        main=lost.most_telling(reach or lost.models),
        unused=[*more.pop("unused", ()), *(["leadership", "panic_test", flees] if alone else [])],
        roll=roll,
        play=played,
        blow=blow(edition, lost),
        **more,
    )


def volley(
    edition: Edition,
    dice: int,
    hit: list[Test],
    wound: Harm,
    target: Unit,
    models: int,
    why: Sequence[str] = (),
    **more: Any,
) -> Report:
    """Some dice rolled to hit, with one Wound at stake on each. `why` is the first lines of the working."""

    def play(hand: Hand) -> dict[str, int]:
        hits = hand.passing(dice, *hit)
        return {"hits": hits, "damage": wound.roll(hand, hits)}

    each_die = chance_of([*hit, *wound.tests])
    return attack(
        edition,
        Losses(target, models, successes(dice, each_die)),
        roll_line(dice, *hit, *wound.line),
        [
            *why,
            *steps_of(hit),
            *wound.steps,
            f"So each die takes a Wound {percent(each_die)} of the time.",
        ],
        play,
        {"hits": Count("Hits", successes(dice, chance_of(hit)))},
        **more,
    )


def blow(edition: Edition, lost: Losses) -> Blow:
    job = f"slay {lost.target.the}" if lost.models == 1 else "force a Panic test"
    hurt = Hurt(lost.dealt.rounded() if lost.approximate else lost.dealt, lost.approximate)
    return Blow(edition, lost.target, min(lost.models, MOST_DICE), hurt, phase_total, job, ["wiped_out", "panic_test"])


def phase_total(target: Unit, models: int, hurts: Sequence[Hurt]) -> Report:
    most = target.wounds * models
    check_phase_limit([each.damage for each in hurts])

    def added(some: Sequence[Hurt]) -> Losses:
        damage, rough = added_up([each.damage for each in some], most), any(each.approximate for each in hurts)
        return Losses(target, models, damage.rounded() if rough else damage, rough)

    lost = added(hurts)
    if (calm := prod(each.calm for each in hurts)) < 1:
        # It escapes the test only if no attack forces one, and the others kill too few.
        others = added([each for each in hurts if each.calm == 1])
        lost.tests = 1 - lost.wiped_out - calm * others.casualties.at_most(lost.panics_at - 1)
    return Report(
        lost.headline,
        {**lost.results, "wiped_out": Chance("Wiped out", lost.wiped_out, lost.approximate)},
        [
            f"The Wounds from every attack add up, to {most} at most. There is one Panic test.",
            *lost.steps,
        ],
        ["The unit keeps its shape until the phase ends, so each attack meets it at full strength."],
        main=lost.most_telling(models),
        unused=["panic_test", "flees"] if models == 1 and calm == 1 else [],
    )


def keep_within_unit(values: Mapping[str, Any], changed: str) -> dict[str, Any]:
    """No more models can be caught, as `targets`, than the unit has."""
    if changed == "models":
        return {"targets": min(values["targets"], values["models"])}
    return {"models": max(values["targets"], values["models"])}
