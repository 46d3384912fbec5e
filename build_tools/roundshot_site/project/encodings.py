"""Bytes as text."""

from charset_normalizer import from_bytes

# What spreadsheets and editors save today. An open guess would garble a short file.
_USUAL = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decoded(content: bytes, declared: str = "") -> str | None:
    """None if its encoding cannot be told for sure. `declared` is any that the file itself names."""
    # Browsers read Latin-1 as Windows does, with its dashes and curly quotes.
    own = [declared] if declared and declared not in ("iso-8859-1", "latin1", "us-ascii") else []
    # A table is mostly digits and commas, which the usual threshold takes for noise.
    text = from_bytes(content, cp_isolation=own + _USUAL, threshold=1).best()
    return None if text is None else str(text)
