"""What the page's worker calls: one JSON request in, one JSON reply out."""

import json
from collections.abc import Callable
from typing import Any

from roundshot.browser import answers, extras, my_targets, phase, rulings
from roundshot.browser.shelves import Shelves
from roundshot.errors import InputError

_JOBS: dict[str, Callable[[Shelves, dict[str, Any]], dict[str, Any]]] = {
    "answer": answers.answer,
    "compare": extras.compare,
    "weigh": extras.weigh,
    "how-many": extras.how_many,
    "roll": extras.roll,
    "roll-attack": extras.roll_attack,
    "phase": phase.phase,
    "targets": my_targets.targets,
    **rulings.JOBS,
    "import-next": lambda shelves, _: {"more": shelves.import_next()},
}


def start(index: str) -> Callable[[str], str]:
    """The function that answers requests for a site. `index` is the build's list of what the site has."""
    shelves = Shelves(json.loads(index))

    def reply(message: str) -> str:
        request = json.loads(message)
        try:
            # A stored choice that no longer applies is ignored, but a link's bad reading is refused.
            with shelves.playing(shelves.usable(request.get("choices", {})) | request.get("rules", {})):
                return json.dumps(_JOBS[request["job"]](shelves, request))
        except InputError as error:
            return json.dumps({"refusal": error.problem})

    return reply
