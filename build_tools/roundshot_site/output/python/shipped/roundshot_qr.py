"""Makes QR codes with segno's encoder, as `roundshot` itself imports no other package."""

from segno.encoder import encode


def rows(text: str) -> list[str]:
    """A QR code, with 1 for each dark square. Raises ValueError if the text is too long for one."""
    # The least correction keeps the squares large. The encoder adds more wherever there is room.
    code = encode(text, error="L", micro=False, encoding="utf-8")  # type: ignore[no-untyped-call]
    return ["".join(map(str, row)) for row in code.matrix]
