"""Each weapon's figures, and the menus of guns."""

from typing import NamedTuple

from roundshot.answers.aids import chart
from roundshot.answers.report import Table
from roundshot.inputs.fields import Choice, Field, Printed, Score, Whole, YesNo
from roundshot.inputs.presets import Picker, Preset, preset
from roundshot.inputs.reading import slug
from roundshot.rules import Figures
from roundshot.rules.setting import as_played
from roundshot.words import counted, opening


class Weapon(NamedTuple):
    """What one hit brings. `special` is one of SPECIAL_RULES."""

    strength: int
    ap: int | None
    special: str = "none"


SPECIAL_RULES = {
    "none": "None",
    "deflagrate": "Deflagrate",
    "gets-hot": "Gets Hot",
    "melta": "Melta",
    "pinning": "Pinning",
    "rending": "Rending",
    "skyfire": "Skyfire",
}
KINDS = {"fixed": "Assault or Heavy", "rapid-fire": "Rapid Fire", "template": "Template"}
FIELDS: dict[str, Field] = {
    "strength": Whole("Strength", 1, 10, "The gun's Strength."),
    "ap": Score("AP", 1, help="It may cancel armour. AP 2 adds 1 on the damage table, and AP 1 adds 2.", mark=""),
    "shots": Whole("Shots each", 1, 20, "The number after Assault or Heavy, or 1 for Rapid Fire."),
    "blast": Printed("Blast width", 1, 10, "In inches: 3 for a Blast, and 5 for a Large Blast.", mark="in"),
    "kind": Choice("Type", KINDS, "A Template hits with no roll, and ignores cover."),
    "special": Choice("Special rule", SPECIAL_RULES, "The gun's own."),
    "twin_linked": YesNo("Twin-linked", "A miss is rolled again."),
}


def _figures(name: str, **figures: int | None) -> Figures:
    fields = FIELDS | {"shots": FIELDS["shots"].labelled("Number of shots")}
    return Figures(slug(name), name, fields, origin="rule", **figures)


LANDING_BLAST = _figures("landing blast", strength=6, ap=5)
FIRE_SWEEP = _figures("Fire Sweep", strength=5, ap=5)
FRAG_LAUNCHER = _figures("frag launcher", strength=5, ap=4, shots=2, blast=3)
KRAK_LAUNCHER = _figures("krak launcher", strength=8, ap=3, shots=3)
STORM_LAUNCHER = _figures("storm launcher", strength=6, ap=5, shots=2)
BOLTER = _figures("bolter", strength=4, ap=5)


def _gun(figures: Figures, reach: int | None, name: str = "", **rules: object) -> Preset:
    plain = {"shots": 1, "kind": "fixed", "special": "none", "twin_linked": False, "range": reach}
    return preset(name or opening(figures.name), "", None, **plain | figures.settings | rules)._replace(figures=figures)


GUNS = Picker(
    "Gun",
    [
        _gun(BOLTER, 24, kind="rapid-fire"),
        _gun(BOLTER, 24, "Combi-bolter", kind="rapid-fire", twin_linked=True),
        _gun(_figures("lasgun", strength=3, ap=None), 24, kind="rapid-fire"),
        _gun(_figures("plasma gun", strength=7, ap=2), 24, kind="rapid-fire", special="gets-hot"),
        _gun(_figures("flamer", strength=4, ap=5), None, kind="template"),
        _gun(_figures("heavy flamer", strength=5, ap=4), None, kind="template"),
        _gun(_figures("meltagun", strength=8, ap=1, shots=1), 12, special="melta"),
        _gun(_figures("multi-melta", strength=8, ap=1, shots=1), 24, special="melta"),
        _gun(_figures("volkite charger", strength=5, ap=5, shots=2), 15, special="deflagrate"),
        _gun(_figures("volkite culverin", strength=6, ap=5, shots=4), 45, special="deflagrate"),
        _gun(_figures("heavy bolter", strength=5, ap=4, shots=3), 36),
        _gun(_figures("autocannon", strength=7, ap=4, shots=2), 48),
        _gun(_figures("assault cannon", strength=6, ap=4, shots=4), 24, special="rending"),
        _gun(_figures("krak missile", strength=8, ap=3, shots=1), 48),
        _gun(_figures("lascannon", strength=9, ap=2, shots=1), 48),
        _gun(_figures("quad gun", strength=7, ap=4, shots=4), 48, special="skyfire", twin_linked=True),
        _gun(_figures("Icarus lascannon", strength=9, ap=2, shots=1), 96, special="skyfire"),
    ],
    "A weapon that fills in its figures and rules. Change them for any other gun.",
)
BLAST_WEAPONS = Picker(
    "Weapon",
    [
        _gun(_figures("frag missile", strength=4, ap=6, shots=1, blast=3), 48),
        _gun(_figures("plasma executioner", strength=7, ap=2, shots=3, blast=3), 36),
        _gun(_figures("vengeance launcher", strength=5, ap=4, shots=2, blast=5), 48),
    ],
    "A weapon that fills in its figures. Change them for any other blast.",
)
EVERY_GUN = [*GUNS.presets.values(), *BLAST_WEAPONS.presets.values()]


@chart("heresy-guns")
def guns_chart() -> Table:
    rows = []
    for gun in EVERY_GUN:
        figures = {name: as_played(figure) for name, figure in gun.values.items()}
        notes = [
            counted(figures["shots"], "shot") * (figures["shots"] > 1),
            f"Blast ({figures['blast']}″)" if "blast" in figures else "",
            KINDS[gun.kind] * (gun.kind != "fixed"),
            SPECIAL_RULES[gun.special] * (gun.special != "none"),
            "Twin-linked" * gun.twin_linked,
        ]
        reach, ap = f"{gun.range}″" if gun.range else "–", str(figures["ap"] or "–")
        rows.append([gun.name, reach, str(figures["strength"]), ap, ", ".join(filter(None, notes)) or "–"])
    return Table("Guns", ["Gun", "Range", "S", "AP", "Notes"], rows)
