"""The targets that a player saves in the browser, and the versioned file that they are stored and exported as."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from roundshot.errors import InputError, one_line, quoted
from roundshot.inputs.presets import Preset
from roundshot.rules import Edition
from roundshot.rules.unit import target_id, target_name

FORMAT, VERSION = "roundshot-targets", 1
MOST_TARGETS = 200
LARGEST_FILE = 200_000
# Starts the id of every saved target, so that none can hide a built-in one.
MINE = "mine:"


class SavedTarget(NamedTuple):
    edition: Edition
    preset: Preset

    @property
    def key(self) -> tuple[str, str]:
        """No two of a player's targets share this."""
        return self.edition.id, self.preset.id

    @property
    def profile(self) -> dict[str, str]:
        return self.edition.written(self.preset)


def saved_id(text: str) -> str:
    """A saved target's id, however it was spelt."""
    return MINE + target_id(text.removeprefix(MINE))


def saved_target(edition: Edition, name: object, profile: Mapping[str, object]) -> SavedTarget:
    clean = target_name(name)
    return SavedTarget(edition, edition.target(MINE + target_id(clean), clean, profile))


def read_targets(file: str | bytes, edition_called: Callable[[object], Edition]) -> list[SavedTarget]:
    """Every target in a file, or an InputError under `file` that says what is wrong and where."""
    targets = []
    for number, entry in enumerate(_entries(file), 1):
        if not isinstance(entry, dict) or not isinstance(entry.get("profile"), dict):
            raise InputError("file", f"Target {number} needs a name, an edition and a profile.")
        try:
            targets.append(saved_target(edition_called(entry.get("edition")), entry.get("name"), entry["profile"]))
        except InputError as error:
            name = f", {quoted(entry['name'])}" if entry.get("name") else ""
            raise InputError("file", f"Target {number}{name}: {error}") from error
    if len(merged([], targets)) < len(targets):
        raise InputError("file", "Two targets in one edition have the same name.")
    return targets


def versioned(file: str | bytes, format: str, newest: int, largest: int, what: str) -> dict[str, Any]:
    """The content of one of our own JSON files. Raises InputError under `file` if it is anything else, or newer."""
    if len(file) > largest:
        raise InputError("file", f"It is too large: the limit is {largest // 1000} kB.")
    if not file.strip():
        raise InputError("file", "It is empty.")
    try:
        content = json.loads(file, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError as error:
        raise InputError("file", "It is not a text file, or was not saved as UTF-8. Export it again.") from error
    except json.JSONDecodeError as error:
        raise InputError("file", f"It is damaged, or is not JSON: the fault is on line {error.lineno}.") from error
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError("file", "It is damaged, or is not JSON.") from error
    if not isinstance(content, dict) or content.get("format") != format:
        raise InputError("file", f"It is not {what}.")
    version = content.get("version")
    if type(version) is not int or version < 1:
        raise InputError("file", f'Its version number is missing or damaged. It should read "version": {newest}.')
    if version > newest:
        raise InputError(
            "file", f"It is version {one_line(str(version))}, from a newer Roundshot. This site reads {newest}."
        )
    return content


def _entries(file: str | bytes) -> list[object]:
    content = versioned(file, FORMAT, VERSION, LARGEST_FILE, "a file of Roundshot targets")
    entries = content.get("targets")
    if not isinstance(entries, list):
        raise InputError("file", "Its list of targets is missing.")
    _check_count(len(entries))
    return entries


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(found := dict(pairs)) < len(pairs):
        raise InputError("file", "It gives the same figure twice in one place.")
    return found


def _check_count(count: int) -> None:
    if count > MOST_TARGETS:
        raise InputError("file", f"That makes {count} targets, and the limit is {MOST_TARGETS}.")


def merged(old: Sequence[SavedTarget], new: Sequence[SavedTarget]) -> list[SavedTarget]:
    """A new target takes the place of an old one with its name."""
    together = {each.key: each for each in (*old, *new)}
    _check_count(len(together))
    return list(together.values())


def imported(old: Sequence[SavedTarget], new: Sequence[SavedTarget]) -> list[SavedTarget]:
    """Both lists, losing nothing: a new target that has an old one's name but not its figures gets a number."""
    together = {each.key: each for each in old}
    for target in new:
        arrival, copy = target, 1
        while together.setdefault(arrival.key, arrival).profile != target.profile:
            copy += 1
            arrival = saved_target(target.edition, f"{target.preset.name[:34]} ({copy})", target.profile)
    _check_count(len(together))
    return list(together.values())


def undone(
    now: Sequence[SavedTarget], before: Sequence[SavedTarget], after: Sequence[SavedTarget]
) -> list[SavedTarget]:
    """The list without the change that made `after` of `before`, but with every change since, such as another tab's."""
    made, lost = [each for each in after if each not in before], [each for each in before if each not in after]
    places = {each.key: place for place, each in enumerate(before)}
    restored = imported([each for each in now if each not in made], lost)
    return sorted(restored, key=lambda each: places.get(each.key, len(places)))


def write_targets(targets: Sequence[SavedTarget]) -> str:
    entries = [{"name": each.preset.name, "edition": each.edition.id, "profile": each.profile} for each in targets]
    return json.dumps({"format": FORMAT, "version": VERSION, "targets": entries}, indent=1, ensure_ascii=False)
