"""Ranks the loads that a gun could fire."""

from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from roundshot.answers.report import Report, Table
from roundshot.errors import InputError
from roundshot.words import opening, roughly

_SHOWN = ("damage", "casualties", "destroyed")


class Load(NamedTuple):
    """A legal load, fired as well as it can be. `also` is any effect besides its damage."""

    report: Report
    aim: str = ""
    also: str = ""


def rank_loads(
    loads: Mapping[str, Callable[[], Load]],
    names: Mapping[str, str],
    notes: Sequence[str],
    unused: Collection[str] = (),
) -> Report:
    """The best load first: most Wounds, then least risk. A load that raises InputError is ruled out for that reason."""
    legal, refusals = {}, {}
    for id, fire in loads.items():
        try:
            legal[id] = fire()
        except InputError as error:
            refusals[id] = error
    if not legal:
        first = next(iter(refusals))
        raise InputError(refusals[first].field, f"No load can be fired. {names[first]}: {refusals[first].problem}")

    def merit(id: str) -> tuple[Fraction, Fraction]:
        results = legal[id].report.results
        return -results["damage"].value, results["destroyed"].value

    order = sorted(legal, key=merit)
    rows = [[_label(names[id], legal[id]), *(legal[id].report.results[name].text for name in _SHOWN)] for id in order]
    rows += [[names[id], f"Ruled out. {error.problem}"] for id, error in refusals.items()]
    best = legal[order[0]]
    ranking = [
        {"load": id, "aim": legal[id].report.inputs.get("aim")}
        | {name: legal[id].report.results[name].exact for name in _SHOWN}
        for id in order
    ]
    return Report(
        _advice(names[order[0]], best),
        {name: best.report.results[name] for name in _SHOWN},
        [f"{names[id]}: {' '.join(legal[id].report.steps)}" for id in order],
        [*notes, *(each for id in order for each in legal[id].report.assumptions)],
        table=Table("Each load, best first", ["Load", "Wounds", "Kills", "Machine lost"], rows),
        unused=unused,
        extras={"ranking": ranking, "ruled_out": {id: error.problem for id, error in refusals.items()}},
    )


def _label(name: str, load: Load) -> str:
    return name + (f", aimed at {load.aim}" if load.aim else "") + (f" ({load.also})" if load.also else "")


def _advice(name: str, best: Load) -> str:
    damage, risk = best.report.results["damage"].value, best.report.results["destroyed"]
    if not damage:
        return "Hold your fire: no load can harm this target from here."
    return f"Best: {_label(name.lower(), best)}. {opening(roughly(damage, 'Wound'))}; risk to the machine {risk.text}."
