"""What a phase's unsaved hits do to a unit: stands lost, a monster badly hurt, and after shooting, drive-back."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from roundshot.answers.report import Blow, Chance, Count, Report, Result
from roundshot.dice import D6, Die, d, successes
from roundshot.dice.die import added_up
from roundshot.dice.hand import Hand
from roundshot.inputs.fields import check_joint_limit
from roundshot.inputs.presets import CUSTOM
from roundshot.rules import Unit
from roundshot.warmaster.core import drive_back_dice_lost
from roundshot.warmaster.drive_back import driven_back
from roundshot.warmaster.units import WARMASTER, can_be_hurt
from roundshot.words import counted, opening, percent, roughly, typed

# A second event is left out of the headline if it is rarer than this.
_WORTH_TELLING = Fraction(1, 20)
_MANY_DICE = 50


class Losses(NamedTuple):
    """`shot_in` is the position in which the target was shot at. It is empty for hits that count towards a combat."""

    target: Unit
    hits: Die
    shot_in: str = ""

    @property
    def all_its_hits(self) -> int:
        return int(self.target.hits_per_stand * self.target.stands)

    @property
    def is_driven_back(self) -> bool:
        return bool(self.shot_in) and not self.target.no_drive_back

    def stands_lost(self, hits: int) -> int:
        return int(min(hits // self.target.hits_per_stand, self.target.stands))

    def badly_hurt(self, hits: int) -> bool:
        return bool(0 < self.target.hurt_by <= hits % self.target.hits_per_stand and hits < self.all_its_hits)

    def drive_back_dice(self, hits: int) -> int:
        if not self.is_driven_back or hits >= self.all_its_hits:
            return 0
        return max(0, hits - drive_back_dice_lost(self.shot_in))

    def results(self, with_drive_back: bool = False) -> dict[str, Result]:
        """`with_drive_back` gives those results even where there is none."""
        results: dict[str, Result] = {
            "hits": Count("Unsaved hits", self.hits),
            "stands_lost": Count("Stands lost", self.hits.map(self.stands_lost)),
            "left_hurt": Chance("Left badly hurt", self._holds(self.badly_hurt, D6)),
        }
        if self.shot_in or with_drive_back:
            drive_back = self._drive_back()
            holds = drive_back.at_most(self.target.pace)
            results["drive_back"] = Count("Drive-back", drive_back, " cm")
            results["confused"] = Chance("Confused", holds - self._holds(lambda _: True, d(5)))
            results["routed"] = Chance("Destroyed by drive-back", 1 - holds)
        return results

    def _drive_back(self) -> Die:
        dice = self.hits.highest
        if self.is_driven_back and dice > _MANY_DICE:
            chance = self.hits.mean() / dice
            if chance < 1 and self.hits == successes(dice, chance):
                return driven_back(dice, chance, drive_back_dice_lost(self.shot_in), self.all_its_hits)
        return self.hits.map(self.drive_back_dice).each(D6)

    def _holds(self, among: Callable[[int], bool], faces: Die) -> Fraction:
        """The chance of such hits, and then a drive-back that shows only these faces and is within a full pace."""
        pace = self.target.pace if self.is_driven_back else 0
        ways = Counter[int]()
        for hits, weight in self.hits.items():
            if among(hits) and (dice := self.drive_back_dice(hits)) <= pace:
                ways[dice] += weight
        if not ways:
            return Fraction(0)
        most = max(ways)
        shown = Die({dice: weight * faces.total**dice * 6 ** (most - dice) for dice, weight in ways.items()})
        return Fraction(shown.total, self.hits.total * 6**most) * shown.each(faces).at_most(pace)

    def play(self, hand: Hand, hits: int) -> dict[str, int]:
        rolled = hand.roll("Drive-back", self.drive_back_dice(hits))
        if rolled:
            hand.say(f"{sum(rolled)} cm")
        routed = bool(rolled) and sum(rolled) > self.target.pace
        return {
            "hits": hits,
            "stands_lost": self.stands_lost(hits),
            "left_hurt": self.badly_hurt(hits) and not routed,
            "drive_back": sum(rolled),
            "confused": 6 in rolled and not routed,
            "routed": routed,
        }

    @property
    def whom(self) -> str:
        """Troops are named in the plural, even when one stand is left, so only a single model goes by its name."""
        target = self.target
        alone = target.stands == 1 and target.troop_type not in ("infantry", "cavalry", "chariot")
        return target.the if alone and target.id != CUSTOM.id else "the unit"

    @property
    def job(self) -> str:
        return "remove a stand" if self.target.stands > 1 else f"destroy {self.whom}"

    def headline(self, results: dict[str, Result], briefly: bool = False) -> str:
        """The job first, and then, unless `briefly`, the gravest other thing that is at all likely."""
        routed, hurt, confused = (
            results[name].value if name in results else Fraction(0) for name in ("routed", "left_hurt", "confused")
        )
        destroyed = self.hits.at_least(self.all_its_hits) + routed
        if self.target.stands == 1:
            done, events = destroyed, {"badly hurt it": hurt, "confuse it": confused}
        else:
            done = self.hits.at_least(self.target.hits_per_stand)
            events = {"destroy the unit": destroyed, "badly hurt one": hurt, "confuse the unit": confused}
        likely = (event for event, chance in events.items() if chance >= _WORTH_TELLING or (chance and not done))
        other, hits = "" if briefly else next(likely, ""), opening(roughly(self.hits.mean(), "unsaved hit"))
        if not done:
            how = " by drive-back" * (other == "destroy the unit")
            but = f", but enough to {other}{how} in {percent(events[other])} of tries" if other else ""
            return f"{hits}: too few to {self.job}{but}."
        also = f", and to {other} in {percent(events[other])}" if other else ""
        return f"{hits}: enough to {self.job} in {percent(done)} of tries{also}."

    @property
    def steps(self) -> list[str]:
        target = self.target
        steps = [f"A stand goes for each {counted(target.hits_per_stand, 'unsaved hit')}. Hits left over lapse."]
        if target.hurt_by:
            steps.append(f"It is badly hurt if it lives through the phase with {target.hurt_by} or more.")
        if self.is_driven_back:
            fewer = drive_back_dice_lost(self.shot_in)
            less = f", less {counted(fewer, 'die', 'dice')} for being {self.shot_in}" if fewer else ""
            steps.append(f"A unit with a stand left is driven back D6 cm for each unsaved hit{less}.")
            steps.append(f"More than {typed(target.pace)} cm destroys it. Otherwise any 6 confuses it.")
        elif self.shot_in:
            steps.append("This unit is never driven back, and so is not confused either.")
        return steps

    @property
    def unused(self) -> list[str]:
        """The fields and results that have no bearing on this target."""
        return [
            *([] if can_be_hurt(self.target) else ["already_hurt"]),
            *([] if self.target.hurt_by else ["left_hurt"]),
            *([] if self.is_driven_back else ["pace", "drive_back", "confused", "routed"]),
        ]

    @property
    def blow(self) -> Blow:
        total = _shooting_phase if self.shot_in else _round_of_combat
        done = ["stand_falls"] if self.target.stands > 1 else ["wiped_out"]
        return Blow(WARMASTER, self.target, self.target.stands, self, total, self.job, done)


def _shooting_phase(target: Unit, stands: int, attacks: Sequence[Losses]) -> Report:
    # One stand in cover is enough to spare the whole unit its drive-back dice.
    return _total(target, stands, attacks, max((each.shot_in for each in attacks), key=drive_back_dice_lost))


def _round_of_combat(target: Unit, stands: int, attacks: Sequence[Losses]) -> Report:
    return _total(target, stands, attacks, "")


def _total(target: Unit, stands: int, attacks: Sequence[Losses], shot_in: str) -> Report:
    dice = sum(each.hits.highest for each in attacks)
    check_joint_limit("attacks", dice, "dice")
    hits = added_up([each.hits for each in attacks], dice)
    losses = Losses(target._replace(suggests={**target.suggests, "stands": stands}), hits, shot_in)
    results = losses.results()
    routed = results["routed"].value if shot_in else 0
    chances = {
        "stand_falls": Chance("A stand falls", hits.at_least(target.hits_per_stand)),
        "wiped_out": Chance("Unit destroyed", hits.at_least(losses.all_its_hits) + routed),
    }
    # A total has the same results in every game, though here nothing panics.
    shared: dict[str, Result] = {
        "damage": Count("Hits taken", hits.capped(losses.all_its_hits)),
        "casualties": results["stands_lost"],
        "panic_test": Chance("Panic test", Fraction(0)),
        "flees": Chance("Flees", Fraction(0)),
    }
    adding = f"The unsaved hits from {counted(len(attacks), 'attack')} add up."
    return Report(
        losses.headline(results), results | chances | shared, [adding, *losses.steps], unused=[*losses.unused, *shared]
    )
