"""Reads an edition as a club writes it, in a spreadsheet or in a page's front matter."""

import re
from collections.abc import Mapping

from roundshot.errors import InputError, quoted
from roundshot.inputs.reading import slug
from roundshot.rules import Edition
from roundshot.words import listed

# Words that pick out an edition, whatever stands round them.
_TELLING_WORDS = {
    "fantasy-5th": {"4", "4th", "5", "5th", "4e", "5e", "fourth", "fifth"},
    "fantasy-8th": {"8", "8th", "8e", "eighth"},
    "heresy": {"heresy", "hh", "30k"},
    "warmaster": {"warmaster", "wm"},
}


def edition_called(text: str, editions: Mapping[str, Edition]) -> Edition:
    if slug(text) in editions:
        return editions[slug(text)]
    words = set(re.split(r"\W+", text.lower().replace("_", " ")))
    found = [id for id, telling in _TELLING_WORDS.items() if words & telling]
    if len(found) != 1 or words & {"40k", "40"}:
        what = f"{quoted(text)} does not name one edition" if text else "This is empty"
        raise InputError("edition", f"{what}. Use {listed(list(editions))}.")
    return editions[found[0]]
