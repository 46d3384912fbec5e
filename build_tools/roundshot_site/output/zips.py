"""Zip files that come out the same every time."""

from collections.abc import Mapping
from functools import lru_cache
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo


def zipped(files: Mapping[str, bytes], comment: bytes = b"") -> bytes:
    """The same files always give the same bytes, so an unchanged bundle is never downloaded again."""
    return _zipped(tuple(sorted(files.items())), comment)


# Under `serve`, an edit to a rule changes one bundle of many.
@lru_cache(128)
def _zipped(files: tuple[tuple[str, bytes], ...], comment: bytes) -> bytes:
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        archive.comment = comment
        for path, content in files:
            entry = ZipInfo(path, (2020, 1, 1, 0, 0, 0))
            entry.external_attr, entry.create_system = 0o100644 << 16, 3
            archive.writestr(entry, content, ZIP_DEFLATED)
    return buffer.getvalue()
