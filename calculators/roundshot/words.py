"""Writes numbers for players to read. Every rounding that a player sees is here."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from math import gcd

Number = Fraction | int
_SIX_FIGURES, _EVERY_FIGURE = Context(prec=6), Context(prec=MAX_PREC, Emax=MAX_EMAX)
# str() refuses an int of some thousands of digits, and is quicker with a few hundred at a time.
_DIGITS_AT_ONCE = 600
_LONG_NUMBER = 10**_DIGITS_AT_ONCE
_FACTORS_OF_DICE = 2 * 3 * 5
# A distribution's outcomes share a denominator, and thousands of digits are slow to convert.
_denominator = lru_cache(8)(Decimal)


def _digits(top: int, bottom: int, places: int) -> str:
    scale = 10**places
    whole, part = divmod((2 * abs(top) * scale + bottom) // (2 * bottom), scale)
    text = f"{whole}.{part:0{places}}".rstrip("0").rstrip(".")
    return "−" + text if top < 0 and text != "0" else text


def share(weight: int, total: int, places: int = 1) -> str:
    """`weight` out of `total` as a percentage. Only the impossible is 0%, and only the certain is 100%."""
    text = _digits(100 * weight, total, places)
    if text == "0" and weight:
        return f"<{_digits(1, 10**places, places)}%"
    if text == "100" and weight != total:
        return f">{_digits(100 * 10**places - 1, 10**places, places)}%"
    return text + "%"


def percent(chance: Number, places: int = 1) -> str:
    """A chance as a percentage. Something possible never shows as 0% or 100%.

    >>> percent(Fraction(1, 18)), percent(Fraction(1, 5000))
    ('5.6%', '<0.1%')
    """
    return share(chance.numerator, chance.denominator, places)


def average(mean: Number) -> str:
    """A mean to one decimal place, or to two if it is under 1."""
    small = abs(mean.numerator) < mean.denominator
    text = _digits(mean.numerator, mean.denominator, 2 if small else 1)
    return "<0.01" if text == "0" and mean > 0 else text


def decimal(number: Number, places: int = 2) -> str:
    return _digits(number.numerator, number.denominator, places)


def exact(number: Number) -> str:
    """A fraction in full."""
    return _in_full(number.numerator) + f"/{_in_full(number.denominator)}" * (number.denominator > 1)


def _in_full(number: int) -> str:
    left, ending = abs(number), ""
    while left >= _LONG_NUMBER:
        left, last = divmod(left, _LONG_NUMBER)
        ending = str(last).zfill(_DIGITS_AT_ONCE) + ending
    return f"{'-' * (number < 0)}{left}{ending}"


def exact_shares(weights: Iterable[int], total: int) -> Iterator[str]:
    """Each weight out of the total, as `exact` writes it.

    Thousands of digits are slow to cancel and to write. Neighbours cancel much alike, so each starts from the last.
    """
    only_dice, usual = not pow(_FACTORS_OF_DICE, total.bit_length(), total), gcd(total, _FACTORS_OF_DICE**30)
    cancelled, bottom, written = 1, total, Decimal(total)
    for weight in weights:
        top, over = divmod(weight, cancelled)
        shared = gcd(cancelled, over)
        restored = cancelled // shared
        top, bottom = top * restored + over // shared, bottom * restored
        common = gcd(usual, top, bottom)
        if not only_dice or gcd(_FACTORS_OF_DICE, top // common, bottom // common) > 1:
            common = gcd(top, bottom)
        cancelled, bottom = shared * common, bottom // common
        written = _EVERY_FIGURE.divide_int(_EVERY_FIGURE.multiply(written, restored), common)
        yield _in_full(top // common) + f"/{written!s}" * (bottom > 1)


def approximate(top: int, bottom: int) -> str:
    """Six significant figures, with a decimal point and no exponent."""
    text = format(_SIX_FIGURES.divide(Decimal(top), _denominator(bottom)), "f")
    return text if "." in text else text + ".0"


def typed(number: Number) -> str:
    """A number as a player would type it, losing nothing: a decimal where one is exact, else a fraction."""
    if number.denominator == 1:
        return str(number.numerator)
    return exact(number) if 10**60 % number.denominator else decimal(number, 60).replace("−", "-")


def inches(length: Number, places: int = 2) -> str:
    return decimal(length, places) + "″"


def signed(modifier: int) -> str:
    return f"{modifier:+}".replace("-", "−") if modifier else "0"


def counted(count: int, one: str, many: str = "") -> str:
    """'1 rank' or '3 ranks'."""
    return f"{count} {one if count == 1 else many or one + 's'}"


def about(mean: Number, one: str, many: str = "") -> str:
    """A mean with its noun: '1 hit' or '2.5 hits'."""
    text = average(mean)
    return f"{text} {one if text == '1' else many or one + 's'}"


def roughly(mean: Number, one: str, many: str = "") -> str:
    """'about 2.5 hits', or 'under 0.01 hits'."""
    text = about(mean, one, many)
    return f"under {text[1:]}" if text.startswith("<") else f"about {text}"


def opening(text: str) -> str:
    """The same words, fit to open a sentence."""
    return text[:1].upper() + text[1:]


def listed(items: Sequence[str], last: str = "or") -> str:
    """'a, b or c'."""
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {last} {items[-1]}"


def score(needed: int | None) -> str:
    """A D6 roll as the charts write it: '4+', '6', or a dash if none will do."""
    return "–" if needed is None or needed > 6 else "6" if needed == 6 else f"{needed}+"
