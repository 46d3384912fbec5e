"""Infantry profiles, and the fields that describe a squad."""

from typing import Annotated

from roundshot.answers.aids import chart
from roundshot.answers.report import Table
from roundshot.inputs.fields import Score, YesNo
from roundshot.inputs.presets import preset
from roundshot.rules import Edition, Unit
from roundshot.warhammer.characteristics import Files, Leadership, Models, Ranks, Toughness, Wounds

Armour = Annotated[int | None, Score("Armour save", help="A low enough AP cancels it.")]
Invulnerable = Annotated[int | None, Score("Invulnerable save", help="A model takes only its best save.")]
CoverSave = Annotated[int | None, Score("Cover save", help="A model takes only its best save.")]
FeelNoPain = Annotated[int | None, Score("Feel No Pain", help="Rolled after the save, except against Instant Death.")]
Fearless = Annotated[bool, YesNo("Fearless", "The squad takes no Pinning or Morale tests.")]

HERESY = Edition(
    "heresy",
    "The Horus Heresy",
    "1st edition",
    [
        preset("Tactical Marine", toughness=4, armour=3, leadership=8),
        preset("Cataphractii Terminator", toughness=4, armour=2, leadership=8, invulnerable=4),
        preset("Tartaros Terminator", toughness=4, armour=2, leadership=8, invulnerable=5),
        preset("Solar Auxilia", "Solar Auxilia", toughness=3, armour=4, leadership=7),
        preset("Militia", "Militia", toughness=3, armour=5, leadership=6),
        preset("Thallax", "Thallax", toughness=5, wounds=3, armour=4, leadership=8, feel_no_pain=6),
        preset("Castellax", "Castellax", toughness=7, wounds=4, armour=3, leadership=7, invulnerable=5, fearless=True),
    ],
    {
        "toughness": Toughness,
        "wounds": Wounds,
        "armour": Armour,
        "invulnerable": Invulnerable,
        "feel_no_pain": FeelNoPain,
        "leadership": Leadership,
        "fearless": Fearless,
    },
    {"wounds": 1, "armour": None, "invulnerable": None, "feel_no_pain": None, "leadership": 7, "fearless": False},
    size={"models": Models, "files": Files, "ranks": Ranks},
)

Squad = Annotated[Unit, HERESY.unit(*HERESY.profile, models=10)]
SQUAD_FIELDS = ("target", "models", *HERESY.profile)


@chart("heresy-targets")
def targets_chart() -> Table:
    shown = {"toughness": "T", "wounds": "W", "armour": "Save", "invulnerable": "Inv.", "feel_no_pain": "FNP"}
    shown["leadership"] = "Ld"
    rows = [
        [each.name + (" (Fearless)" if each.values["fearless"] else ""), *HERESY.figures(each, shown)]
        for each in HERESY.targets.values()
    ]
    return Table("Targets", ["Target", *shown.values()], rows)
