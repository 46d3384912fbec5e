"""What one attack or a whole phase of them does to a vehicle: armour penetration, and the damage table."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from roundshot.answers.aids import chart
from roundshot.answers.report import Blow, Chance, Count, Report, Result, Table
from roundshot.dice import D3, D6, ONE, TWO_D6, Die, roll_of
from roundshot.dice.hand import Hand, roll_line, saving
from roundshot.errors import InputError
from roundshot.heresy.core import Volley, phase_warnings, span
from roundshot.heresy.settings import VEHICLE_EXPLODES, WRECKS_EXPLODE
from roundshot.heresy.targets import HERESY
from roundshot.heresy.vehicles import model_of
from roundshot.heresy.weapons import Weapon
from roundshot.inputs.presets import CUSTOM, Preset
from roundshot.rules import Unit
from roundshot.warhammer.characteristics import check_phase_limit
from roundshot.words import about, opening, percent, signed

# A glancing hit makes no roll on the damage table, so it stands here as a result of 0.
GLANCE, WEAPON_DESTROYED, IMMOBILISED = 0, 5, 6
_AP_BONUS: dict[int | None, int] = {1: 2, 2: 1}


class Hull(NamedTuple):
    """A vehicle as it stands."""

    points: int
    weapons: int
    immobilised: bool
    exploded: bool = False

    def after(self, result: int, explodes_on: int) -> "Hull":
        """After a hit with this result on the damage table. Nothing more happens to a wreck."""
        if not self.points:
            return self
        if result >= explodes_on:
            return Hull(0, 0, True, exploded=True)
        disarms = result == WEAPON_DESTROYED and self.weapons > 0
        stops = result >= WEAPON_DESTROYED and not disarms
        points = self.points - (2 if stops and self.immobilised else 1)
        return Hull(max(0, points), self.weapons - disarms, self.immobilised or stops)


class Penetration(NamedTuple):
    """A hit's roll against a vehicle's Armour."""

    weapon: Weapon
    armour: int

    @property
    def chances(self) -> tuple[Fraction, Fraction]:
        """That it glances, and that it penetrates."""
        dice = TWO_D6 if self.weapon.special == "melta" else D6
        if self.weapon.special == "rending":
            dice = D6.then(lambda roll: D3 + roll if roll == 6 else Die.always(roll))
        return dice.exactly(self.needed), dice.at_least(self.needed + 1)

    @property
    def needed(self) -> int:
        return self.armour - self.weapon.strength

    @property
    def dice(self) -> str:
        return {"melta": "2D6", "rending": "D6 (+D3 on a 6)"}.get(self.weapon.special, "D6")

    @property
    def text(self) -> str:
        glances, penetrates = self.chances
        if not glances:
            return "every hit penetrates" if penetrates else "cannot harm it"
        return f"{self.needed} on {self.dice} to glance" + f", {self.needed + 1}+ to penetrate" * bool(penetrates)

    @property
    def step(self) -> str:
        glances, penetrates = map(percent, self.chances)
        return (
            f"Strength {self.weapon.strength} + {self.dice} against Armour {self.armour}: "
            f"a hit glances in {glances} of tries, and penetrates in {penetrates}."
        )

    def play(self, hand: Hand, hits: int) -> tuple[int, int]:
        """How many of these hits glance, and how many penetrate."""
        if not hits:
            return 0, 0
        label = f"Strength {self.weapon.strength} + {self.dice} against Armour {self.armour}"
        rolls = hand.amounts(label, "2D6" if self.weapon.special == "melta" else "D6", hits)
        if self.weapon.special == "rending":
            rolls = [roll for roll in rolls if roll < 6] + hand.amounts("Rending", "D3+6", rolls.count(6))
        glancing, penetrating = rolls.count(self.needed), sum(roll > self.needed for roll in rolls)
        hand.say(f"{glancing} glancing, {penetrating} penetrating")
        return glancing, penetrating


class Strike(NamedTuple):
    """What one attack brings to a phase: how many of its hits do damage, and the result of each."""

    volley: Volley
    damaging: Die
    result: Die


def at_vehicle(volley: Volley, vehicle: Preset, cover_save: int | None = None) -> Report:
    proof = vehicle.ceramite and volley.weapon.special == "melta"
    weapon = volley.weapon._replace(special="none") if proof else volley.weapon
    target, penetration = _as_target(vehicle), Penetration(weapon, vehicle.armour)
    glances, penetrates = penetration.chances
    cover = saving(cover_save, "cover save")
    if vehicle.invulnerable and vehicle.invulnerable <= (cover_save or vehicle.invulnerable):
        cover = saving(vehicle.invulnerable, "invulnerable save")
    bonus = _AP_BONUS.get(volley.weapon.ap, 0) + vehicle.open_topped
    result = Die.mix([(glances, Die.always(GLANCE)), (penetrates, D6 + bonus)]) if penetrates else Die.always(GLANCE)
    damaging = volley.each_hit(ONE.only_if((glances + penetrates) * cover.chance))
    strike = Strike(volley, damaging.rounded() if volley.approximate else damaging, result)
    explodes_on = VEHICLE_EXPLODES.value
    destroyed, explodes, lost = _toll(target, [strike])

    def play(hand: Hand) -> dict[str, int]:
        played = volley.play(hand)
        glancing, penetrating = (hand.passing(hits, cover) for hits in penetration.play(hand, played["hits"]))
        # The hits are taken in the order that they were scored, which is any order.
        results = [
            roll + bonus for roll in hand.roll(f"Damage table {signed(bonus) * bool(bonus)}".strip(), penetrating)
        ]
        if results:
            hand.say("; ".join(dict.fromkeys(_result_name(each, explodes_on) for each in results)))
        for _ in range(glancing):
            results.insert(hand.throw(len(results) + 1) - 1, GLANCE)
        hull = _fresh(target)
        for each in results:
            hull = hull.after(each, explodes_on)
        exploded = hull.exploded or (max(results, default=GLANCE) >= explodes_on and WRECKS_EXPLODE.value)
        outcome = {"destroyed": not hull.points, "explodes": exploded}
        return played | outcome | {"hull_points_lost": target.hull_points - hull.points}

    table = f"at {signed(bonus)}" if bonus else "with no bonus"
    blows_up = f"explodes it on {explodes_on - bonus}+" if roll_of(explodes_on - bonus) else "cannot explode it"
    grounded = "It counts as immobilised, so each such result costs another Hull Point."
    return Report(
        _headline(target, destroyed, lost),
        {"destroyed": destroyed, "explodes": explodes, "hull_points_lost": lost, "hits": volley.hits, **volley.others},
        [
            *volley.steps,
            *["Its Armoured Ceramite denies the melta its second die."] * proof,
            penetration.step,
            cover.step,
            f"Each glancing or penetrating hit takes a Hull Point, and it has {target.hull_points}.",
            *[f"A penetration rolls on the damage table {table}, and {blows_up}."] * bool(penetrates),
            *[grounded] * bool(penetrates and target.immobilised),
        ],
        main="hull_points_lost",
        unused=[*volley.unused, *["explodes"] * (not explodes.value)],
        roll=roll_line(
            *volley.roll,
            penetration.text,
            cover.text * bool(cover_save or vehicle.invulnerable),
            f"{signed(bonus)} on the damage table" * bool(bonus and penetrates),
        ),
        play=play,
        blow=Blow(HERESY, target, 1, strike, vehicle_phase, f"destroy {target.the}", ("wiped_out",)),
    )


def vehicle_phase(target: Unit, models: int, strikes: Sequence[Strike]) -> Report:
    if models > 1:
        raise InputError("models", "These attacks are at one vehicle. Use 1.")
    check_phase_limit([each.damaging for each in strikes])
    destroyed, explodes, lost = _toll(target, strikes)
    # A total has the same results for every target.
    shared: dict[str, Chance | Count] = {
        "casualties": Count("Vehicles destroyed", lost.die.groups_of(target.hull_points), approximate=lost.approximate),
        "panic_test": Chance("Morale check", Fraction(0)),
        "flees": Chance("Falls back", Fraction(0)),
    }
    return Report(
        _headline(target, destroyed, lost),
        {"wiped_out": destroyed, "explodes": explodes, "damage": lost, **shared},
        [
            "Lost Hull Points, lost weapons and being immobilised carry from each attack to the next.",
            "A vehicle takes no Morale check.",
        ],
        main="damage",
        unused=[*["explodes"] * (not explodes.value), *shared],
        warnings=phase_warnings([strike.volley for strike in strikes]),
    )


def _as_target(vehicle: Preset) -> Unit:
    """The same vehicle whichever face is hit, so that attacks from two sides can share a phase."""
    hull = {figure: value for figure, value in vehicle.values.items() if figure != "armour"}
    return Unit("vehicle", hull, id=CUSTOM.id) if vehicle.id == CUSTOM.id else Unit(model_of(vehicle), hull)


def _fresh(target: Unit) -> Hull:
    return Hull(target.hull_points, target.guns, target.immobilised)


def _toll(target: Unit, strikes: Sequence[Strike]) -> tuple[Chance, Chance, Count]:
    explodes_on = VEHICLE_EXPLODES.value
    hulls: Mapping[Hull, int] = {_fresh(target): 1}
    for strike in strikes:
        hulls = _struck(hulls, strike.damaging.capped(target.hull_points), strike.result, explodes_on)
    totals: Counter[int] = Counter()
    for hull, weight in hulls.items():
        totals[target.hull_points - hull.points] += weight
    lost = Die(totals)
    explodes = Fraction(sum(weight for hull, weight in hulls.items() if hull.exploded), lost.total)
    if explodes and WRECKS_EXPLODE.value:
        explodes = 1 - prod(
            (_never(each.damaging, each.result.at_least(explodes_on)) for each in strikes), start=Fraction(1)
        )
    rough = any(strike.volley.approximate for strike in strikes)
    return (
        Chance("Destroyed", lost.exactly(target.hull_points), rough),
        Chance("Explodes", explodes, rough),
        Count("Hull Points lost", lost, approximate=rough),
    )


def _struck(hulls: Mapping[Hull, int], hits: Die, result: Die, explodes_on: int) -> Counter[Hull]:
    """A weight for each state that the vehicle may be in after some more damaging hits."""
    ends: Counter[Hull] = Counter()
    weights = dict(hits.items())
    # The low results all do the same, and so do the high.
    result = result.map(lambda rolled: min(rolled, explodes_on) if rolled >= WEAPON_DESTROYED else GLANCE)
    for count in range(hits.highest + 1):
        share = weights.get(count, 0) * result.total ** (hits.highest - count)
        struck: defaultdict[Hull, int] = defaultdict(int)
        for hull, weight in hulls.items():
            ends[hull] += weight * share
            for rolled, ways in result.items() if count < hits.highest else ():
                struck[_after(hull, rolled, explodes_on)] += weight * ways
        hulls = struck
    return +ends


@lru_cache(maxsize=2048)
def _after(hull: Hull, result: int, explodes_on: int) -> Hull:
    """It is wrecked before it can lose more weapons than it has Hull Points, so those need no telling apart."""
    struck = hull.after(result, explodes_on)
    return struck._replace(weapons=min(struck.weapons, struck.points))


def _never(tries: Die, chance: Fraction) -> Fraction:
    """The chance that none of the tries comes off."""
    ways, of = chance.denominator - chance.numerator, chance.denominator
    weight = sum(weight * ways**count * of ** (tries.highest - count) for count, weight in tries.items())
    return Fraction(weight, tries.total * of**tries.highest)


def _headline(target: Unit, destroyed: Result, lost: Count) -> str:
    if not lost.value:
        return f"This cannot harm {target.the}."
    loses = f"loses {about(lost.value, 'Hull Point')} on average"
    if not destroyed.value:
        return f"{opening(target.the)} {loses}, and cannot be destroyed by this alone."
    return f"{opening(target.the)} is destroyed in {destroyed.text} of tries, and {loses}."


def _result_name(result: int, explodes_on: int) -> str:
    if result >= explodes_on:
        return "Explodes"
    return (
        "Immobilised"
        if result >= IMMOBILISED
        else "Weapon destroyed"
        if result == WEAPON_DESTROYED
        else "Hull Point only"
    )


@chart("vehicle-damage")
def damage_chart() -> Table:
    explodes_on = VEHICLE_EXPLODES.value
    stops = span(IMMOBILISED, explodes_on - 1)
    rows = [
        [f"1–{WEAPON_DESTROYED - 1}", "No further damage counted here"],
        [str(WEAPON_DESTROYED), "Weapon destroyed; with none left, immobilised"],
        *[[stops, "Immobilised; if it already is, one more Hull Point"]] * (explodes_on > IMMOBILISED),
        [f"{explodes_on}+", "Explodes"],
    ]
    return Table("A penetrating hit, besides its Hull Point", ["D6 + bonuses", "Result"], rows)
