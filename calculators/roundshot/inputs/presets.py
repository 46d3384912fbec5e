"""Ready-made sets of figures, and the menus that offer them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

from roundshot.inputs.fields import Choice
from roundshot.inputs.reading import slug
from roundshot.words import listed

_MOST_LISTED = 40


@dataclass(frozen=True)
class Preset:
    """A named set of field values. It stops applying once one of `values` is changed; `suggests` may be changed.

    Each of them is also an attribute, as in `gun.strength`.
    """

    id: str
    name: str
    plural: str
    values: Mapping[str, Any]
    suggests: Mapping[str, Any] = field(default_factory=dict)
    # For a target that a club has added, the heading that a long menu lists it under.
    army = ""

    @property
    def fills(self) -> dict[str, Any]:
        return {**self.suggests, **self.values}

    def __getattr__(self, figure: str) -> Any:
        if figure[0] != "_" and (figure in self.values or figure in self.suggests):
            return self.values[figure] if figure in self.values else self.suggests[figure]
        raise AttributeError(f"there is no figure called '{figure}'. Name it among this calculator's fields")

    # These two keep it usable as a named tuple.
    def _replace(self, **changes: object) -> Self:
        changed = object.__new__(type(self))
        vars(changed).update(vars(self), **changes)
        return changed

    def __iter__(self) -> Iterator[Any]:
        return iter((self.id, self.name, self.plural, self.values, self.suggests))


CUSTOM = Preset("custom", "model", "models", {})


def preset(name: str, plural: str = "", suggests: Mapping[str, object] | None = None, **values: object) -> Preset:
    return Preset(slug(name), name, plural or name + "s", values, suggests or {})


class Picker(Choice):
    """A menu of presets. Picking one fills every field that was not given a value of its own."""

    def __init__(self, label: str, presets: Sequence[Preset], help: str = "", edition: str = "") -> None:
        super().__init__(label, {each.id: each.name for each in presets} | {CUSTOM.id: "Custom"}, help)
        self.presets = {each.id: each for each in presets}
        self.edition = edition
        self._by_slug = {self._key(each.plural): each.id for each in presets} | self._by_slug

    @property
    def allowed(self) -> str:
        if len(self.presets) <= _MOST_LISTED:
            return super().allowed
        return f"one of the menu's {len(self.presets)}, such as {listed(list(self.presets)[:3])}"

    def read(self, name: str, value: object) -> Preset:
        if isinstance(value, Preset):
            return value
        return self.presets.get(super().read(name, value), CUSTOM)

    def write(self, value: Preset) -> str:
        return value.id

    def with_targets(self, targets: Mapping[str, Sequence[Any]]) -> "Picker":
        more = targets.get(self.edition)
        return Picker(self.label, [*self.presets.values(), *more], self.help, self.edition) if more else self
