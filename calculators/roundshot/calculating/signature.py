"""Reads a calculator's parameters as flat fields, and gathers the fields' values back into arguments."""

from collections.abc import Callable, Mapping
from typing import Any, get_type_hints

from roundshot.inputs.fields import Field
from roundshot.inputs.groups import Group
from roundshot.inputs.reading import field_name

# Links, flags and Markdown blocks use these names for themselves.
RESERVED = frozenset({"calc", "help", "id", "json", "show", "site", "title"})
Parameters = Mapping[str, tuple[Field | Group, Any]]


class Signature:
    """`parameters` gives each one's field and default, for a function that does not declare them."""

    def __init__(self, function: Callable[..., object], parameters: Parameters | None = None) -> None:
        self._parameters = _declared(function) if parameters is None else parameters
        self.fields: dict[str, Field] = {}
        self.starting: dict[str, object] = {}
        self.overruled: dict[str, object] = {}
        for name, (kind, default) in self._parameters.items():
            if field := kind if isinstance(kind, Field) else kind.menu:
                self._add(name, field, default)
            if isinstance(kind, Group):
                for flat, start in kind.starting(default).items():
                    self._add(flat, kind.fields[flat], start)
                self.overruled |= kind.overruled(default)
        self._ungrouped = {name: name for name, (kind, _) in self._parameters.items() if isinstance(kind, Field)}
        self._filled = {
            # A second unit, whose fields have names of their own, keeps to those.
            name: kind.flat | (self._ungrouped if list(kind.flat) == list(kind.fields) else {})
            for name, (kind, _) in self._parameters.items()
            if isinstance(kind, Group)
        }

    def _add(self, name: str, field: Field, start: object) -> None:
        if name in RESERVED or name != field_name(name):
            raise TypeError(f"rename {name}: use lower case, British spelling, and none of {sorted(RESERVED)}")
        if name in self.fields:
            raise TypeError(f"two fields are called {name}. Give a second unit its own names, with whose=")
        self.fields[name], self.starting[name] = field, start

    def as_fields(self, menu: str, figures: Mapping[str, Any]) -> dict[str, Any]:
        """A preset's figures under the fields that they fill: its own group's, or any of that name in no group."""
        names = self._filled.get(menu, self._ungrouped)
        return {names[figure]: value for figure, value in figures.items() if figure in names}

    def arguments(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return {
            name: kind.gather(values[name] if kind.menu else default, values)
            if isinstance(kind, Group)
            else values[name]
            for name, (kind, default) in self._parameters.items()
        }


def _declared(function: Callable[..., object]) -> Parameters:
    code = function.__code__
    if code.co_argcount:
        raise TypeError(f"put '*,' before the first parameter of {function.__name__}, so that each is given by name")
    hints = function.__annotations__
    if any(isinstance(hint, str) for hint in hints.values()):
        hints = get_type_hints(function, include_extras=True)
    declared, defaults = {}, function.__kwdefaults__ or {}
    for name in code.co_varnames[: code.co_kwonlyargcount]:
        found = [each for each in getattr(hints.get(name), "__metadata__", ()) if isinstance(each, Field | Group)]
        if not found:
            raise TypeError(f'give {name} a field, such as Annotated[int, Whole("Shots", 1, 100)]')
        if name not in defaults:
            raise TypeError(f"give {name} a default, which is the value that its widget starts with")
        declared[name] = found[0], defaults[name]
    return declared
