"""Stone throwers and mortars, and their special ammunition (4th/5th edition, optional)."""

from collections import Counter
from fractions import Fraction
from math import ceil
from typing import Annotated, NamedTuple

from roundshot.answers.headlines import losses
from roundshot.answers.report import Chance, Report
from roundshot.calculating.calculator import Values, calculator
from roundshot.dice import D3, D6, TWO_D6, Die, roll_of, successes
from roundshot.errors import InputError
from roundshot.fantasy.artillery import ARTILLERY, FIRES, misfire_step, risks
from roundshot.fantasy.assumptions import AMMUNITION_EDITION, OLD_MISFIRES, TEMPLATE_SIZE
from roundshot.fantasy.core import Weapon, harm, most_telling, toll
from roundshot.fantasy.targets import ARMOURED, BASE, FIFTH
from roundshot.inputs.fields import MM_PER_INCH, Choice, Length, check_joint_limit
from roundshot.rules import Unit
from roundshot.tabletop.diagram import Diagram
from roundshot.tabletop.geometry import Disc, Zone, half_covering, touching
from roundshot.tabletop.scatter import SCATTERS, Block, chance_by_model, landings
from roundshot.tabletop.template_diagram import template_over
from roundshot.warhammer.characteristics import passes_leadership
from roundshot.words import about, percent, score


class Machine(NamedTuple):
    name: str
    shortest: int
    longest: int
    shot: Weapon


MACHINES = {
    "small-thrower": Machine("Small stone thrower", 0, 48, Weapon(7, None, D3, "D3")),
    "large-thrower": Machine("Large stone thrower", 0, 60, Weapon(10, None, D6, "D6")),
    "mortar": Machine("Mortar", 12, 48, Weapon(7, -4, D3, "D3")),
}
SPECIAL_LOADS = {"shrapnel": Weapon(4, -2), "incendiary": Weapon(4, -1), "gruesome": Weapon(5, -2)}
LOAD_NAMES = {"normal": "Normal", "shrapnel": "Shrapnel", "incendiary": "Incendiary", "gruesome": "Gruesome"}
HALF_COVERED = 4
CATCHES_FIRE = 4
HATRED_ROLL = 2
SCATTER = ARTILLERY.only_if(SCATTERS)

MachineField = Annotated[
    str, Choice("Machine", {id: each.name for id, each in MACHINES.items()}, "It sets a normal shot's Strength.")
]
Template = Annotated[Fraction, Length("Template", 1, 12, "The round template's width.", Fraction(1, 2))]
_WHO_IS_HIT = {
    "shrapnel": "Every model that the template touches is hit.",
    "gruesome": "Only a model under the template's centre is hit.",
}
_AS_USUAL = f"The model under the centre is hit, and others at least half covered on {score(HALF_COVERED)}."


class _Strike:
    """Where a shot that does not misfire may fall on a block: who is hit for sure, and who on a roll."""

    def __init__(self, load: str, template: Fraction, files: int, ranks: int, width: Fraction, depth: Fraction) -> None:
        width, depth = width / MM_PER_INCH, depth / MM_PER_INCH
        beneath = min(files, ceil(template / width) + 1) * min(ranks, ceil(template / depth) + 1)
        check_joint_limit("template", beneath, "models in the template's square")
        self.block, self.template = Block(files, ranks, float(width), float(depth)), float(template)
        self.models = files * ranks
        base, radius = (float(width), float(depth)), self.template / 2
        zones: list[Zone] = [touching(*base, radius if load == "shrapnel" else 0)]
        if load not in _WHO_IS_HIT:
            zones.append(half_covering(*base, radius))
        everyone = (1 << self.models) - 1
        self.falls = [
            (mask & everyone, mask >> self.models & ~mask, weight)
            for mask, weight in landings(SCATTER, self.block.centres(), zones).items()
        ]

    def hits(self) -> Die:
        counts: Counter[tuple[int, int]] = Counter()
        for sure, maybe, weight in self.falls:
            counts[sure.bit_count(), maybe.bit_count()] += weight
        return Die.mix(
            (weight, successes(maybe, roll_of(HALF_COVERED)) + sure) for (sure, maybe), weight in counts.items()
        )

    def draw(self) -> Diagram:
        surely = chance_by_model([(sure, weight) for sure, _, weight in self.falls], self.models)
        perhaps = chance_by_model([(maybe, weight) for _, maybe, weight in self.falls], self.models)
        fires, rolled = float(FIRES), float(roll_of(HALF_COVERED))
        chances = [fires * (sure + rolled * maybe) for sure, maybe in zip(surely, perhaps, strict=True)]
        return template_over(self.block, (self.block.across, self.block.back), self.template, chances)


@calculator(
    "catapult-shot",
    "What will a stone thrower or mortar do, with each kind of shot?",
    edition=FIFTH,
    show=["target", "machine", "load", "files", "ranks"],
)
def catapult_shot(
    *,
    target: Annotated[Unit, FIFTH.unit(*BASE, *ARMOURED, "leadership", files=5, ranks=4)] = FIFTH.targets["orc"],
    machine: MachineField = "small-thrower",
    load: Annotated[str, Choice("Load", LOAD_NAMES, "A mortar cannot fire a gruesome load.")] = "normal",
    template: Template = Fraction(3),
    scenery: Annotated[
        Fraction, Length("Wood or building, across", 1, 48, "For an incendiary shot: its width, taken as round.")
    ] = Fraction(6),
    scenery_offset: Annotated[
        Fraction, Length("Its centre from the aim", 0, 48, "For an incendiary shot: 0 if you aim at its middle.")
    ] = Fraction(0),
) -> Report:
    if load == "gruesome" and machine == "mortar":
        raise InputError("load", "A mortar cannot fire a gruesome load. Use normal, shrapnel or incendiary.")
    models = target.files * target.ranks
    strike = _Strike(load, template, target.files, target.ranks, target.base_width, target.base_depth)
    hits = strike.hits().only_if(FIRES)
    wound = harm(FIFTH, SPECIAL_LOADS.get(load, MACHINES[machine].shot), target)
    lost = toll(hits.each(wound.damage), target.wounds, models, approximate=True)
    headline = losses(lost, target, models)
    steps = [
        misfire_step(),
        "The template starts on the middle model. It stays 1 time in 3, and otherwise scatters 2″ to 10″.",
        f"{_WHO_IS_HIT.get(load, _AS_USUAL)} That is {about(hits.mean(), 'hit')} on average.",
        *wound.steps,
    ]

    effects = {}
    if load == "gruesome":
        tests = hits.at_least(1) - lost["casualties"].die.at_least(models)
        effects["flees"] = Chance("Unit flees", tests * (1 - passes_leadership(target.leadership)), approximate=True)
        effects["hatred"] = Chance("Unit gains Hatred", tests * TWO_D6.exactly(HATRED_ROLL), approximate=True)
        headline = f"The unit flees in {effects['flees'].text} of tries, and gains Hatred in {effects['hatred'].text}."
        steps.append(
            f"After a hit any survivors test for Panic on Leadership {target.leadership}. A roll of 2 brings Hatred."
        )
    if load == "incendiary":
        reached = landings(SCATTER, [(float(scenery_offset), 0)], [Disc(float(scenery + template) / 2)])
        touches = FIRES * Die(reached).exactly(1)
        effects["alight"] = Chance("Scenery alight", touches * roll_of(CATCHES_FIRE), approximate=True)
        headline += f" Scenery burns in {effects['alight'].text}."
        steps.append(
            f"The template touches the scenery in {percent(touches)} of tries, and lights it on {CATCHES_FIRE}+."
        )

    return Report(
        headline,
        {"hit": Chance("Hit", hits.at_least(1), approximate=True), **lost, **effects, **risks()},
        steps,
        [AMMUNITION_EDITION, OLD_MISFIRES, TEMPLATE_SIZE, *wound.assumptions],
        main="flees" if load == "gruesome" else most_telling(lost, models),
        diagram=lambda _: strike.draw(),
        unused=[*(() if load == "gruesome" else ["leadership"]), *(() if "alight" in effects else _SCENERY)],
    )


_SCENERY = ("scenery", "scenery_offset")


@catapult_shot.settles
def _no_gruesome_mortar(values: Values, changed: str) -> Values:
    clash = values["machine"] == "mortar" and values["load"] == "gruesome"
    return {"load": "normal"} if clash and changed == "machine" else {}
