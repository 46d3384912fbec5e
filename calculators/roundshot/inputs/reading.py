"""Reads numbers and names as people type them."""

import re
from decimal import Decimal
from fractions import Fraction

LONGEST_NUMBER = 60
_FRACTION_SIGNS = str.maketrans(
    {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⅓": " 1/3", "⅔": " 2/3", "⅛": " 1/8", "⅜": " 3/8", "⅝": " 5/8"}
    | {"⅞": " 7/8", "⁄": "/", "−": "-"}
)
_AMERICAN = {"armor": "armour", "center": "centre"}


def slug(text: str) -> str:
    """`Great Cannon`, `great_cannon` and `GREAT-CANNON` all become `great-cannon`."""
    words = text.casefold().replace("_", " ").replace("-", " ").split()
    return "-".join([_AMERICAN.get(word, word) for word in words])


def check_id(id: str) -> str:
    if not id or id != slug(id) or not id.replace("-", "").isalnum() or not id.isascii():
        raise ValueError(f"the id '{id}' must be lower-case letters, digits and hyphens, such as 'wild-shot'")
    return id


def field_name(text: str) -> str:
    return slug(text).replace("-", "_")


def read_number(value: object) -> Fraction | None:
    """The exact number that a value or its text stands for, or None if it is not one."""
    if isinstance(value, bool):
        return None
    if isinstance(value, int | Fraction):
        return Fraction(value) if value.denominator < 10**LONGEST_NUMBER else None
    if isinstance(value, float | Decimal):
        # Through its digits, so that 0.1 is a tenth and not the float nearest to it.
        digits = Decimal(str(value))
        return Fraction(digits) if digits.is_finite() and abs(digits.adjusted()) < LONGEST_NUMBER else None
    if not isinstance(value, str) or len(value := value.strip()) > LONGEST_NUMBER:
        return None
    return Fraction(int(value)) if value.isdecimal() else _read_text(value.translate(_FRACTION_SIGNS).strip())


def _read_text(text: str) -> Fraction | None:
    if re.fullmatch(r"[1-9],\d{3}", text):
        return None  # a thousand in London, but one in Berlin
    if re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)", text):
        return Fraction(Decimal(text.replace(",", ".")))
    mixed = re.fullmatch(r"(?:(\d+)\s+)?(\d+)\s*/\s*(\d+)", text)
    if mixed and int(mixed[3]):
        return int(mixed[1] or 0) + Fraction(int(mixed[2]), int(mixed[3]))
    return None
