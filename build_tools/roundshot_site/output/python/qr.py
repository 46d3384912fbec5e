"""Goes to the browser as `roundshot_qr`, with segno's encoder, as `roundshot` itself imports no other package."""

from segno.encoder import encode


def rows(text: str) -> list[str]:
    """A QR code, with 1 for each dark square. Raises ValueError if the text is too long for one."""
    code = encode(text, error="M", micro=False, encoding="utf-8")  # type: ignore[no-untyped-call]
    return ["".join(map(str, row)) for row in code.matrix]
