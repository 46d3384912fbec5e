"""Turns a club's CSV file of profiles into targets for the pickers."""

from collections.abc import Iterable
from pathlib import Path

from charset_normalizer import from_bytes

from roundshot.armies.stat_lines import read_stat_lines
from roundshot.errors import InputError
from roundshot.rules import Game, Unit
from roundshot_site.errors import BuildError, log

LARGEST_FILE = 1_000_000
# What spreadsheets save today. An open guess would garble a short file.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# Names that a club has never been allowed. Add none: some club's file will already hold any new built-in target's name.
_FANTASY = (
    "goblin orc black-orc clanrat gutter-runner halberdier empire-knight dwarf-warrior chaos-warrior ogre giant dragon"
)
_RESERVED = {
    "fantasy-5th": _FANTASY,
    "fantasy-8th": _FANTASY,
    "warmaster": "chaos-warriors elite-dwarf-warriors dwarf-warriors black-orcs orc-warriors goblins flagellants "
    "rock-lobber dragon-rider",
    "heresy": "tactical-marine cataphractii-terminator tartaros-terminator solar-auxilia militia thallax castellax",
}


def read_profiles(path: Path, name: str, games: Iterable[Game]) -> dict[str, list[Unit]]:
    """The targets in a file, by edition. `name` is the file as its owner knows it."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise BuildError(f"{name} cannot be read: {error.strerror}. Check 'targets' in mkdocs.yml.") from error
    if len(content) > LARGEST_FILE:
        raise BuildError(f"{name} is over the limit of {LARGEST_FILE // 1000} kB. Keep only the targets in it.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BuildError(f"{name} is a workbook, not a CSV file. In the spreadsheet, choose Save As and then CSV.")
    # A table is mostly digits and commas, which the usual threshold takes for noise.
    text = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1).best()
    if text is None:
        raise BuildError(f"{name} is in an encoding that cannot be told for sure. Save it again as 'CSV UTF-8'.")
    try:
        units, notes = read_stat_lines(str(text), games, _RESERVED)
    except InputError as error:
        raise BuildError(f"{name}{'' if error.field == 'file' else f', {error.field}'}: {error.problem}") from error
    for note in notes:
        log.info(f"{name}, {note}")
    return units
