"""The plugin's settings in mkdocs.yml. Paths are relative to that file."""

from mkdocs.config import config_options as option
from mkdocs.config.base import BaseConfigOption, Config, ValidationError


class _Files(BaseConfigOption[list[str]]):
    def run_validation(self, value: object) -> list[str]:
        files = [value] if isinstance(value, str) else value
        if not isinstance(files, list) or not all(isinstance(each, str) for each in files):
            raise ValidationError("Give a file's name, or a list of them.")
        return files


class RoundshotConfig(Config):  # type: ignore[no-untyped-call]
    # Checked as it is read, which the commands that build nothing also do.
    games = option.Optional(option.Type(object))
    calculators = option.Optional(option.Type(str))
    targets = option.Optional(_Files())
    pyodide = option.Optional(option.Type(str))
    compile = option.Type(bool, default=True)
    # Set by `roundshot build --portable`.
    portable = option.Type(bool, default=False)
