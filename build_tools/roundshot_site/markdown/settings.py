"""A setting's box, with the switch that lets two players read the rule their own way."""

from html import escape

from roundshot.calculating.catalogue import find
from roundshot.inputs.fields import Numeric, Whole, YesNo
from roundshot.rules import Setting
from roundshot.words import opening
from roundshot_site.markdown.blocks import Block
from roundshot_site.markdown.rule_page import RulePage

_LONGEST_MENU = 21


def setting_box(block: Block, page: RulePage) -> str:
    """A ruling or an assumption stands open. What the rule itself gives is folded away, as few will change it."""
    shelf: dict[str, list[Setting]] = {}
    for each in page.catalogue.settings.values():
        if each.group:
            shelf.setdefault(each.group, []).append(each)
    settings = find("setting", block.name, shelf | {id: [each] for id, each in page.catalogue.settings.items()})
    first, kinds = settings[0], {_kind(each, page) for each in settings}
    kind = next((each for each in ("assumed", "ruling") if each in kinds), "")
    switches = "".join(_switch(each, page, in_group=len(settings) > 1) for each in settings)
    # A setting with no words of its own has its default reading for a text, which the switch already shows.
    texts = (each.text for each in settings if each.text != opening(each.clause(each.default)) + ".")
    text = "".join(f"<p>{escape(each)}</p>" for each in dict.fromkeys(texts))
    title, colon, _ = first.title.partition(": ") if len(settings) > 1 else (first.title, ":", "")
    title = escape(title if colon else opening(first.group.replace("-", " ")))
    if not kind:
        return page.slot(_fold(f"{title}: change {'the figures' if len(settings) > 1 else 'it'}", text + switches))
    if len(settings) > 1:
        switches = _fold("Change the figures", switches)
        text = text or "<p>These figures could not be confirmed.</p>" * (kind == "assumed")
    return page.slot(f'<div class="admonition {kind}"><p class="admonition-title">{title}</p>{text}{switches}</div>')


def _fold(summary: str, html: str) -> str:
    return f'<details class="rs-settings"><summary data-search-exclude>{summary}</summary>{html}</details>'


def _kind(setting: Setting, page: RulePage) -> str:
    if setting.origin == "ruling":
        return "ruling"
    return "assumed" * any(map(setting.is_assumed, [edition.id for edition in page.editions] or [""]))


def _switch(setting: Setting, page: RulePage, in_group: bool) -> str:
    """It is disabled until a script can act on it, and shows the site's own reading meanwhile."""
    field, id = setting.field, f' id="setting-{setting.id}"' * (setting.id not in page.settings)
    page.settings.append(setting.id)
    now, options = field.write(setting.value), setting.readings
    if isinstance(field, YesNo):
        options = options or {"yes": "Yes", "no": "No"}
    elif isinstance(field, Whole) and field.high - field.low < _LONGEST_MENU:
        options = {field.write(each): field.show(each) for each in range(field.low, field.high + 1)}
    marks = {field.write(setting.default): "usual"}
    if now not in marks:
        marks[now] = "house rule"

    label = escape(opening(field.label.rpartition(": ")[2]) if in_group else setting.question)
    if not in_group and setting.readings and any(len(text) > 5 for text in options.values()) and len(options) <= 6:
        control = f'<legend class="rs-asked">{label}</legend>' + "".join(
            f'<label class="rs-reading"><input type="radio" name="reading" value="{escape(value)}"'
            f"{' checked' * (value == now)}><span>{escape(text)}"
            f"{f' <small>{marks[value]}</small>' if value in marks else ''}</span></label>"
            for value, text in options.items()
        )
    elif options:
        menu = "".join(
            f'<option value="{escape(value)}"{" selected" * (value == now)}>{escape(text)}'
            f"{f' ({marks[value]})' if value in marks else ''}</option>"
            for value, text in options.items()
        )
        control = f'<label class="rs-number"><span>{label}</span><select name="reading">{menu}</select></label>'
    else:
        control = _stepper(setting, label, now)
    return (
        f'<roundshot-setting{id} data-setting="{setting.id}" data-site="{escape(now)}" '
        f'data-title="{escape(setting.title)}" data-search-exclude>'
        f'<form autocomplete="off"><fieldset disabled>{control}</fieldset><output></output></form></roundshot-setting>'
    )


def _stepper(setting: Setting, label: str, now: str) -> str:
    field = setting.field
    keys = "decimal" if isinstance(field, Numeric) and field.low >= 0 else "text"
    control = f'<input type="text" name="reading" inputmode="{keys}" value="{escape(now)}" aria-label="{label}">'
    if isinstance(field, Numeric):
        less = f'<button type="button" data-steps="-1" aria-label="Less: {label}">−</button>'
        control = f'{less}{control}<button type="button" data-steps="1" aria-label="More: {label}">+</button>'
    usual = f"<small>usually {escape(field.show(setting.default))}</small>"
    return f'<span class="rs-number"><span>{label} {usual}</span><span class="rs-steps">{control}</span></span>'
