"""Finds a site's calculators, charts, dice, assumptions and editions. Built-in games and clubs both use it."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, TypeVar

from roundshot.answers.aids import Chart, Roller
from roundshot.answers.report import Assumption
from roundshot.calculating.calculator import Calculator
from roundshot.errors import InputError, quoted, suggestion
from roundshot.inputs.presets import Edition, Preset
from roundshot.inputs.reading import slug

GAMES = ("fantasy", "warmaster", "heresy")
Item = TypeVar("Item")


class DuplicateIdError(ValueError):
    """Two different things of one kind claim the same id."""


class Catalogue:
    def __init__(self, club_targets: Mapping[str, Sequence[Preset]] | None = None) -> None:
        self.club_targets = club_targets or {}
        self.calculators: dict[str, Calculator] = {}
        self.charts: dict[str, Chart] = {}
        self.rollers: dict[str, Roller] = {}
        self.assumptions: dict[str, Assumption] = {}
        self.editions: dict[str, Edition] = {}
        self._shelves: dict[type, dict[str, Any]] = {
            Calculator: self.calculators,
            Chart: self.charts,
            Roller: self.rollers,
            Assumption: self.assumptions,
            Edition: self.editions,
        }
        self._found: dict[tuple[type, str], tuple[object, tuple[str, str]]] = {}

    def add_games(self) -> "Catalogue":
        from pkgutil import iter_modules  # the browser is told each module, and never searches

        for game in GAMES:
            package = import_module(f"roundshot.{game}")
            for module in iter_modules(package.__path__):
                self.add(import_module(f"{package.__name__}.{module.name}"))
        return self

    def add(self, module: ModuleType) -> None:
        """Shelve everything that a module defines or imports."""
        for attribute, item in vars(module).items():
            shelf = self._shelves.get(type(item))
            if shelf is None:
                continue
            key = type(item), item.id
            first, home = self._found.setdefault(key, (item, (module.__name__, attribute)))
            if first is not item:
                raise DuplicateIdError(f"the id '{key[1]}' is already used in {home[0]}. Give this one another id")
            if _defined_in(first, module):
                self._found[key] = first, (module.__name__, attribute)
            if key[1] not in shelf:
                shelf[key[1]] = first.with_targets(self.club_targets) if isinstance(first, Calculator) else first

    def homes(self, kind: type) -> dict[str, tuple[str, str]]:
        """For each id of one kind, the module to import to get it, and its name there."""
        return {id: home for (each, id), (_, home) in self._found.items() if each is kind}

    def calculator(self, id: str) -> Calculator:
        return find("calculator", id, self.calculators)


def _defined_in(item: object, module: ModuleType) -> bool:
    function = item.function if isinstance(item, Calculator) else item.roll if isinstance(item, Roller) else None
    return getattr(function, "__module__", "") == module.__name__


def find(kind: str, id: object, shelf: Mapping[str, Item]) -> Item:
    """The item with this id, however it was typed. Raises InputError under `kind`, with the nearest match."""
    name = slug(id) if isinstance(id, str) else ""
    if name not in shelf:
        hint = suggestion(name, shelf) or f" Use one of: {', '.join(shelf)}."
        raise InputError(kind, f"There is no {kind} called {quoted(id)}.{hint}")
    return shelf[name]


@cache
def built_in() -> Catalogue:
    return Catalogue().add_games()
