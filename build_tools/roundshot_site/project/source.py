"""A page as its author saved it: its front matter."""

import re
from contextlib import suppress
from difflib import get_close_matches
from itertools import takewhile
from typing import Any

import yaml

from roundshot.errors import quoted
from roundshot_site.errors import BuildError

_KEYS = ("edition", "standing", "replaces", "sheet")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?\n)(?:---|\.\.\.)[ \t]*\n", re.DOTALL)


def front_matter(path: str, text: str) -> dict[str, Any]:
    """Every value stays text. A host would print what it cannot read, and pass over a misspelt key."""
    if not text.startswith("---"):
        # MkDocs also takes `name: value` lines at the very top, with no dashes.
        lines = takewhile(bool, (re.match(r" {0,3}([\w-]+):(.*)", line) for line in text.split("\n")))
        return {line[1].lower(): line[2].strip() for line in lines if line}
    meta = None
    with suppress(yaml.YAMLError):
        meta = (found := _FRONT_MATTER.match(text)) and yaml.load(found[1], yaml.BaseLoader)
    if not isinstance(meta, dict):
        if not re.match(r"---\s*\n\w+ ?:", text):
            return {}
        raise BuildError(
            f"{path}: the front matter cannot be read. Write each line as 'name: value', with a space after "
            "the colon and quotes round a value that has one, and end with a line of '---'."
        )
    for key in meta.keys() - set(_KEYS):
        for meant in get_close_matches(key.lower(), _KEYS, n=1, cutoff=0.8):
            raise BuildError(f"{path}, front matter: {quoted(key)} has no effect. Did you mean '{meant}'?")
    return meta
