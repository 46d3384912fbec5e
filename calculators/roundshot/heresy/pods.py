"""The five pods as vehicles: shooting them down, and ramming with one."""

from typing import Annotated

from roundshot.answers.aids import chart
from roundshot.answers.report import Chance, Report, Table
from roundshot.calculating.calculator import calculator
from roundshot.dice import Die, roll_of
from roundshot.heresy.assumptions import RAMMING
from roundshot.heresy.core import Weapon, to_hit
from roundshot.heresy.targets import HERESY, CoverSave
from roundshot.heresy.vehicles import (
    HEAVIEST_ARMOUR,
    LIGHTEST_ARMOUR,
    Vehicle,
    hit_vehicle,
    penetration,
    vehicle_headline,
)
from roundshot.inputs.fields import MOST_DICE, Choice, Score, Whole, YesNo
from roundshot.inputs.presets import Picker, Preset, preset
from roundshot.warhammer.characteristics import BallisticSkill
from roundshot.words import counted, percent, save_text

POD_BS = 4
PODS = {
    "legion": Vehicle(12, 3, weapons=1, open_topped=True, immobilised=True),
    "dreadnought": Vehicle(12, 3, weapons=0, open_topped=True, immobilised=True),
    "deathstorm": Vehicle(12, 3, weapons=1, open_topped=True, immobilised=True),
    "dreadclaw": Vehicle(12, 3, weapons=0),
    "kharybdis": Vehicle(12, 5, weapons=5),
}
GUNS = Picker(
    "Gun",
    [
        preset("Lascannon", strength=9, ap=2, melta=False),
        preset("Meltagun", "", {"melta": True}, strength=8, ap=1),
        preset("Krak missile", strength=8, ap=3, melta=False),
        preset("Autocannon", "", {"shots": 2}, strength=7, ap=4, melta=False),
        preset("Plasma gun", strength=7, ap=2, melta=False),
    ],
    "A weapon that fills in Strength, AP and melta.",
)
RAM_STRENGTH = PODS["kharybdis"].armour // 2 + 1


def shrouded_save(cover_save: int | None) -> int:
    return max(2, (cover_save or 7) - 2)


@calculator(
    "pod-survival",
    "Will this volley destroy a drop pod?",
    edition=HERESY,
    show=["pod", "gun", "shots", "cover_save", "shrouded"],
)
def pod_survival(
    *,
    pod: Annotated[str, Choice("Pod", list(PODS), "It is undamaged, and has landed or is hovering.")] = "legion",
    gun: Annotated[Preset, GUNS] = GUNS.presets["lascannon"],
    shots: Annotated[int, Whole("Shots", 1, MOST_DICE, "All the shots in the volley. An autocannon fires two.")] = 3,
    cover_save: CoverSave = None,
    shrouded: Annotated[
        bool, YesNo("Shrouded", "As from Burning Retros: cover is two better, or 5+ in the open.")
    ] = False,
    bs: BallisticSkill = 4,
    strength: Annotated[int, Whole("Strength", 1, 10, "The gun's Strength.")] = 9,
    ap: Annotated[int | None, Score("AP", 1, help="AP 2 adds 1 on the damage table, and AP 1 adds 2.", mark="")] = 2,
    melta: Annotated[bool, YesNo("Melta, at half range", "Rolls 2D6 to penetrate.")] = False,
) -> Report:
    hit = to_hit(bs)
    save = shrouded_save(cover_save) if shrouded else cover_save
    weapon = Weapon(strength, ap, melta=melta)
    effect = hit_vehicle(Die.always(shots), hit.chance * (1 - roll_of(save)), weapon, PODS[pod])
    grounded = ["It counts as immobilised, so each such result costs another Hull Point."] * PODS[pod].immobilised
    return Report(
        vehicle_headline(effect, "pod"),
        effect.results,
        [
            f"{counted(shots, 'shot')}.",
            hit.step,
            save_text(save, "cover") + ".",
            *effect.steps,
            *grounded,
        ],
        hit.assumptions,
    )


@calculator("melta-ram", "Will a Kharybdis's ram get through?", edition=HERESY)
def melta_ram(
    *,
    target_armour: Annotated[
        int, Whole("Target's Armour", LIGHTEST_ARMOUR, HEAVIEST_ARMOUR, "On the face that is rammed.")
    ] = 11,
    strength: Annotated[int, Whole("Ram's Strength", 1, 10, "Half the rammer's front Armour, plus 1.")] = RAM_STRENGTH,
) -> Report:
    glances, penetrates = penetration(Weapon(strength, None), target_armour)
    harms = glances + penetrates
    outcome = f"The ram takes a Hull Point in {percent(harms)} of tries, and penetrates in {percent(penetrates)}."
    return Report(
        outcome if harms else f"A Strength {strength} ram cannot harm Armour {target_armour}.",
        {"penetrates": Chance("Penetrates", penetrates), "glances": Chance("Glances", glances)},
        [
            f"Strength {strength} + D6 against Armour {target_armour}: equal glances, and more penetrates.",
            "There is no melta bonus, despite the name.",
        ],
        [RAMMING],
    )


@chart("heresy-guns")
def guns_chart() -> Table:
    notes = {"meltagun": "Melta", "autocannon": "Two shots"}
    rows = [
        [gun.name, str(gun.values["strength"]), str(gun.values["ap"]), notes.get(id, "–")]
        for id, gun in GUNS.presets.items()
    ]
    return Table("Guns", ["Gun", "S", "AP", "Notes"], rows)
