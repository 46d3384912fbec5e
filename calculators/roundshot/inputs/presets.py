"""Ready-made profiles, the pickers that offer them, and the editions that they belong to."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, get_args
from unicodedata import normalize

from roundshot.errors import InputError
from roundshot.inputs.fields import Choice, Field
from roundshot.inputs.reading import slug


class Preset(NamedTuple):
    """A named set of field values. It stops applying once one of `values` is changed; `suggests` may be changed."""

    id: str
    name: str
    plural: str
    values: Mapping[str, object]
    suggests: Mapping[str, object] = MappingProxyType({})

    @property
    def fills(self) -> dict[str, object]:
        return {**self.suggests, **self.values}


LONGEST_NAME = 40
CUSTOM = Preset("custom", "model", "models", {})


def preset(name: str, plural: str = "", suggests: Mapping[str, object] | None = None, **values: object) -> Preset:
    return Preset(slug(name), name, plural or name + "s", values, suggests or {})


def target_name(name: object) -> str:
    """The name that someone gave a target, tidied. Any printable text will do."""
    text = " ".join(normalize("NFC", name).split()) if isinstance(name, str) else ""
    if not slug(text):
        raise InputError("name", "A target needs a name.")
    # Emoji and some alphabets are spelt with the two joiners, which count as unprintable.
    if not text.replace("\u200c", "").replace("\u200d", "").isprintable():
        raise InputError("name", "A name cannot hold control characters. Type it again.")
    if len(text) > LONGEST_NAME:
        raise InputError("name", f"A name may have up to {LONGEST_NAME} characters.")
    return text


def target_id(name: str) -> str:
    # The fire-zone board puts ';' between its units.
    return slug(name.replace(";", ","))


class Picker(Choice):
    """A menu of presets. Picking one fills every field that was not given a value of its own."""

    def __init__(self, label: str, presets: Sequence[Preset], help: str = "", edition: str = "") -> None:
        super().__init__(label, {each.id: each.name for each in presets} | {CUSTOM.id: "Custom"}, help)
        self.presets = {each.id: each for each in presets}
        self.edition = edition
        self._by_slug = {slug(each.plural): each.id for each in presets} | self._by_slug

    def read(self, name: str, value: object) -> Preset:
        if isinstance(value, Preset):
            return value
        return self.presets.get(super().read(name, value), CUSTOM)

    def write(self, value: Preset) -> str:
        return value.id

    def with_targets(self, targets: Mapping[str, Sequence[Preset]]) -> "Picker":
        more = targets.get(self.edition)
        return Picker(self.label, [*self.presets.values(), *more], self.help, self.edition) if more else self


class Edition:
    """One edition of a game. `targets` holds its presets by id, and `picker()` is a field that offers them.

    `profile` has the fields that describe a target; `defaults`, the values of those that it may omit.
    """

    def __init__(
        self,
        id: str,
        game: str,
        name: str,
        targets: Sequence[Preset],
        profile: Mapping[str, Any],
        defaults: Mapping[str, object],
    ) -> None:
        self.id, self.game, self.name = id, game, name
        self.profile: dict[str, Field] = {field: get_args(alias)[1] for field, alias in profile.items()}
        self.defaults = dict(defaults)
        self.targets = {each.id: each._replace(values={**defaults, **each.values}) for each in targets}

    @property
    def title(self) -> str:
        return f"{self.game}, {self.name}"

    def target(self, id: str, name: str, profile: Mapping[str, object], plural: str = "") -> Preset:
        """A target that a club or a player has described. Raises InputError under the field at fault."""
        for unknown in profile.keys() - self.profile.keys():
            raise InputError(unknown, f"A target in {self.title} has no such figure. It has {', '.join(self.profile)}.")
        given = self.defaults | dict(profile)
        for missing in self.profile.keys() - given.keys():
            raise InputError(missing, f"This is missing. Use {self.profile[missing].allowed}.")
        values = {field: kind.read(field, given[field]) for field, kind in self.profile.items()}
        return Preset(id, name, plural or f"{name} models", values)

    def written(self, target: Preset) -> dict[str, str]:
        return {field: kind.write(target.values[field]) for field, kind in self.profile.items()}

    def figures(self, target: Preset, fields: Iterable[str]) -> list[str]:
        """Some of a target's figures, as a profile prints them."""
        values = ((self.profile[name], target.values[name]) for name in fields)
        return ["–" if value is None else field.write(value) for field, value in values]

    def picker(self) -> Picker:
        """A field that offers this edition's targets, with the club's and the player's own."""
        return Picker("Target", list(self.targets.values()), "A profile that fills in the target's fields.", self.id)
