"""Writes a tidied document as Markdown in which every letter of its text stays that letter."""

import re
from textwrap import indent
from typing import Any

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

_BREAK = "<br>"
# These have no backslash form, or would be read by a plugin before any backslash is.
_SPELT_OUT = re.compile(r"<|&(?=#?\w)|[{}]|:(?=::)|~(?=~)|\^(?=\^)|=(?==)|\+(?=\+)")
_MARKS = re.compile(r"[\\`*\[\]|]|(?<![^\W_])_|_(?![^\W_])|(?<![^\s#])#|!$")
# What starts a list, a box, a definition or a heading's underline, at the start of a line.
_OPENS = re.compile(r"(?m)^(?:(\d+)(?=\.(?: |$))|(?=[-+>#]|!!)|([:=?~]|/(?=//)))")


def as_markdown(soup: BeautifulSoup) -> str:
    text = _Writer(heading_style="atx", bullets="-").convert_soup(soup)
    return text.strip() + "\n"


def _escaped(text: str) -> str:
    return _SPELT_OUT.sub(lambda found: _entity(found[0]), _MARKS.sub(r"\\\g<0>", text))


def _entity(letter: str) -> str:
    return {"<": "&lt;", "&": "&amp;"}.get(letter, f"&#{ord(letter)};")


def _trimmed(text: str) -> str:
    return _BREAK.join(filter(None, (" ".join(line.split()) for line in text.split(_BREAK))))


def _paragraph(text: str) -> str:
    """Its lines stay on one line of the page, so only its first letters could open something."""
    return _OPENS.sub(lambda found: _entity(found[2]) if found[2] else f"{found[1] or ''}\\", _trimmed(text), count=1)


def _tagged(name: str, text: str) -> str:
    return f"<{name}>{text}</{name}>" if text.strip() else text


def _stressed(tag: Tag, text: str, mark: str) -> str:
    """Stars are sure only round plain words that stand apart from the rest."""
    words = text.strip()
    if not _trimmed(words):
        return text
    start, _, end = text.partition(words)
    sides = (start or _beside(tag.previous_sibling)[-1:]) + (end or _beside(tag.next_sibling)[:1])
    sure = "*" not in words and not tag.find_parent(["em", "strong"]) and re.fullmatch(r"[\s.,:;?()]*", sides)
    return start + (f"{mark}{words}{mark}" if sure else _tagged(tag.name, words)) + end


def _beside(sibling: object) -> str:
    return "*" if isinstance(sibling, Tag) and sibling.name != "br" else sibling if isinstance(sibling, str) else ""


class _Writer(MarkdownConverter):
    def escape(self, text: str, parent_tags: set[str]) -> str:
        return text if "live" in parent_tags else _escaped(text)

    def convert_live(self, el: Tag, text: str, **_: Any) -> str:
        return el.get_text()

    def convert_br(self, el: Tag, text: str, **_: Any) -> str:
        return _BREAK

    def convert_p(self, el: Tag, text: str, **_: Any) -> str:
        return f"\n\n{_paragraph(text)}\n\n" if _trimmed(text) else ""

    def convert_hN(self, n: int, el: Tag, text: str, parent_tags: set[str]) -> str:
        words = re.sub(r"(?<!\\)#$", r"\\#", _trimmed(text).replace(_BREAK, " "))
        return f"\n\n{'#' * n} {words}\n\n"

    def convert_strong(self, el: Tag, text: str, **_: Any) -> str:
        return _stressed(el, text, "**")

    def convert_em(self, el: Tag, text: str, **_: Any) -> str:
        return _stressed(el, text, "*")

    def _as_it_is(self, el: Tag, text: str, **_: Any) -> str:
        return _tagged(el.name, text)

    convert_del = convert_sub = convert_sup = _as_it_is

    def convert_code(self, el: Tag, text: str, **_: Any) -> str:
        return _tagged("code", _escaped(" ".join(el.get_text().split())))

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        for line_break in el.find_all("br"):
            line_break.replace_with("\n")
        lines = (
            re.sub(r"[^\w .,()+-]", lambda each: _entity(each[0]), line)
            for line in el.get_text().strip("\n").splitlines()
        )
        return f"\n\n<pre><code>{'&#10;'.join(lines)}</code></pre>\n\n"

    def convert_a(self, el: Tag, text: str, **_: Any) -> str:
        start, words, end = text.partition(text.strip()) if text.strip() else (text, "", "")
        return f"{start}[{words}]({el['href']}){end}" if words else text

    def convert_img(self, el: Tag, text: str, **_: Any) -> str:
        about = re.sub(r"[^\w .,;:'’()?+/-]|_", " ", str(el["alt"]))
        return f"![{' '.join(about.split())}]({el['src']})"

    def convert_list(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        before = next((each for each in el.find_previous_siblings(True) if each.get_text().strip()), None)
        # Two lists with nothing between them would be read as one.
        gap = "<!-- -->\n\n" * bool(before and before.name in ("ul", "ol"))
        return f"\n\n{gap}{text.strip()}\n\n"

    convert_ul = convert_ol = convert_list

    def convert_li(self, el: Tag, text: str, **_: Any) -> str:
        first, _gap, rest = text.strip().partition("\n\n")
        if not first:
            return ""
        number = f"{len(el.find_previous_siblings('li')) + 1}." if el.parent and el.parent.name == "ol" else "-"
        item = f"{number} {first}".replace("\n", "\n    ")
        if not rest:
            return item + "\n"
        gap = "\n" if re.match(r"- |\d+\. ", rest) and "\n\n" not in rest else "\n\n"
        return item + gap + indent(rest, "    ") + gap

    def convert_table(self, el: Tag, text: str, **_: Any) -> str:
        head, *rows = text.strip().splitlines()
        return "\n".join(["\n", head, "|---" * len(el.find_all("th")) + "|", *rows, "\n"])

    def convert_tr(self, el: Tag, text: str, **_: Any) -> str:
        return f"|{text}\n"

    def convert_td(self, el: Tag, text: str, **_: Any) -> str:
        return f" {_trimmed(text)} |"

    convert_th = convert_td
