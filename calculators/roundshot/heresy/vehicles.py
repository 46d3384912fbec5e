"""The vehicles that the calculators offer, and the fields that describe one."""

from typing import Annotated

from roundshot.answers.aids import chart
from roundshot.answers.report import Table
from roundshot.inputs.fields import Field, Score, Whole, YesNo
from roundshot.inputs.groups import Group
from roundshot.inputs.presets import Picker, Preset, preset
from roundshot.inputs.reading import slug
from roundshot.rules import Unit
from roundshot.rules.edition import Vehicles

LIGHTEST_ARMOUR, HEAVIEST_ARMOUR = 10, 14
POD_BS = 4
_MENU = "heresy-vehicles"
_UNSHIELDED = {"invulnerable": None, "ceramite": False}

# Front, side and rear Armour; Hull Points; and weapons before any upgrade.
STOCK = {
    "Rhino": (11, 11, 10, 3, 1),
    "Predator": (13, 11, 10, 3, 1),
    "Land Raider": (14, 14, 14, 4, 3),
    "Mortis Dreadnought": (12, 12, 10, 3, 2),
}


def _vehicle(name: str, armour: int, hull_points: int, weapons: int, landed: bool = False) -> Preset:
    """A pod that has `landed` is open-topped, and counts as immobilised."""
    figures = {"armour": armour, "hull_points": hull_points, "guns": weapons, **_UNSHIELDED}
    return Preset(slug(name.replace(",", "")), name, name, figures | {"open_topped": landed, "immobilised": landed})


PODS = {
    "legion": _vehicle("Legion pod", 12, 3, weapons=1, landed=True),
    "dreadnought": _vehicle("Dreadnought pod", 12, 3, weapons=0, landed=True),
    "deathstorm": _vehicle("Deathstorm", 12, 3, weapons=1, landed=True),
    "dreadclaw": _vehicle("Dreadclaw", 12, 3, weapons=0),
    "kharybdis": _vehicle("Kharybdis", 12, 5, weapons=5),
}
_FACINGS = [
    _vehicle(name + facing, armour, hull_points, guns)
    for name, (front, side, rear, hull_points, guns) in STOCK.items()
    for facing, armour in {"": front, ", side": side, ", rear": rear}.items()
    if not facing or armour != front
]
VEHICLES = Picker(
    "Vehicle", [*_FACINGS, *PODS.values()], "A profile, seen from the front unless it says otherwise.", _MENU
)
NO_VEHICLE = preset("None", armour=None)

_HULL: dict[str, Field] = {
    "hull_points": Whole("Vehicle's Hull Points", 1, 12, "How many it has left."),
    "guns": Whole("Vehicle's weapons", 0, 10, "With none left, Weapon Destroyed immobilises it."),
    "open_topped": YesNo("Open-topped vehicle", "+1 on the damage table."),
    "immobilised": YesNo("Already immobilised", "Each Immobilised result costs it another Hull Point."),
    "invulnerable": Score("Vehicle's invulnerable", help="It takes the better of this save and its cover save."),
    "ceramite": YesNo("Armoured Ceramite", "A melta weapon has no second die against it."),
}
_FLAT = {"armour": "vehicle_armour", "guns": "vehicle_weapons", "invulnerable": "vehicle_invulnerable"}
HULL_FIELDS = [_FLAT.get(figure, figure) for figure in _HULL]

Vehicle = Annotated[
    Preset,
    Group(
        {"armour": Whole("Vehicle's Armour", LIGHTEST_ARMOUR, HEAVIEST_ARMOUR, "On the face that is hit."), **_HULL},
        VEHICLES,
        flat=_FLAT,
    ),
]
# For a calculator that aims at a squad until a vehicle is picked.
VehicleInstead = Annotated[
    Preset,
    Group(
        {
            "armour": Score("Vehicle's Armour", LIGHTEST_ARMOUR, HEAVIEST_ARMOUR, "On the face that is hit.", ""),
            **_HULL,
        },
        Picker(
            "Vehicle", [NO_VEHICLE, *VEHICLES.presets.values()], "To attack a vehicle in place of the squad.", _MENU
        ),
        start={"hull_points": 3, "guns": 1, "open_topped": False, "immobilised": False, **_UNSHIELDED},
        flat=_FLAT,
    ),
]


def _faces(vehicle: Unit) -> list[Preset]:
    """An army's vehicle from the front, and from each other face whose Armour differs."""
    hull = {figure: vehicle.values[figure] for figure in _HULL}
    armours = {"": vehicle.front, "side": vehicle.side, "rear": vehicle.rear}
    faces = []
    for face, armour in armours.items():
        if not face or armour != vehicle.front:
            name, id = vehicle.name + f", {face}" * bool(face), vehicle.id + f"-{face}" * bool(face)
            # What is in doubt about its front is in doubt about every face.
            check = [("armour" if each in ("front", face) else each, text) for each, text in vehicle.check]
            entry = Preset(id, name, name, {"armour": armour, **hull})
            faces.append(entry._replace(check=check, weakest=min(armours.values())))
    return faces


IN_ARMIES = Vehicles(
    _MENU,
    {
        **{
            face: Whole(f"{face.title()} Armour", LIGHTEST_ARMOUR, HEAVIEST_ARMOUR)
            for face in ("front", "side", "rear")
        },
        "hull_points": _HULL["hull_points"].labelled("Hull Points"),
        "guns": _HULL["guns"].labelled("Weapons"),
        "open_topped": _HULL["open_topped"].labelled("Open-topped"),
        "immobilised": _HULL["immobilised"].labelled("Immobile"),
        "invulnerable": _HULL["invulnerable"].labelled("Invulnerable save"),
        "ceramite": _HULL["ceramite"],
    },
    {"guns": 1, "open_topped": False, "immobilised": False, **_UNSHIELDED},
    _faces,
    [NO_VEHICLE.id, *VEHICLES.presets],
)


def model_of(vehicle: Preset) -> str:
    """Its name, whichever face is hit."""
    return vehicle.name.partition(",")[0]


def weakest_face(vehicle: Preset) -> Preset:
    if "weakest" in vars(vehicle):
        return vehicle._replace(values={**vehicle.values, "armour": vehicle.weakest})
    faces = [each for each in _FACINGS if model_of(each) == model_of(vehicle)]
    return min(faces, key=lambda face: face.armour, default=vehicle)


@chart("heresy-vehicles")
def vehicles_chart() -> Table:
    rows = [[name, *map(str, figures)] for name, figures in STOCK.items()]
    return Table("Vehicles", ["Vehicle", "Front", "Side", "Rear", "HP", "Guns"], rows)
