"""Dice as they landed."""

from collections import Counter
from collections.abc import Sequence

from roundshot.calculating.rolling import Rolled
from roundshot.dice.hand import Face, Roll
from roundshot.render.markup import button, element, escape

# Three rows on a phone. More than that are counted by face.
_MOST_FACES = 30


def roll_html(roll: Roll) -> str:
    return "".join(map(_face, roll.faces)) + element("span", roll.outcome, "rs-outcome")


def rolled_html(rolled: Rolled) -> str:
    """A whole attack: each roll in turn, then what it came to and how lucky that was."""
    steps = [
        f"<li><p>{element('b', roll.label)} {element('span', roll.outcome)}</p>"
        f'<div class="rs-faces">{_faces(roll.faces)}</div></li>'
        for roll in rolled.rolls
    ]
    outcome = element("b", " ".join([f"{line}." for line in rolled.outcome]), "rs-outcome")
    close = button("Close", 'data-do="put-away"')
    return (
        f'<ol>{"".join(steps)}</ol><div class="rs-came-to"><p>{outcome} {element("span", rolled.luck, "rs-luck")}</p>'
        f"{close}</div>"
    )


def _faces(faces: Sequence[Face]) -> str:
    if len(faces) <= _MOST_FACES:
        return "".join(map(_face, faces))
    tally = sorted(Counter(faces).items(), key=lambda each: (len(each[0].text), each[0].text), reverse=True)
    return "".join([f'<span class="rs-tally">{_face(face)} ×{count}</span>' for face, count in tally])


def _face(face: Face) -> str:
    if face.arrow is None:
        return element("span", face.text, "rs-die" + {None: "", True: " rs-passed", False: " rs-failed"}[face.passed])
    return (
        f'<span class="rs-die"><svg viewBox="-12 -12 24 24" role="img" aria-label="{escape(face.text)}">'
        f'<path d="M0-11 6-2H2V11H-2V-2H-6Z" transform="rotate({face.arrow})"/></svg></span>'
    )
