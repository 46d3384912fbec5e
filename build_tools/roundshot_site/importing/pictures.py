"""Takes a document's pictures out as files. One on another site is never fetched, and never linked."""

import re
from base64 import b64decode
from itertools import count
from pathlib import Path
from urllib.parse import unquote

from bs4 import BeautifulSoup

from roundshot.errors import quoted

FOLDER = "pictures"
LARGEST_PICTURE = 20_000_000
# Every reader's offline copy holds every picture.
_HEAVY = 1_000_000
# SVG is not among them, as it can hold a script.
_KINDS = {
    "png": rb"\x89PNG",
    "jpg": rb"\xff\xd8\xff",
    "gif": rb"GIF8",
    "webp": rb"(?s)RIFF....WEBP",
    "bmp": rb"(?s)BM....\0\0",
}


class _LeftOut(Exception):
    """Why, and what to do."""


def place_pictures(soup: BeautifulSoup, document: Path, page: Path, notes: list[str]) -> dict[Path, bytes]:
    """Points each picture at a file beside the page, and gives those files. One already there is the same picture."""
    files: dict[Path, bytes] = {}
    for number, picture in enumerate(soup.find_all("img"), 1):
        source, about = str(picture.get("src", "")).strip(), " ".join(str(picture.get("alt", "")).split())
        called = f"picture {number}" + (f", {quoted(about)}" if about else "")
        try:
            content = _content(source, document.parent)
            kind = next((kind for kind, start in _KINDS.items() if re.match(start, content)), "")
            if not kind:
                raise _LeftOut("it is not a PNG, JPEG, GIF or WebP picture. Put it in the document as one of those")
        except _LeftOut as why:
            notes.append(f"Left out {called}: {why}.")
            picture.replace_with(about)
            continue
        names = (page.parent / FOLDER / f"{page.stem}-{each}.{kind}" for each in count(1))
        path = next(each for each in names if files.get(each, _held(each, content)) == content)
        if len(content) > _HEAVY and path not in files:
            notes.append(
                f"{path.name} is {len(content) / 10**6:.1f} MB, and every reader saves it. Shrink it if you can."
            )
        files[path] = content
        picture.attrs = {"src": f"{FOLDER}/{path.name}", "alt": about}
    return files


def _held(path: Path, if_free: bytes) -> bytes:
    return path.read_bytes() if path.is_file() else b"" if path.exists() or path.is_symlink() else if_free


def _content(source: str, folder: Path) -> bytes:
    if source.lower().startswith("data:"):
        try:
            return b64decode(unquote(source.partition(",")[2]))
        except ValueError as error:
            raise _LeftOut("it is damaged. Put it in the document again") from error
    if re.match(r"(?i)https?:|ftp:|[/\\]{2}", source):
        raise _LeftOut(f"it is on another site, at {quoted(source)}. Save it, and put the copy in the document")
    try:
        path = (folder / unquote(re.split("[?#]", source)[0]).replace("\\", "/")).resolve()
        # A document from someone else must not be able to publish other files from this computer.
        if path.is_relative_to(folder.resolve()) and path.is_file():
            if path.stat().st_size > LARGEST_PICTURE:
                raise _LeftOut(f"it is over the limit of {LARGEST_PICTURE // 10**6} MB. Shrink it")
            return path.read_bytes()
    except (OSError, ValueError) as error:
        raise _LeftOut(f"{quoted(source)} cannot be read. Check its name") from error
    raise _LeftOut(f"{quoted(source)} is not in the document's folder. Put it there")
