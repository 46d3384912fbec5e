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
from roundshot.heresy.core import Weapon, hit_squad, to_hit
from roundshot.heresy.pods import POD_BS, PODS
from roundshot.heresy.targets import HERESY, SQUAD_FIELDS, CoverSave, Squad
from roundshot.heresy.vehicles import NO_VEHICLE, VEHICLE_FIELDS, AnyVehicle, Vehicle, hit_vehicle, vehicle_headline
from roundshot.inputs.fields import MM_PER_INCH, Choice, Length, Whole, YesNo
from roundshot.inputs.presets import Preset
from roundshot.rules import Unit
from roundshot.tabletop.diagram import Diagram
from roundshot.tabletop.geometry import Disc
from roundshot.tabletop.scatter import Block, chance_by_model, landings
from roundshot.tabletop.template_diagram import template_over
from roundshot.warhammer.characteristics import BallisticSkill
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

    def at(self, target: Unit, vehicle: Preset, cover_save: int | None, landing: bool = False) -> Report:
        if vehicle.armour:
            return self.at_vehicle(Vehicle(**vehicle.values), cover_save)
        effect = hit_squad(self.hits, self.weapon, target, cover_save, landing, self.approximate)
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
    target: Squad = HERESY.targets["tactical-marine"],
    cover_save: CoverSave = None,
    weapon: Annotated[str, Choice("Weapon", _TWIN_LINKED, "The bolter is a Legion pod's.")] = "storm-launcher",
    bs: BallisticSkill = POD_BS,
    vehicle: AnyVehicle = NO_VEHICLE,
) -> Report:
    shots = BOLTER_SHOTS.get(weapon, STORM_SHOTS * launchers)
    hit = to_hit(bs, twin_linked=True)
    volley = Volley(
        STORM_LAUNCHER, successes(shots, hit.chance), [f"{counted(shots, 'twin-linked shot')}.", hit.step], []
    )
    if weapon in BOLTER_SHOTS:
        volley = volley._replace(weapon=BOLTER, assumptions=[RAPID_FIRE], unused=["launchers"])
    return volley.at(target, vehicle, cover_save)


@calculator(
    "deathstorm-krak",
    "What will a Deathstorm's krak launcher do?",
    edition=HERESY,
    show=["target", "models", "cover_save", "landing"],
)
def deathstorm_krak(
    *,
    target: Squad = HERESY.targets["tactical-marine"],
    cover_save: CoverSave = None,
    landing: Landing = True,
    bs: BallisticSkill = POD_BS,
    vehicle: AnyVehicle = NO_VEHICLE,
) -> Report:
    hit = to_hit(bs)
    volley = Volley(KRAK, successes(KRAK_SHOTS, hit.chance), [f"{KRAK_SHOTS} shots.", hit.step], hit.assumptions)
    return volley.at(target, vehicle, cover_save, landing)


@calculator(
    "deathstorm-frag",
    "What will a Deathstorm's frag blasts do?",
    edition=HERESY,
    show=["target", "files", "ranks", "spacing", "landing"],
)
def deathstorm_frag(
    *,
    target: Annotated[Unit, HERESY.unit(*HERESY.profile, files=5, ranks=2)] = HERESY.targets["solar-auxilia"],
    spacing: Annotated[Fraction, Length("Gap between bases", 0, 12, "From edge to edge.", Fraction(1, 2))] = Fraction(
        1, 2
    ),
    landing: Landing = True,
    base: Annotated[Fraction, Length("Base", 10, 200, "The width of one round base.", unit="mm")] = Fraction(25),
    cover_save: CoverSave = None,
    bs: BallisticSkill = POD_BS,
    vehicle: AnyVehicle = NO_VEHICLE,
    hull_width: Annotated[Fraction, Length("Vehicle's width", 1, 24, "Its hull is taken as round.")] = Fraction(4),
) -> Report:
    width = float(hull_width if vehicle.armour else base / MM_PER_INCH)
    pitch = width + float(spacing)
    block = Block(1, 1, pitch, pitch) if vehicle.armour else Block(target.files, target.ranks, pitch, pitch)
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

    squad = target._replace(suggests={"models": target.files * target.ranks})
    return replace(volley.at(squad, vehicle, cover_save, landing), diagram=draw)
