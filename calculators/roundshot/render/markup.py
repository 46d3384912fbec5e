"""Small pieces of HTML. Every text passes through `escape` here, so that a player's words stay words."""

from collections.abc import Iterable, Mapping

from roundshot.answers.report import Table

_WORDY = 20


def escape(text: str) -> str:
    # The standard library's html package would load 2,000 named entities into every browser for this.
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def element(tag: str, text: str, style: str = "") -> str:
    opening = f'{tag} class="{style}"' if style else tag
    return f"<{opening}>{escape(text)}</{tag}>"


def items(tag: str, texts: Iterable[str]) -> str:
    inside = "".join([f"<li>{escape(text)}</li>" for text in texts])
    return f"<{tag}>{inside}</{tag}>" if inside else ""


def options(labels: Mapping[str, str], chosen: str | None, more: Mapping[str, str] | None = None) -> str:
    """What goes inside a menu. `more` has, by value, any further attributes."""
    more = more or {}
    return "".join(
        f'<option value="{escape(value)}"{" selected" * (value == chosen)}{more.get(value, "")}>'
        f"{escape(label)}</option>"
        for value, label in labels.items()
    )


def button(label: str, does: str, *, name: str = "", style: str = "", pressed: bool | None = None) -> str:
    """`does` is the attributes by which the page knows it. `name` is for a screen reader, if not the label."""
    attributes = {"aria-label": name, "class": style, "aria-pressed": "" if pressed is None else str(pressed).lower()}
    more = "".join([f' {attribute}="{escape(text)}"' for attribute, text in attributes.items() if text])
    return f'<button type="button" {does}{more}>{escape(label)}</button>'


def table(content: Table, style: str = "") -> str:
    width, caption = len(content.header), escape(content.caption)
    whole = [row for row in content.rows if len(row) == width]
    # Numbers are centred, but sentences read better from the left.
    wordy = [
        ' class="rs-words"' * any(len(row[at]) > _WORDY and " " in row[at] for row in whole) for at in range(width)
    ]
    header = "".join(
        [f'<th scope="col"{kind}>{escape(cell)}</th>' for cell, kind in zip(content.header, wordy, strict=True)]
    )
    rows = []
    for first, *rest in content.rows:
        cells = [f"<td{kind}>{escape(cell)}</td>" for cell, kind in zip(rest, wordy[1:], strict=False)]
        if rest and len(rest) + 1 < width:
            cells[-1] = f'<td class="rs-words" colspan="{width - len(rest)}">{escape(rest[-1])}</td>'
        rows.append(f'<tr><th scope="row">{escape(first)}</th>{"".join(cells)}</tr>')
    # The wrapper may scroll, so a keyboard must be able to reach it.
    return (
        f'<div class="rs-scroll" role="group" aria-label="{caption}" tabindex="0"><table class="rs-table {style}">'
        f"<caption>{caption}</caption><thead><tr>{header}</tr></thead><tbody>{''.join(rows)}</tbody></table></div>"
    )
