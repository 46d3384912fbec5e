"""Answers a widget: reads its fields, applies what the player just did, and renders the result."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from roundshot.answers.report import Report
from roundshot.armies.saved_targets import MINE
from roundshot.browser.shelves import Shelves
from roundshot.calculating.calculator import Calculator, Gesture, Values
from roundshot.calculating.comparison import against_pinned
from roundshot.errors import InputError, quoted
from roundshot.inputs.presets import CUSTOM
from roundshot.render.answer import answer_parts
from roundshot.render.markup import element, table

# Chat apps and newsletters add these to any link.
_TRACKERS = ("utm_", "fbclid", "gclid", "mc_", "igsh")


def calculator_for(shelves: Shelves, request: Mapping[str, Any]) -> Calculator:
    # Damaged saved targets are reported where they are managed, and must not stop an answer.
    with suppress(InputError):
        shelves.saved(request.get("saved", ""))
    return shelves.calculator(request["calculator"])


def read_inputs(
    calculator: Calculator, given: Mapping[str, str], start: Values | None = None
) -> tuple[Values, list[InputError]]:
    name, picker = calculator.target_picker or ("", None)
    if picker and given.get(name, "").startswith(MINE) and given[name] not in picker.presets:
        # Another player's saved target. Its figures are in the link too.
        given = {**given, name: CUSTOM.id}
    return calculator.read(given, start)


def answer(shelves: Shelves, request: dict[str, Any]) -> dict[str, Any]:
    calculator = calculator_for(shelves, request)
    given, notices = _named(calculator, request["inputs"])
    start = calculator.read(request["start"])[0] if calculator.fields.keys() - given.keys() else None
    values, errors = read_inputs(calculator, given, start)
    reply: dict[str, Any] = {"saved": _saved_options(calculator)}
    if not errors:
        try:
            values = _after_edits(calculator, values, request)
            report = calculator.run(values)
            reply["parts"] = answer_parts(calculator, report, request.get("chart", ""), request.get("exact", False))
            reply["parts"]["notices"] += "".join([element("p", notice, "rs-warning") for notice in notices])
            reply["parts"]["pinned"] = _pinned(calculator, request.get("pinned"), values, report)
            reply["unused"] = list(report.unused)
        except InputError as error:
            errors = [error]
    # A value that could not be read goes back as it was typed, for the player to correct.
    reply["inputs"] = {name: given[name] for name in calculator.fields if name in given} | calculator.write(values)
    reply["errors"] = {error.field: error.problem for error in errors}
    return reply


def _named(calculator: Calculator, inputs: list[tuple[str, str]]) -> tuple[dict[str, str], list[str]]:
    """Inputs under their fields' own names, the last of each winning, and a notice for any that is not a field."""
    given, notices = {}, []
    for typed, text in inputs:
        try:
            given[calculator.field_called(typed)] = text
        except InputError as error:
            if not typed.startswith(_TRACKERS):
                notices.append(f"The link's {quoted(typed)} was ignored: {error.problem}")
    return given, notices


def _after_edits(calculator: Calculator, values: Values, request: Mapping[str, Any]) -> Values:
    edited = values
    for name in request.get("changed", ()):
        edited = calculator.settled(edited, name)
    for gesture in request.get("gestures", ()):
        edited = calculator.after(edited, Gesture(**gesture))
    if edited == values:
        return values
    # Read again, so that a drag or a button is held to the same limits as typing.
    edited, errors = calculator.read(calculator.write(edited))
    if errors:
        raise errors[0]
    return edited


def _saved_options(calculator: Calculator) -> list[dict[str, Any]]:
    picker = calculator.target_picker
    mine = [each for id, each in picker[1].presets.items() if id.startswith(MINE)] if picker else []
    return [{"id": each.id, "name": each.name, "fills": calculator.write(calculator.filled_by(each))} for each in mine]


@lru_cache(maxsize=8)
def _pinned_answer(calculator: Calculator, inputs: tuple[tuple[str, str], ...]) -> tuple[Values, Report]:
    values = read_inputs(calculator, dict(inputs))[0]
    return values, calculator.run(values)


def _pinned(calculator: Calculator, inputs: Mapping[str, str] | None, values: Values, report: Report) -> str:
    if not inputs:
        return ""
    pinned, before = _pinned_answer(calculator, tuple(inputs.items()))
    return table(against_pinned(calculator, pinned, before, values, report), "rs-pinned")
