"""Several attacks at one unit in one phase."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache

from roundshot.answers.report import Blow, Report
from roundshot.errors import InputError
from roundshot.inputs.fields import MOST_DICE, Whole, check_joint_limit
from roundshot.inputs.presets import CUSTOM
from roundshot.rules import Unit, playing

MOST_ATTACKS = 40
MODELS = Whole("Models in unit", 1, MOST_DICE, "How many the target had when the phase began. In Warmaster, stands.")


def together(reports: Iterable[Report], models: object = None) -> Report:
    """The exact total of several attacks at one unit in one phase: its losses, and whether it runs.

    `models` is how many the unit began the phase with; by default, as many as in the first attack.
    Attacks at different targets raise InputError.
    """
    attacks = list(reports)
    if not attacks:
        raise InputError("attacks", "There are no attacks to add up. Give at least one.")
    check_joint_limit("attacks", len(attacks), "attacks", MOST_ATTACKS)
    blows = [_blow(report) for report in attacks]
    target, size = shared_target(blows), blows[0].models if models is None else MODELS.read("models", models)
    settings = {setting: value for report in attacks for setting, value in report.settings.items()}
    with playing(settings) as consulted:
        total = blows[0].total(target, size, [blow.harm for blow in blows])
    return replace(
        total,
        calculator="together",
        inputs={"target": target.id, "models": str(size)},
        assumptions=[*total.assumptions, *(each for report in attacks for each in report.assumptions)],
        settings=settings | consulted,
    )


def _blow(report: Report) -> Blow:
    if not isinstance(report, Report) or not report.blow:
        what = getattr(report, "calculator", "") or "That"
        raise InputError("attacks", f"{what} is not an attack at one unit, so it cannot be added to a phase.")
    return report.blow


def shared_target(blows: Sequence[Blow]) -> Unit:
    """One calculator may ask for a figure that another does not, so a custom target is pieced together."""
    first, figures, loose = blows[0], dict[str, object](), dict[str, object]()
    named = next((blow.target for blow in blows if blow.target.id != CUSTOM.id), first.target)
    for blow in blows:
        if blow.edition.id != first.edition.id:
            raise InputError(
                "target", f"These attacks are in two games: {first.edition.title} and {blow.edition.title}."
            )
        if blow.target.id not in (CUSTOM.id, named.id):
            raise InputError("target", f"These attacks are at two targets: {named.plural} and {blow.target.plural}.")
        if blow.total.__qualname__ != first.total.__qualname__:
            raise InputError("target", "These attacks are at two kinds of target, or are made in different phases.")
        for figure, value in blow.target.values.items():
            if figures.setdefault(figure, value) != value:
                label = field.label if (field := first.edition.profile.get(figure)) else figure
                raise InputError("target", f"These attacks are at two targets, which differ in {label}.")
        loose = dict(blow.target.suggests) | loose
    return named._replace(values=figures, suggests=loose)


def attacks_needed(report: Report) -> str:
    """How many of this attack it takes to do its job 1 time in 2, and 4 in 5. Empty if it is no attack on a unit."""
    if not (blow := report.blow):
        return ""

    @cache
    def chance(attacks: int) -> Fraction:
        results = together([report] * attacks).results
        return sum((results[name].value for name in blow.done if name in results), Fraction(0))

    def needed(wanted: Fraction) -> str:
        too_few, enough = 0, 1
        try:
            while chance(enough) < wanted:
                if enough == MOST_ATTACKS:
                    return f"more than {enough}"
                too_few, enough = enough, min(2 * enough, MOST_ATTACKS)
        except InputError:
            # So many attacks pass the limit on a phase.
            return f"more than {too_few}"
        return str(too_few + 1 + bisect_left(range(too_few + 1, enough), wanted, key=chance))

    evens, likely = needed(Fraction(1, 2)), needed(Fraction(4, 5))
    takes = f"It takes {evens} of these attacks to {blow.job}"
    if evens == likely:
        return f"{takes} {'4 times in 5' if evens.isdigit() else '1 time in 2'}."
    return f"{takes} 1 time in 2, and {likely} to do it 4 times in 5."
