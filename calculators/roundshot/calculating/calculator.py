"""Turns one typed function into a calculator that reads, checks and records its inputs."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple, get_type_hints

from roundshot.answers.report import Report
from roundshot.errors import InputError, suggestion
from roundshot.inputs.fields import Field
from roundshot.inputs.presets import CUSTOM, Edition, Picker, Preset
from roundshot.inputs.reading import field_name, slug

Values = dict[str, Any]
# Links, flags and Markdown blocks use these names for themselves.
RESERVED = frozenset({"calc", "help", "id", "json", "show", "site", "title"})


class Gesture(NamedTuple):
    """A drag or a button press on a diagram. `x` and `y` are in inches on the table."""

    action: str
    value: str = ""
    x: float = 0
    y: float = 0


class Calculator:
    """A rule as a function, made by `@calculator`. Call it with values or typed text to get a Report.

    It has an `id`, a `question`, its `fields` by name, and their `defaults`.
    """

    def __init__(
        self, function: Callable[..., Report], id: str, question: str, edition: Edition | None, show: Sequence[str]
    ) -> None:
        if not id or id != slug(id) or not id.replace("-", "").isalnum() or not id.isascii():
            raise ValueError(f"the id '{id}' must be lower-case letters, digits and hyphens, such as 'wild-shot'")
        self.function, self.id, self.question, self.edition = function, id, question, edition
        self.__doc__ = function.__doc__
        self.fields = _fields_of(function)
        starting = function.__kwdefaults__ or {}
        self.defaults: Values = {name: field.read(name, starting[name]) for name, field in self.fields.items()}
        self.show = [self.field_called(name) for name in show] or list(self.fields)
        self._settle: Callable[[Values, str], Values] | None = None
        self._gesture: Callable[[Values, Gesture, Mapping[str, Field]], Values] | None = None

    def __call__(self, /, **given: object) -> Report:
        values, errors = self.read(given)
        if errors:
            raise errors[0]
        return self.run(values)

    def field_called(self, typed: str) -> str:
        name = typed if typed in self.fields else field_name(typed)
        if name not in self.fields:
            hint = suggestion(name, self.fields) or f" It has {', '.join(self.fields)}."
            raise InputError(typed, f"{self.id} has no such field.{hint}")
        return name

    def read(self, given: Mapping[str, object], start: Values | None = None) -> tuple[Values, list[InputError]]:
        """A clean value for every field that has one, and an error for each that does not.

        A field that is not given takes its value from a preset that is, else from `start`, else from its default.
        """
        chosen: Values = {}
        errors = []
        for typed, value in given.items():
            try:
                name = self.field_called(typed)
                if name in chosen:
                    raise InputError(typed, f"This gives {name} a second time. Give it once.")
                chosen[name] = self.fields[name].read(name, value)
            except InputError as error:
                errors.append(error)
        values = dict(start or self.defaults)
        for picked in chosen.values():
            if isinstance(picked, Preset):
                values.update(self.filled_by(picked))
        values.update(chosen)
        for name, picked in values.items():
            if isinstance(picked, Preset) and not self._still_applies(picked, values):
                values[name] = CUSTOM
        for fault in errors:
            values.pop(fault.field, None)
        return values, errors

    def filled_by(self, picked: Preset) -> Values:
        return {
            name: self.fields[name].read(name, value) for name, value in picked.fills.items() if name in self.fields
        }

    def _still_applies(self, picked: Preset, values: Values) -> bool:
        return all(values.get(name, value) == value for name, value in picked.values.items())

    def write(self, values: Values) -> dict[str, str]:
        return {name: self.fields[name].write(value) for name, value in values.items()}

    def run(self, values: Values) -> Report:
        """The answer for values that are already clean."""
        report = self.function(**values)
        if not isinstance(report, Report):
            raise TypeError(f"{self.id} must return a Report, not {type(report).__name__}")
        return replace(report, calculator=self.id, inputs=self.write(values))

    def settles(self, settle: Callable[[Values, str], Values]) -> Callable[[Values, str], Values]:
        """Decorate a function that moves other fields out of the way of the one a player has just changed."""
        self._settle = settle
        return settle

    def settled(self, values: Values, changed: str) -> Values:
        return values | self._settle(values, changed) if self._settle else values

    def responds(
        self, respond: Callable[[Values, Gesture, Mapping[str, Field]], Values]
    ) -> Callable[[Values, Gesture, Mapping[str, Field]], Values]:
        """Decorate a function that turns a gesture on the diagram into new values for some fields."""
        self._gesture = respond
        return respond

    def after(self, values: Values, gesture: Gesture) -> Values:
        return values | self._gesture(values, gesture, self.fields) if self._gesture else values

    def switched(self, values: Values, name: str, value: object) -> Values:
        """The same values with one changed to a clean `value`, and any preset that no longer applies let go."""
        return self.read({name: value}, values)[0]

    @property
    def target_picker(self) -> tuple[str, Picker] | None:
        """The name and field of the picker that holds an edition's targets, if there is one."""
        pickers = ((name, field) for name, field in self.fields.items() if isinstance(field, Picker) and field.edition)
        return next(pickers, None)

    def with_targets(self, targets: Mapping[str, Sequence[Preset]]) -> "Calculator":
        """A copy whose fields also offer a club's targets, which are given by edition."""
        extended = copy(self)
        extended.fields = {name: field.with_targets(targets) for name, field in self.fields.items()}
        return extended


def calculator(
    id: str, question: str, *, edition: Edition | None = None, show: Sequence[str] = ()
) -> Callable[[Callable[..., Report]], Calculator]:
    """Make a function a calculator.

    Each parameter is keyword-only, has a default, and is annotated with its field, as in
    `shots: Annotated[int, Whole("Shots", 1, 100)] = 10`. `show` names the fields that a widget
    puts first, with the rest under "More"; by default it shows them all.
    """
    return lambda function: Calculator(function, id, question, edition, show)


def _fields_of(function: Callable[..., Report]) -> dict[str, Field]:
    code = function.__code__
    if code.co_argcount:
        raise TypeError(f"put '*,' before the first parameter of {function.__name__}, so that each is given by name")
    hints = function.__annotations__
    if any(isinstance(hint, str) for hint in hints.values()):
        hints = get_type_hints(function, include_extras=True)
    fields = {}
    for name in code.co_varnames[: code.co_kwonlyargcount]:
        field = next((each for each in getattr(hints.get(name), "__metadata__", ()) if isinstance(each, Field)), None)
        if field is None:
            raise TypeError(f'give {name} a field, such as Annotated[int, Whole("Shots", 1, 100)]')
        if name not in (function.__kwdefaults__ or {}):
            raise TypeError(f"give {name} a default, which is the value that its widget starts with")
        if name in RESERVED or name != field_name(name):
            raise TypeError(f"rename {name}: use lower case, British spelling, and none of {sorted(RESERVED)}")
        fields[name] = field
    return fields
