"""Writes small army files, in the shapes that BattleScribe's two formats have. Every name and figure is made up."""

from dataclasses import dataclass, field
from io import BytesIO
from itertools import count
from xml.etree.ElementTree import Element, SubElement, tostring
from zipfile import ZIP_DEFLATED, ZipFile

SYSTEMS = {
    "heresy": "ca571888-56a9-c58e-ddaf-54f4713538bc",
    "fantasy-8th": "be4eb679-97dc-4876-b582-19ff87fae0fd",
    "fantasy-5th": "417a-57eb-6f3e-81c9",
    "warmaster": "cb81-2e30-9cf4-fff0",
}
OLD, NEW = "1.15", "2.03"
_ids = (f"id-{number}" for number in count())


def profile(name, headings, cells):
    return name, dict(zip(headings.split("|"), cells.split("|"), strict=True))


def trooper(name, cells="Infantry|4|4|1|8|3+"):
    return profile(name, "Unit Type|BS|T|W|LD|Save", cells)


def hull(name, cells="4|11|11|10|3|Tank"):
    return profile(name, "BS|Front|Side|Rear|HP|Type", cells)


def gun(name, reach='24"'):
    return profile(name, "Range|Strength|AP|Type", f"{reach}|4|5|Assault 1")


def eighth(name, cells="4|3|3|3|3|1|7|||Infantry"):
    return profile(name, "M|WS|BS|S|T|W|LD|ArmourSave|WardSave|Type", cells)


def fourth(name, cells="4|3|3|3|3|1|7"):
    return profile(name, "Movement|Weapon Skill|Ballistic Skill|Strength|Toughness|Wounds|Leadership", cells)


def stand(name, cells):
    return profile(name, "Type|Attacks|Hits|Armour|Unit Size", cells)


@dataclass
class Entry:
    """In a catalogue, `number` is the fewest that must be taken, and `cost` is for one."""

    kind: str
    name: str
    inside: tuple
    number: int = 1
    cost: float = 0
    rules: dict = field(default_factory=dict)
    label: str = ""
    default: str = ""
    linked: bool = False


def _maker(kind):
    return lambda name, *inside, **more: Entry(kind, name, inside, **more)


unit, model, upgrade, group = map(_maker, ("unit", "model", "upgrade", "group"))


def _in(parent, holder, tag, **attributes):
    held = parent.find(holder)
    return SubElement(SubElement(parent, holder) if held is None else held, tag, attributes)


def _cost(element, cost, version):
    if version == OLD:
        element.set("points", str(float(cost)))
    else:
        _in(element, "costs", "cost", name="Glory", value="7.0")
        _in(element, "costs", "cost", name=" pts", value=str(float(cost)))


def _describe(element, entry, version):
    _cost(element, entry.cost, version)
    for name, text in entry.rules.items():
        SubElement(_in(element, "rules", "rule", name=name), "description").text = text
    for name, cells in (each for each in entry.inside if isinstance(each, tuple)):
        written = _in(element, "profiles", "profile", name=name, id=next(_ids))
        for heading, text in cells.items():
            cell = _in(written, "characteristics", "characteristic", name=heading)
            if version == OLD:
                cell.set("value", text)
            else:
                cell.text = text
    return [each for each in entry.inside if isinstance(each, Entry)]


def _total(entry):
    return entry.cost + sum(_total(each) for each in entry.inside if isinstance(each, Entry))


def _root(tag, system, version, name, **more):
    namespace = f"http://www.battlescribe.net/schema/{tag}Schema"
    named = {"name": name, "gameSystemId": SYSTEMS.get(system, system), "battleScribeVersion": version}
    return Element(tag, {**named, **more, "xmlns": namespace})


def roster(system, *entries, version=NEW, name="Test List", total=None, **more):
    root = _root("roster", system, version, name, **more)
    _cost(root, sum(map(_total, entries)) if total is None else total, version)

    def select(parent, entry):
        element = _in(parent, "selections", "selection", name=entry.name, type=entry.kind, number=str(entry.number))
        element.attrib |= {"customName": entry.label} if entry.label else {}
        for each in _describe(element, entry, version):
            select(element, each)

    force = _in(root, "forces", "force", name="Main")
    for entry in entries:
        select(_in(force, "categories", "category", name="Troops") if version == OLD else force, entry)
    return tostring(root, "utf-8", xml_declaration=True)


def catalogue(system, *entries, version=NEW, name="Test Book"):
    root = _root("catalogue", system, version, name)
    old = version == OLD

    def offer(parent, entry):
        if entry.kind == "group":
            holder, tag = ("entryGroups", "entryGroup") if old else ("selectionEntryGroups", "selectionEntryGroup")
        else:
            holder, tag = ("entries", "entry") if old else ("selectionEntries", "selectionEntry")
        home = (root, "shared" + holder[0].upper() + holder[1:]) if entry.linked else (parent, holder)
        element = _in(*home, tag, name=entry.name, id=next(_ids), type=entry.kind)
        if entry.linked:
            link = ("links", "link") if old else ("entryLinks", "entryLink")
            _in(parent, *link, targetId=element.get("id"), **{"linkType" if old else "type": tag})
        if old:
            element.set("minSelections", str(entry.number))
        else:
            least = {"type": "min", "field": "selections", "scope": "parent", "value": str(float(entry.number))}
            _in(element, "constraints", "constraint", **least)
        for each in _describe(element, entry, version):
            id = offer(element, each)
            if each.name == entry.default:
                element.set("defaultEntryId" if old else "defaultSelectionEntryId", id)
        return element.get("id")

    for entry in entries:
        offer(root, entry)
    return tostring(root, "utf-8", xml_declaration=True)


def zipped(*files, method=ZIP_DEFLATED):
    """Each file is its content, or a name and its content."""
    with ZipFile(packed := BytesIO(), "w", method) as archive:
        for at, each in enumerate(files):
            archive.writestr(*(each if isinstance(each, tuple) else (f"list-{at}.ros", each)))
    return packed.getvalue()


def line_squad(name="Line Squad, Legion (Compulsory)", *more):
    """Nine and a sergeant for 125 points, who share what is listed once."""
    return unit(
        name,
        model("Linesmen", trooper("Linesman"), number=9, cost=90),
        model("Line Sergeant", trooper("Line Sergeant", "Infanty (Character)|4|4|1|9|3+")),
        upgrade("Standard Wargear", upgrade("Bolters", gun("Boltgun")), upgrade("Bolt Pistols", gun("Bolt Pistol"))),
        *more,
        cost=35,
    )


def herd_book(name, size, system="fantasy-8th"):
    """A catalogue of so many regiments, whose Toughness runs from 3 to 5."""
    regiments = [
        unit(
            f"{name} Herd {number}",
            model("Beast", eighth(f"Beast {number}", f"4|3|3|3|{3 + number % 3}|1|7|||Infantry"), number=5, cost=6),
            upgrade("Heavy Armour"),
        )
        for number in range(size)
    ]
    return catalogue(system, *regiments, name=f"{name} - Army Book")
