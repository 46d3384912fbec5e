"""Answers the dialog in which a player saves, removes and imports targets."""

from typing import Any

from roundshot.armies.saved_targets import SavedTarget, imported, merged, read_targets, saved_target, write_targets
from roundshot.browser.shelves import Shelves
from roundshot.errors import InputError
from roundshot.words import counted

_Outcome = tuple[list[SavedTarget], dict[str, Any]]


def targets(shelves: Shelves, request: dict[str, Any]) -> dict[str, Any]:
    """The saved targets after one action, or a refusal that leaves them as they were."""
    try:
        saved = shelves.saved(request["saved"])
    except InputError as error:
        problem = f"Your stored targets cannot be read, and are left as they are. {error.problem}"
        raise InputError("saved", problem) from error
    saved, news = _ACTIONS[request["action"]](shelves, saved, request)
    listed = [
        {"id": preset.id, "name": preset.name, "edition": edition.id, "game": edition.title}
        for edition, preset in saved
    ]
    return {"saved": write_targets(saved), "targets": listed, "message": "", **news}


def _list(shelves: Shelves, saved: list[SavedTarget], request: dict[str, Any]) -> _Outcome:
    picker = shelves.calculator(request["calculator"]).target_picker
    picked = picker and picker[1].presets.get(request["target"])
    return saved, {"figures": shelves.edition(request["edition"]).written(picked) if picked else {}}


def _save(shelves: Shelves, saved: list[SavedTarget], request: dict[str, Any]) -> _Outcome:
    edition = shelves.edition(request["edition"])
    try:
        target = saved_target(edition, request["name"], request["profile"])
    except InputError as error:
        label = f"{edition.profile[error.field].label}: " if error.field in edition.profile else ""
        raise InputError(error.field, f"Not saved. {label}{error.problem}") from error
    after = merged(saved, [target])
    message = f"{'Saved' if len(after) > len(saved) else 'Updated'} {target.preset.name}."
    return after, {"message": message, "id": target.preset.id, "figures": edition.written(target.preset)}


def _remove(_: Shelves, saved: list[SavedTarget], request: dict[str, Any]) -> _Outcome:
    gone = [each for each in saved if (each.edition.id, each.preset.id) == (request["edition"], request["id"])]
    news = {"message": f"Removed {gone[0].preset.name}.", "undo": write_targets(gone)} if gone else {}
    return [each for each in saved if each not in gone], news


def _restore(shelves: Shelves, saved: list[SavedTarget], request: dict[str, Any]) -> _Outcome:
    return imported(saved, read_targets(request["file"], shelves.edition)), {"message": "It is back."}


def _import(shelves: Shelves, saved: list[SavedTarget], request: dict[str, Any]) -> _Outcome:
    try:
        after = imported(saved, read_targets(request["file"], shelves.edition))
    except InputError as error:
        raise InputError("file", f"Nothing was imported from this file. {error.problem}") from error
    new = len(after) - len(saved)
    return after, {"message": f"Imported {counted(new, 'target')}." if new else "You already have every target in it."}


_ACTIONS = {"list": _list, "save": _save, "remove": _remove, "restore": _restore, "import": _import}
