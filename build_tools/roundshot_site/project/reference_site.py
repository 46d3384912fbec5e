"""Where the built-in reference is."""

from pathlib import Path

_HERE = Path(__file__).parents[1]
# A wheel carries the reference inside the package; a checkout has it at its root.
REFERENCE = _HERE / "reference" if (_HERE / "reference").is_dir() else _HERE.parents[1]
