"""The pods' guns, against a squad or a vehicle."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, NamedTuple

from roundshot.answers.headlines import deaths
from roundshot.answers.report import Assumption, Count, Report
from roundshot.calculating.calculator import calculator
from roundshot.dice import Die, roll_of, successes
from roundshot.heresy.arrival import SCATTER
from roundshot.heresy.assumptions import BLAST, DEEP_STRIKE, RAPID_FIRE
from roundshot.heresy.core import Nerve, Squad, Weapon, hit_squad, to_hit
from roundshot.heresy.pods import POD_BS, PODS
from roundshot.heresy.targets import HERESY, SQUAD_FIELDS, Armour, CoverSave, Fearless, FeelNoPain, Invulnerable, Target
from roundshot.heresy.vehicles import (
    VEHICLE_FIELDS,
    HullPoints,
    OpenTopped,
    Vehicle,
    VehicleArmour,
    VehicleWeapons,
    hit_vehicle,
    vehicle_headline,
)
from roundshot.inputs.fields import MM_PER_INCH, Choice, Length, Whole, YesNo
from roundshot.inputs.presets import Preset
from roundshot.tabletop.diagram import Diagram
from roundshot.tabletop.geometry import Disc
from roundshot.tabletop.scatter import Block, chance_by_model, landings
from roundshot.tabletop.template_diagram import template_over
from roundshot.warhammer.characteristics import BallisticSkill, Files, Leadership, Models, Ranks, Toughness, Wounds
from roundshot.words import about, counted, save_text

STORM_LAUNCHER, STORM_SHOTS = Weapon(6, 5, pinning=True), 2
BOLTER, BOLTER_SHOTS = Weapon(4, 5), {"bolter": 1, "bolter-rapid-fire": 2}
KRAK, KRAK_SHOTS = Weapon(8, 3), 3
FRAG, FRAG_BLASTS, BLAST_WIDTH = Weapon(5, 4, pinning=True), 2, 3

Landing = Annotated[bool, YesNo("The turn it lands", "Area Denial: a passed Pinning or Morale test is taken again.")]
_TWIN_LINKED = {
    "storm-launcher": "Storm launchers",
    "bolter": "Bolter, beyond 12″",
    "bolter-rapid-fire": "Bolter, within 12″",
}


class Volley(NamedTuple):
    """The hits that a gun scores, before it matters what they hit."""

    weapon: Weapon
    hits: Die
    steps: Sequence[str]
    assumptions: Sequence[Assumption | str]
    unused: Sequence[str] = ()
    approximate: bool = False

    def at_squad(self, target: Preset, squad: Squad, nerve: Nerve) -> Report:
        effect = hit_squad(self.hits, self.weapon, squad, nerve, self.approximate)
        return Report(
            deaths(effect.lost, target),
            effect.results,
            [*self.steps, *effect.steps],
            [*self.assumptions, *effect.assumptions],
            main="casualties",
            unused=[*self.unused, *VEHICLE_FIELDS, "hull_width"],
        )

    def at_vehicle(self, vehicle: Vehicle, cover_save: int | None) -> Report:
        effect = hit_vehicle(self.hits, 1 - roll_of(cover_save), self.weapon, vehicle, self.approximate)
        return Report(
            vehicle_headline(effect),
            {"hits": Count("Hits", self.hits, approximate=self.approximate), **effect.results},
            [*self.steps, save_text(cover_save, "cover") + ".", *effect.steps],
            self.assumptions,
            main="hull_points_lost",
            unused=[*self.unused, *SQUAD_FIELDS, "landing", "files", "ranks", "base", "spacing"],
        )


@calculator(
    "storm-launchers",
    "What will a Kharybdis's storm launchers, or a Legion pod's bolter, do?",
    edition=HERESY,
    show=["launchers", "target", "models", "cover_save"],
)
def storm_launchers(
    *,
    launchers: Annotated[int, Whole("Launchers", 1, PODS["kharybdis"].weapons, "How many fire at this unit.")] = 5,
    target: Target = HERESY.targets["tactical-marine"],
    models: Models = 10,
    cover_save: CoverSave = None,
    weapon: Annotated[str, Choice("Weapon", _TWIN_LINKED, "The bolter is a Legion pod's.")] = "storm-launcher",
    bs: BallisticSkill = POD_BS,
    toughness: Toughness = 4,
    wounds: Wounds = 1,
    armour: Armour = 3,
    invulnerable: Invulnerable = None,
    feel_no_pain: FeelNoPain = None,
    leadership: Leadership = 8,
    fearless: Fearless = False,
    vehicle_armour: VehicleArmour = None,
    hull_points: HullPoints = 3,
    vehicle_weapons: VehicleWeapons = 1,
    open_topped: OpenTopped = False,
) -> Report:
    shots = BOLTER_SHOTS.get(weapon, STORM_SHOTS * launchers)
    hit = to_hit(bs, twin_linked=True)
    volley = Volley(
        STORM_LAUNCHER, successes(shots, hit.chance), [f"{counted(shots, 'twin-linked shot')}.", hit.step], []
    )
    if weapon in BOLTER_SHOTS:
        volley = volley._replace(weapon=BOLTER, assumptions=[RAPID_FIRE], unused=["launchers"])
    if vehicle_armour:
        return volley.at_vehicle(Vehicle(vehicle_armour, hull_points, vehicle_weapons, open_topped), cover_save)
    squad = Squad(models, toughness, wounds, armour, invulnerable, feel_no_pain, cover_save)
    return volley.at_squad(target, squad, Nerve(leadership, fearless))


@calculator(
    "deathstorm-krak",
    "What will a Deathstorm's krak launcher do?",
    edition=HERESY,
    show=["target", "models", "cover_save", "landing"],
)
def deathstorm_krak(
    *,
    target: Target = HERESY.targets["tactical-marine"],
    models: Models = 10,
    cover_save: CoverSave = None,
    landing: Landing = True,
    bs: BallisticSkill = POD_BS,
    toughness: Toughness = 4,
    wounds: Wounds = 1,
    armour: Armour = 3,
    invulnerable: Invulnerable = None,
    feel_no_pain: FeelNoPain = None,
    leadership: Leadership = 8,
    fearless: Fearless = False,
    vehicle_armour: VehicleArmour = None,
    hull_points: HullPoints = 3,
    vehicle_weapons: VehicleWeapons = 1,
    open_topped: OpenTopped = False,
) -> Report:
    hit = to_hit(bs)
    volley = Volley(KRAK, successes(KRAK_SHOTS, hit.chance), [f"{KRAK_SHOTS} shots.", hit.step], hit.assumptions)
    if vehicle_armour:
        return volley.at_vehicle(Vehicle(vehicle_armour, hull_points, vehicle_weapons, open_topped), cover_save)
    squad = Squad(models, toughness, wounds, armour, invulnerable, feel_no_pain, cover_save)
    return volley.at_squad(target, squad, Nerve(leadership, fearless, landing))


@calculator(
    "deathstorm-frag",
    "What will a Deathstorm's frag blasts do?",
    edition=HERESY,
    show=["target", "files", "ranks", "spacing", "landing"],
)
def deathstorm_frag(
    *,
    target: Target = HERESY.targets["solar-auxilia"],
    files: Files = 5,
    ranks: Ranks = 2,
    spacing: Annotated[Fraction, Length("Gap between bases", 0, 12, "From edge to edge.", Fraction(1, 2))] = Fraction(
        1, 2
    ),
    landing: Landing = True,
    base: Annotated[Fraction, Length("Base", 10, 200, "The width of one round base.", unit="mm")] = Fraction(25),
    cover_save: CoverSave = None,
    bs: BallisticSkill = POD_BS,
    toughness: Toughness = 3,
    wounds: Wounds = 1,
    armour: Armour = 4,
    invulnerable: Invulnerable = None,
    feel_no_pain: FeelNoPain = None,
    leadership: Leadership = 7,
    fearless: Fearless = False,
    vehicle_armour: VehicleArmour = None,
    hull_width: Annotated[Fraction, Length("Vehicle's width", 1, 24, "Its hull is taken as round.")] = Fraction(4),
    hull_points: HullPoints = 3,
    vehicle_weapons: VehicleWeapons = 1,
    open_topped: OpenTopped = False,
) -> Report:
    width = float(hull_width if vehicle_armour else base / MM_PER_INCH)
    pitch = width + float(spacing)
    block = Block(1, 1, pitch, pitch) if vehicle_armour else Block(files, ranks, pitch, pitch)
    falls = landings(
        SCATTER.map(lambda scatter: max(0, scatter - bs)), block.centres(), [Disc((BLAST_WIDTH + width) / 2)]
    )
    touched: Counter[int] = Counter()
    for models, weight in falls.items():
        touched[models.bit_count()] += weight
    blast = Die(touched)
    steps = [
        f"{FRAG_BLASTS} blasts start on the target's middle. Each stays 1 time in 3, or scatters 2D6″ less BS {bs}.",
        f"Each scores {about(blast.mean(), 'hit')} on average.",
    ]
    volley = Volley(FRAG, blast.repeat(FRAG_BLASTS), steps, [BLAST, DEEP_STRIKE], approximate=True)

    def draw(_: object) -> Diagram:
        by_one = chance_by_model(falls.items(), block.files * block.ranks)
        by_either = [1 - (1 - chance) ** FRAG_BLASTS for chance in by_one]
        return template_over(block, (width, width), BLAST_WIDTH, by_either, round_bases=True)

    if vehicle_armour:
        report = volley.at_vehicle(Vehicle(vehicle_armour, hull_points, vehicle_weapons, open_topped), cover_save)
    else:
        squad = Squad(files * ranks, toughness, wounds, armour, invulnerable, feel_no_pain, cover_save)
        report = volley.at_squad(target, squad, Nerve(leadership, fearless, landing))
    return replace(report, diagram=draw)
