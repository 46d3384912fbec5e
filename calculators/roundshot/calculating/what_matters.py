"""Does it matter? The same answer under the other readings of each setting that it rests on."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from roundshot.answers.report import Chance, Report
from roundshot.calculating.calculator import Calculator, Values
from roundshot.errors import InputError
from roundshot.rules import Setting, playing


class Weighed(NamedTuple):
    """One other reading of a setting, what it would do to the answer, and whether that is anything."""

    setting: Setting
    sentence: str
    matters: bool


def weighing(calculator: Calculator, values: Values, report: Report) -> Iterator[Weighed]:
    """Each other reading in turn. Take them while playing the readings that gave `report`."""
    following = calculator.following(values)
    # A ruling is likelier to be argued over than a weapon's figure, so it comes sooner.
    for setting, value in sorted(report.settings.items(), key=lambda item: item[0].origin == "rule"):
        for other in setting.others(value):
            change = _under(setting, other, calculator, values, following, report)
            yield Weighed(setting, f"If {setting.clause(other)}: {change or 'no change'}.", bool(change))


def what_matters(weighed: Iterable[Weighed]) -> list[Weighed]:
    """Those that matter come first."""
    return sorted(weighed, key=lambda each: not each.matters)


def _under(
    setting: Setting, other: Any, calculator: Calculator, values: Values, following: dict[str, Setting], now: Report
) -> str:
    try:
        with playing({setting: other}, aside=True):
            then = calculator.run(calculator.followed(values, following))
    except InputError as error:
        return f"this cannot be done. {error.problem.rstrip('.')}"
    if then.choice != now.choice:
        return f"the best is {then.choice or 'nothing'}, not {now.choice or 'nothing'}"
    pairs = {name: (then.results[name], does) for name, does in now.results.items() if name in then.results}
    changed = [name for name, (would, does) in pairs.items() if would.text != does.text]
    # An average hides what decides the game, such as losing the gun or a Panic test, so a chance stands beside it.
    telling = [now.main_name, *[name for name in changed if isinstance(now.results[name], Chance)][:1]]
    quoted = [pairs[name] for name in [name for name in changed if name in telling] or changed[:1]]
    if quoted:
        return "; ".join([f"{does.label} {would.text}, not {does.text}" for would, does in quoted])
    return "too small a change to show" * any(would.value != does.value for would, does in pairs.values())
