"""The form and the list in the dialog where a player keeps targets."""

from collections.abc import Collection, Mapping, Sequence

from roundshot.armies.saved_targets import SavedTarget
from roundshot.inputs.fields import Field
from roundshot.render.markup import element, escape
from roundshot.rules import Edition


def target_form(
    edition: Edition, name: str, profile: Mapping[str, str], *, guessed: Collection[str] = (), editing: str = ""
) -> str:
    """`guessed` names the figures that the player did not choose, and `editing` is the id of a target to replace."""
    controls = [_control(each, field, profile[each], each in guessed) for each, field in edition.profile.items()]
    cancel = '<button type="button" data-do="list">Cancel</button>' if editing else ""
    return (
        f'<form novalidate autocomplete="off" data-edition="{escape(edition.id)}" data-editing="{escape(editing)}">'
        f'<h3 tabindex="-1">{escape(f"Edit {name}" if editing else edition.title)}</h3>'
        f'<label class="rs-name"><span>Name</span><input type="text" data-name value="{escape(name)}"></label>'
        f'{"".join(controls)}<div class="rs-buttons"><button class="rs-main">Save target</button>{cancel}</div></form>'
    )


def _control(name: str, field: Field, text: str, guessed: bool) -> str:
    common = f'name="{escape(name)}"' + " data-guessed" * guessed
    if field.control == "tick":
        box = f'<input type="checkbox" {common}{" checked" * (text == "yes")}>'
        return f'<label class="rs-ticked">{box}{escape(field.label)}</label>'
    if field.control == "menu":
        options = [
            f'<option value="{escape(value)}"{" selected" * (value == text)}>{escape(label)}</option>'
            for value, label in field.options.items()
        ]
        control = f"<select {common}>{''.join(options)}</select>"
    else:
        keys = "decimal" if field.control == "number" else "text"
        control = f'<input type="text" {common} inputmode="{keys}" value="{escape(text)}">'
    unit = field.mark_after and f" ({field.mark_after.strip()})"
    return f"<label>{element('span', field.label + unit)}{control}</label>"


def target_rows(targets: Sequence[SavedTarget]) -> str:
    return "".join(map(_row, targets))


def _row(target: SavedTarget) -> str:
    edition, preset = target
    figures = [
        field.label if field.control == "tick" else f"{field.label} {field.show(preset.fills[name])}"
        for name, field in edition.profile.items()
        if target.profile[name] not in ("no", "none")
    ]
    buttons = [
        f'<button type="button" data-do="{verb.lower()}" aria-label="{verb} {escape(preset.name)}">{verb}</button>'
        for verb in ("Edit", "Remove")
    ]
    return (
        f'<li data-edition="{escape(edition.id)}" data-id="{escape(preset.id)}">'
        f"<div>{element('b', preset.name)}{element('small', edition.title)}</div>{''.join(buttons)}"
        f"{element('p', ', '.join(figures))}</li>"
    )
