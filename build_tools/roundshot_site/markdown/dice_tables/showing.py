"""Gives a dice table its Chance column and its Roll button, with all that the browser needs as data."""

import json
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from html import escape
from xml.etree.ElementTree import Element, SubElement

from roundshot.dice import Die
from roundshot.words import exact, share, signed
from roundshot_site.markdown.dice_tables.finding import marks_in
from roundshot_site.markdown.dice_tables.reading import Chart, NotRollable, read_chart, roll_in


def add_odds(root: Element, slot: Callable[[str], str]) -> None:
    """Cells must still hold their Markdown. `slot` keeps some HTML from being read as Markdown."""
    for parent, table in [(holder, each) for holder in root.iter() for each in holder.findall("table")]:
        if table.find("thead") is None:
            continue
        id, opted_out = _take_marks(parent, table)
        headings, *rows = [[(cell.text or "").strip() for cell in row] for row in table.iter("tr")]
        named = table
        if not opted_out and len(headings) > 1 and (roll := roll_in(headings[0])):
            # The build has already said why such a table stays plain.
            with suppress(NotRollable):
                named = _with_odds(table, read_chart(roll, rows), slot)
                parent[list(parent).index(table)] = named
        if id:
            named.set("id", id)


def _take_marks(parent: Element, table: Element) -> tuple[str, bool]:
    """With no blank line above them, Markdown has taken them for a last row."""
    body, at = table[-1], list(parent).index(table) + 1
    if len(body) and (marks := marks_in("".join(body[-1].itertext()))):
        del body[-1]
        return marks
    if at < len(parent) and (after := parent[at]).tag == "p":
        first, _, after_it = (after.text or "").partition("\n")
        if marks := marks_in(first):
            after.text = after_it
            if not after_it:
                parent.remove(after)
            return marks
    return "", False


def _with_odds(table: Element, chart: Chart, slot: Callable[[str], str]) -> Element:
    die = chart.roll.die
    heading, *rows = table.iter("tr")
    SubElement(heading, "th", {"class": "rs-chance"}).text = "Chance"
    ways = Counter[int]()
    for score, weight in die.items():
        ways[chart.row_for(score)] += weight
    for at, row in enumerate(rows):
        cell = SubElement(row, "td", {"class": "rs-chance"})
        if any(span.row == at for span in chart.spans):
            fraction, text = _chance(ways[at], die)
            cell.set("data-exact", fraction)
            cell.text = escape(text)
    box = Element("div", {"class": "rs-dice-table"})
    box.append(table)
    SubElement(box, "p").text = slot(_controls(chart, die))
    return box


def _chance(ways: int, die: Die) -> tuple[str, str]:
    return exact(Fraction(ways, die.total)), share(ways, die.total)


def _controls(chart: Chart, die: Die) -> str:
    step, first, last = chart.roll.step, chart.spans[0], chart.spans[-1]
    # Far enough each way that every roll lands on the end row.
    reach = -(-max(die.highest - first.high, last.low - die.lowest, 1) // step) * step
    modifiers = range(-reach, reach + 1, step)
    lands = {score: chart.row_for(score) for score in range(die.lowest - reach, die.highest + reach + 1)}
    totals = {0}
    for modifier in modifiers:
        ways = Counter[int]()
        for score, weight in die.items():
            ways[lands[score + modifier]] += weight
        totals.update(ways.values())
    data = {
        "dice": chart.roll.dice,
        "bonus": chart.roll.bonus,
        "ways": list(die.items()),
        "modifiers": [[each, signed(each)] for each in modifiers],
        "least": die.lowest - reach,
        "rows": list(lands.values()),
        "chances": {total: _chance(total, die) for total in sorted(totals)},
        "allowed": f"Use a {'whole number' if step == 1 else f'multiple of {step}'} from {signed(-reach)} to +{reach}.",
    }
    return (
        f'<div class="rs-table-roll" data-odds="{escape(json.dumps(data, separators=(",", ":")))}" data-search-exclude>'
        f'<button type="button" data-roll>Roll {chart.roll.name}</button>'
        '<span class="rs-modifier" aria-hidden="true">Modifier</span><span class="rs-stepper">'
        '<button type="button" data-by="-1" tabindex="-1" aria-label="Decrease">−</button>'
        '<input type="text" value="0" aria-label="Modifier" autocomplete="off" enterkeyhint="done">'
        '<button type="button" data-by="1" tabindex="-1" aria-label="Increase">+</button>'
        "</span><output></output></div>"
    )
