"""The plugin's settings in mkdocs.yml. Paths are relative to that file."""

from mkdocs.config import config_options as option
from mkdocs.config.base import Config

from roundshot.calculating.catalogue import GAMES


class RoundshotConfig(Config):  # type: ignore[no-untyped-call]
    games = option.ListOfItems(option.Choice(GAMES), default=[])
    calculators = option.Optional(option.Type(str))
    targets = option.Optional(option.Type(str))
    pyodide = option.Optional(option.Type(str))
    compile = option.Type(bool, default=True)
    # Set by `roundshot build --portable`.
    portable = option.Type(bool, default=False)
