"""Turns a club's CSV file of profiles into targets for the pickers."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

from roundshot.armies.saved_targets import MINE, MOST_TARGETS
from roundshot.errors import InputError, quoted
from roundshot.inputs.presets import CUSTOM, Preset
from roundshot.inputs.reading import slug
from roundshot.rules import Edition
from roundshot.rules.unit import target_id, target_name
from roundshot_site.errors import BuildError
from roundshot_site.project.editions import edition_called
from roundshot_site.project.spreadsheet import read_rows

# Headings that people use, besides each field's own name.
_HEADINGS = {
    "name": "target, unit, model, unit name, target name",
    "plural": "",
    "edition": "game, system, rules, ruleset",
    "toughness": "t",
    "wounds": "w, wound",
    "armour": "save, sv, as, ar, armour save, saving throw",
    "ward": "ward save, wsv",
    "leadership": "ld",
    "base": "base size",
    "base_width": "width",
    "base_depth": "depth",
    "monstrous": "monster",
    "large_target": "large",
    "invulnerable": "inv, invuln, invulnerable save",
    "feel_no_pain": "fnp",
    "hits_per_stand": "hits, h, ht",
}
_BLANK = {"", "-", "–", "—", "n/a"}
_NOTHING = {"no", "n", "none", "false", "0"}


def read_profiles(path: Path, name: str, editions: Mapping[str, Edition]) -> dict[str, list[Preset]]:
    """The targets in a file, by edition. `name` is the file as its owner knows it."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise BuildError(f"{name} cannot be read: {error.strerror}. Check 'targets' in mkdocs.yml.") from error
    known = _known_headings(editions)

    def is_header(cells: Sequence[str]) -> bool:
        found = {known.get(_heading(cell)) for cell in cells} - {None}
        return "name" in found and len(found) > 1

    rows = read_rows(content, name, is_header)
    if not rows:
        raise BuildError(f"{name} has no header row. Add one such as: Name,Edition,Toughness,Wounds,Armour")
    (first, header), *profiles = rows
    columns = _columns(header, known, f"{name}, row {first}")
    profiles = [(number, cells) for number, cells in profiles if cells != header]
    if len(profiles) > MOST_TARGETS:
        raise BuildError(f"{name} has {len(profiles)} targets, and the limit is {MOST_TARGETS}.")

    targets: dict[str, dict[str, Preset]] = {}
    for number, cells in profiles:
        try:
            if any(cell and not heading for cell, heading in zip(cells, header + [""] * len(cells), strict=False)):
                raise InputError(
                    "", "A cell has no heading above it. Add one, or put quotes round a name with a comma."
                )
            edition, target = _target(
                {column: cells[at] for column, at in columns.items() if at < len(cells)}, editions
            )
            if targets.setdefault(edition.id, {}).setdefault(target.id, target) != target:
                raise InputError("name", f"{quoted(target.name)} is on an earlier row too. Rename or remove one.")
        except InputError as error:
            at = columns.get(error.field, columns.get("base") if error.field.startswith("base_") else None)
            column = error.field.replace("_", " ") if at is None else header[at]
            short = f" This row has {len(cells)} cells and the header {len(header)}." * (len(cells) < len(header))
            raise BuildError(
                f"{name}, row {number}{f', {column}' if column else ''}: {error.problem}{short}"
            ) from error
    return {edition: list(presets.values()) for edition, presets in targets.items()}


def _heading(cell: str) -> str:
    """`Base width (mm)`, `base_width` and `BaseWidth:` are all one heading."""
    return slug(re.sub(r"\(.*\)|\bmm\b|[^\w\s-]", " ", cell)).replace("-", "")


def _known_headings(editions: Mapping[str, Edition]) -> dict[str, str]:
    fields = {field: "" for edition in editions.values() for field in edition.profile} | _HEADINGS
    return {_heading(each): field for field, others in fields.items() for each in (field, *others.split(",")) if each}


def _columns(header: Sequence[str], known: Mapping[str, str], where: str) -> dict[str, int]:
    """Where each field's column is. Others, such as Movement or Points, are passed over."""
    columns: dict[str, int] = {}
    for at, cell in enumerate(header):
        field = known.get(_heading(cell))
        if field and columns.setdefault(field, at) != at:
            raise BuildError(f"{where}: {quoted(header[columns[field]])} and {quoted(cell)} mean the same. Keep one.")
    for cell in header:
        # A misspelt Armour would otherwise leave every target without its save.
        near = get_close_matches(_heading(cell), [each for each in known if len(each) > 3], n=1, cutoff=0.75)
        if near and known[near[0]] not in columns:
            meant = known[near[0]].replace("_", " ")
            raise BuildError(f"{where}: is the heading {quoted(cell)} '{meant}'? Spell it so, or rename the column.")
    if "edition" not in columns:
        raise BuildError(f"{where}: there is no Edition column. Add one, as the same name differs between editions.")
    return columns


def _target(cells: dict[str, str], editions: Mapping[str, Edition]) -> tuple[Edition, Preset]:
    name = target_name(cells.pop("name", ""))
    plural = cells.pop("plural", "")
    edition = edition_called(cells.pop("edition", ""), editions)
    id = target_id(name)
    taken = {CUSTOM.id, *edition.targets, *(slug(each.plural) for each in edition.targets.values())}
    if id in taken or id.startswith(MINE):
        raise InputError("name", f"{quoted(name)} is already a built-in target. Give yours another name.")

    # A spreadsheet puts an apostrophe before a cell that it must not read as a formula.
    profile = {field: cell.lstrip("'") for field, cell in cells.items() if cell.lower() not in _BLANK}
    if base := profile.pop("base", ""):
        if profile.keys() & {"base_width", "base_depth"}:
            raise InputError("base", "The base is given twice. Use either this column, or width and depth.")
        sides = re.split(r"\s*(?:[x×*]|by)\s*", base.lower(), maxsplit=1)
        profile |= {"base_width": sides[0], "base_depth": sides[-1]}
    # One sheet may hold several games, with 'no' under another game's column.
    unused = [field for field, cell in profile.items() if field not in edition.profile and cell.lower() in _NOTHING]
    profile = {field: cell for field, cell in profile.items() if field not in unused}
    return edition, edition.target(id, name, profile, target_name(plural) if plural else "")
