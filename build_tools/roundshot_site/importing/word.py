"""Reads a .docx file with mammoth, and finds what mammoth would pass over in silence."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from html import unescape
from io import BytesIO
from xml.etree import ElementTree
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

import mammoth

from roundshot.errors import quoted
from roundshot.words import counted
from roundshot_site.errors import BuildError

LARGEST_UNPACKED = 300_000_000
LARGEST_TEXT = 50_000_000
_STYLES = """
p[style-name='Title'] => h1.title:fresh
p[style-name^='toc '] => p.contents:fresh
p[style-name='TOC Heading'] => p.contents:fresh
p[style-name^='Contents '] => p.contents:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='Intense Quote'] => blockquote > p:fresh
p[style-name='Quotations'] => blockquote > p:fresh
p[style-name='Block Text'] => blockquote > p:fresh
r[style-name='Emphasis'] => em
"""
_EQUATION = re.compile(rb"(?s)<m:(oMathPara|oMath)[ >].*?</m:\1>")
_HIDDEN = re.compile(rb"(?s)<w:r(?: [^>]*)?>\s*<w:rPr>(?:(?!</w:rPr>).)*?<w:vanish ?/>(?:(?!<w:r[ >]).)*?</w:r>")
_ITEM = re.compile(rb'(?s)<w:ilvl w:val="0" ?/>\s*<w:numId w:val="(\d+)" ?/>.*?</w:pPr>')
# Two characters that Unicode keeps for a program's own use.
_NUMBER = "\ufdd0{}\ufdd1"
_IN_ITS_PLACE = b"<w:r><w:t>[equation]</w:t></w:r>"
_AS_PICTURE = "Paste each back into the document as a picture."
_DRAWN = {"chart": "chart", "relIds": "SmartArt diagram", "OLEObject": "embedded object"}
# What zipfile and mammoth raise when a part is missing, cut short or not what it should be.
_FROM_BAD_PARTS = (OSError, EOFError, LookupError, ValueError, AttributeError, TypeError, RuntimeError)


def html_of(content: bytes, name: str, notes: list[str]) -> str:
    try:
        with ZipFile(BytesIO(content)) as packed:
            sizes = {each.filename: each.file_size for each in packed.infolist()}
            texts = [path for path in sizes if re.fullmatch(r"word/\w+\.xml", path)]
            if not any(path.startswith("word/document") for path in texts):
                raise BuildError(f"{name} is a zip, but no Word document. Import a .docx, .html or .txt file.")
            if sum(sizes.values()) > LARGEST_UNPACKED or sum(sizes[path] for path in texts) > LARGEST_TEXT:
                raise BuildError(f"{name} is too large once it is unpacked. Split it into several documents.")
            parts = {path: packed.read(path) for path in sizes}
        plainer = BytesIO()
        with ZipFile(plainer, "w") as packed:
            for path, part in parts.items():
                packed.writestr(path, _prepared(part) if path in texts else part)
        result = mammoth.convert_to_html(
            plainer,
            style_map=_STYLES,
            include_embedded_style_map=False,
            external_file_access=False,
            ignore_empty_paragraphs=False,
        )
        notes += _losses({path: parts[path] for path in texts}, result.value)
    except (BadZipFile, zlib.error, ElementTree.ParseError, ExpatError, *_FROM_BAD_PARTS) as error:
        raise BuildError(
            f"{name} is damaged, or is not a Word document. Open it in Word, save it again as .docx, and import that."
        ) from error
    if linked := [each for each in result.messages if "external" in each.message.lower()]:
        notes.append(f"Left out {counted(len(linked), 'picture')} that the document only links to. {_AS_PICTURE}")
    html = re.sub("<ol><li>" + _NUMBER.format(r"(\d+)"), r'<ol start="\1"><li>', result.value)
    return re.sub(_NUMBER.format(r"\d+"), "", html)


def _prepared(part: bytes) -> bytes:
    """mammoth starts a list again after a table or a paragraph, so each item is marked with its number."""
    items = Counter[bytes]()

    def numbered(item: re.Match[bytes]) -> bytes:
        items[item[1]] += 1
        return item[0] + f"<w:r><w:t>{_NUMBER.format(items[item[1]])}</w:t></w:r>".encode()

    return _ITEM.sub(numbered, _HIDDEN.sub(b"", _EQUATION.sub(_IN_ITS_PLACE, part)))


def _losses(parts: Mapping[str, bytes], html: str) -> Iterator[str]:
    def roots(*kinds: str) -> list[ElementTree.Element]:
        return [ElementTree.fromstring(part) for path, part in parts.items() if path[5:].startswith(kinds)]

    def every(path: str) -> list[ElementTree.Element]:
        return [each for root in body for each in root.iterfind(f".//{{*}}{path}")]

    body = roots("document", "footnotes", "endnotes")
    if equations := every("oMath"):
        first = quoted(_words(equations[0]))
        yield f"Left out {counted(len(equations), 'equation')}, from {first} on. Type each in place of its [equation]."
    kept = unescape(re.sub(r"<[^>]*>|\s|" + _NUMBER.format(r"\d+"), "", html))
    for words in filter(None, dict.fromkeys(map(_words, every("txbxContent")))):
        yield (
            f"The text box {quoted(words)} is now ordinary text, after the paragraph that held it. Check its place."
            if "".join(words.split()) in kept
            else f"Left out the text box {quoted(words)}. Move its words into the document's own text."
        )
    drawn = {kind: len(every(tag)) for tag, kind in _DRAWN.items()}
    drawn["drawn shape"] = sum(shape.find("{*}txbx") is None for shape in every("wsp"))
    for kind, many in drawn.items():
        if many:
            yield f"Left out {counted(many, kind)}. {_AS_PICTURE}"
    if every("altChunk"):
        yield "Left out a file that was inserted whole. Open the document in Word, save it again, and import that."
    if hidden := [run for part in parts.values() for run in _HIDDEN.findall(part) if b"</w:t>" in run]:
        yield f"Left out {counted(len(hidden), 'piece')} of hidden text."
    if every("ins") or every("del"):
        yield "It has tracked changes. The page reads as if they were all accepted."
    if comments := every("commentReference"):
        yield f"Left out {counted(len(comments), 'comment')}."
    for words in filter(None, map(_words, roots("header", "footer"))):
        if not re.fullmatch(r"(?i)(?:page|of|[\W\d])*", words):
            yield f"Left out the header or footer {quoted(words)}."


def _words(element: ElementTree.Element) -> str:
    return "".join(each.text or "" for each in element.iterfind(".//{*}t")).strip()
