"""Rulings, assumptions and lost pieces: the boxes on a page that are not the rule itself."""

import re
from html import escape

from roundshot_site.markdown.rule_page import HEADING, Note, plain_text

KINDS = {"ruling": "Ruling", "assumed": "Assumed", "lost": "Lost"}
_BOX = re.compile(
    rf'(?P<opening><div class="admonition (?P<kind>{"|".join(KINDS)})">\s*<p class="admonition-title">)'
    r"(?P<title>.*?)</p>(?P<text>.*?)</div>",
    re.DOTALL,
)


def gather(html: str) -> list[Note]:
    headings, notes = list(HEADING.finditer(html)), []
    for box in _BOX.finditer(html):
        above = [heading for heading in headings if heading.start() < box.start()]
        anchor, section = (above[-1]["id"], plain_text(above[-1]["text"])) if above else ("", "")
        text = re.split('<roundshot-setting|<details class="rs-settings"', box["text"])[0]
        anchor = switch[1] if (switch := re.search('<roundshot-setting id="(.*?)"', box["text"])) else anchor
        notes.append(Note(box["kind"], plain_text(box["title"]), _words(text), anchor, section))
    return notes


def _words(html: str) -> str:
    """No links, which would lead elsewhere from another page, but the figures that follow a player's choices."""
    pieces = re.split(r"(<roundshot-figure .*?</roundshot-figure>)", html)
    words = escape(plain_text("\0".join(pieces[::2]))).split("\0")
    return "".join(text + figure for text, figure in zip(words, [*pieces[1::2], ""], strict=True))


def badge(kind: str) -> str:
    return f'<span class="rs-kind rs-{kind}">{KINDS[kind]}</span> '


def labelled(html: str) -> str:
    """Each box says in words what it is, for print and for screen readers."""
    return _BOX.sub(lambda box: box["opening"] + badge(box["kind"]) + box[0][len(box["opening"]) :], html)
