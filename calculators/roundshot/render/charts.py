"""Bar and line charts as inline SVG. Across is in percent and up is in pixels, so text keeps its size at any width."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from roundshot.answers.report import Chance, Count, Outcomes, Result
from roundshot.render.bars import bars
from roundshot.render.markup import element, escape
from roundshot.words import decimal, share

_MOST_BARS = 12
_TOP, _FOOT, _HEIGHT = 16, 80, 100


def bar_charts(count: Count) -> str:
    """Both readings of a distribution. The page shows one at a time."""
    made, total = bars(count.die, _MOST_BARS), count.die.total
    exactly = [(bar.label, bar.exactly) for bar in made]
    at_least = [(f"{decimal(bar.floor)}+", bar.at_least) for bar in made]
    tallest = max([bar.exactly for bar in made])
    return (
        element("p", f"{count.label}: the chance of each number", "rs-caption rs-exactly")
        + _bar_chart("exactly", count.label, exactly, tallest, total)
        + element("p", f"{count.label}: the chance of each number or more", "rs-caption rs-at-least")
        + _bar_chart("at-least", count.label, at_least, total, total)
    )


def _bar_chart(reading: str, title: str, columns: Sequence[tuple[str, int]], tallest: int, total: int) -> str:
    slot = 100 / max(len(columns), 5)
    left = 50 - slot * len(columns) / 2
    shapes, spoken = [], []
    for index, (label, weight) in enumerate(columns):
        height, middle = max(1.0, (_FOOT - _TOP) * (weight / tallest)), left + slot * (index + 0.5)
        chance = escape(share(weight, total, 0))
        shapes.append(
            f'<rect x="{middle - 0.4 * slot:.1f}%" y="{_FOOT - height:.1f}" width="{0.8 * slot:.1f}%" '
            f'height="{height:.1f}" rx="2"/><text class="rs-over" x="{middle:.1f}%" y="{_FOOT - height - 4:.1f}">'
            f'{chance}</text><text x="{middle:.1f}%" y="{_FOOT + 15}">{label}</text>'
        )
        spoken.append(f"{label}: {chance}")
    return _svg(f"rs-bars rs-{reading}", f"{escape(title)}. {', '.join(spoken)}", "".join(shapes))


def chance_bars(chances: Sequence[Chance]) -> str:
    """For an answer with no distribution: each chance as a bar."""
    total = 10**6
    weights = [
        min(total - 1, max(1, int(each.value * total))) if 0 < each.value < 1 else int(each.value * total)
        for each in chances
    ]
    columns = [(escape(each.label), weight) for each, weight in zip(chances, weights, strict=True)]
    return _bar_chart("chances", "Chances", columns, total, total)


def outcome_bars(name: str, result: Outcomes) -> str:
    """Words are too long to stand under a bar, so each has a row."""
    rows = [
        f'<li style="--rs-share:{100 * float(each.value / result.value):.0f}%">{element("span", text)} '
        f'<b data-outcome="{escape(text)}" data-exact="{each.exact}">{escape(each.text)}</b></li>'
        for text, each in result.apart().items()
    ]
    caption = element("p", f"{result.label}: the chance of each", "rs-caption")
    return f'{caption}<ul class="rs-outcomes" data-outcomes="{escape(name)}">{"".join(rows)}</ul>'


def line_chart(title: str, result: Result, points: Sequence[tuple[Fraction, str, Fraction]], now: Fraction) -> str:
    """`points` are a field's value, that value as a player reads it, and the result there."""
    low, span = points[0][0], points[-1][0] - points[0][0] or 1
    highest = max([value for _, _, value in points])
    lowest = min(Fraction(0), *[value for _, _, value in points])
    height = max(Fraction(0), highest) - lowest or 1
    places = [
        (8 + 84 * float((at - low) / span), _FOOT - (_FOOT - _TOP) * float((value - lowest) / height))
        for at, _, value in points
    ]
    shapes = [f'<line class="rs-grid" x1="4%" x2="96%" y1="{_FOOT}" y2="{_FOOT}"/>']
    shapes += [f'<line x1="{x:.1f}%" y1="{y:.1f}" x2="{u:.1f}%" y2="{v:.1f}"/>' for (x, y), (u, v) in pairwise(places)]
    # The current value is labelled first, then the peak, then any others that have room.
    order = sorted(range(len(points)), key=lambda index: (points[index][0] != now, points[index][2] != highest))
    labelled: list[float] = []
    for index in order:
        (at, label, value), (x, y) = points[index], places[index]
        style = ' class="rs-now" r="5"' if at == now else ' r="2.5"'
        shapes.append(f'<circle cx="{x:.1f}%" cy="{y:.1f}"{style}/>')
        if all(abs(x - other) > 14 for other in labelled):
            labelled.append(x)
            shapes.append(
                f'<text class="rs-over" x="{x:.1f}%" y="{y - 7:.1f}">{escape(result.write(value))}</text>'
                f'<text x="{x:.1f}%" y="{_FOOT + 15}">{escape(label)}</text>'
            )
    spoken = ", ".join([f"{label}: {result.write(value)}" for _, label, value in points])
    return _svg("rs-line", escape(f"{title}. {spoken}"), "".join(shapes))


def _svg(style: str, spoken: str, shapes: str) -> str:
    return f'<svg class="{style}" width="100%" height="{_HEIGHT}" role="img" aria-label="{spoken}">{shapes}</svg>'
