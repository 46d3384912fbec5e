"""The guide's reference tables, written from the code so that they cannot fall behind it."""

import inspect
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from html import escape
from pkgutil import resolve_name
from types import FunctionType

import click
from markdown import markdown

import roundshot
from roundshot.answers.report import Count
from roundshot.calculating.catalogue import find
from roundshot.rules import Setting
from roundshot_site.markdown.blocks import Block
from roundshot_site.markdown.rule_page import RulePage


def reference(block: Block, page: RulePage) -> str:
    text = "\n".join(find("reference", block.name, _REFERENCES)(page))
    # The page's own fenced code was set aside before any block was read.
    return re.sub(
        r"(?s)```.*?```", lambda code: page.slot(markdown(code[0], extensions=["pymdownx.superfences"])), text
    )


def _cell(text: str) -> str:
    return escape(text, quote=False).replace("|", "&#124;")


def _calculators(page: RulePage) -> Iterator[str]:
    for id, calculator in sorted(page.catalogue.calculators.items()):
        report = calculator()
        yield from (f"## `{id}`", "", _cell(calculator.question), "", "| Field | Default | Meaning |", "|---|---|---|")
        for name, field in calculator.fields.items():
            yield f"| `{name}` | {_cell(report.inputs[name])} | {_cell(f'{field.help} Use {field.allowed}.')} |"
        results = [f"`{name}`" + " (a distribution)" * isinstance(each, Count) for name, each in report.results.items()]
        yield from ("", f"Results with these defaults: {', '.join(results)}.", "")


def _signature(name: str, thing: Callable[..., object]) -> str:
    parameters = inspect.signature(thing).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    # A function or a factory as a default has no spelling of its own, only an address in memory.
    return name + re.sub(r"=<(?:factory|function .*? at \w+)>", "=...", str(inspect.Signature(bare)))


def _described(thing: object) -> str:
    """A docstring as Markdown, with its examples in a code block."""
    return re.sub(r"(?s)(>>> .*)", r"```python\n\1\n```", inspect.getdoc(thing) or "")


def _library(_: RulePage) -> Iterator[str]:
    for name in sorted(roundshot.__all__, key=lambda name: (name[0].isupper(), name)):
        thing = getattr(roundshot, name)
        if not callable(thing):
            continue
        yield from (f"### `{name}` {{ #{'class-' * inspect.isclass(thing)}{name.lower()} }}", "")
        yield from ("```python", _signature(name, thing), "```", "", _described(thing), "")
        if members := list(_members(thing)):
            yield from ("| Member | What it gives |", "|---|---|", *members, "")


def _members(thing: object) -> Iterator[str]:
    """A row for each of a class's own methods and properties that says what it does."""
    for name, member in vars(thing).items():
        is_property = isinstance(member, property | cached_property)
        if not name.startswith("_") and (is_property or isinstance(member, FunctionType | classmethod | staticmethod)):
            shown = name if is_property else _signature(name, getattr(thing, name))
            if said := (member.__doc__ or "").partition("\n\n")[0]:
                yield f"| `{shown}` | {' '.join(said.split())} |"


def _commands(_: RulePage) -> Iterator[str]:
    # By name, as the commands are what build the site.
    for name, command in resolve_name("roundshot_site.cli:roundshot_command").commands.items():
        context = click.Context(command, info_name=f"roundshot {name}", terminal_width=76)
        yield from (f"## `roundshot {name}`", "", "```text", command.get_help(context), "```", "")


def _blocks(page: RulePage) -> Iterator[str]:
    yield from ("| Block | Its ids |", "|---|---|")
    for block, shelf in {"chart": [*page.catalogue.charts], "roll": [*page.catalogue.rollers]}.items():
        yield f"| `{block}` | {', '.join(f'`{id}`' for id in sorted(shelf))} |"


def _settings(page: RulePage) -> Iterator[str]:
    by_game = {game.name: game.settings for game in page.catalogue.games.values()}
    rest = {
        id: each for id, each in page.catalogue.settings.items() if not any(id in some for some in by_game.values())
    }
    for name, settings in (by_game | {"Others": rest}).items():
        if settings:
            yield from (f"## {_cell(name)}", "", "| Setting | Values |", "|---|---|")
            yield from (_setting_row(each) for each in settings.values())
            yield ""


def _setting_row(setting: Setting) -> str:
    usual = setting.field.write(setting.default)
    origin = {"rule": "the rule", "ruling": "our ruling", "assumed": "assumed"}[setting.origin]
    named = {value: text for value, text in setting.readings.items() if text.lower() != value}
    if len(named) > 1:
        values = "<br>".join(
            f"`{value}` {_cell(text)}" + f" ({origin})" * (value == usual) for value, text in named.items()
        )
    else:
        values = f"`{usual}` ({origin}). Use {_cell(setting.field.allowed)}"
    return f"| `{setting.id}`<br>{_cell(setting.question)} | {values} |"


_REFERENCES = {
    "blocks": _blocks,
    "calculators": _calculators,
    "settings": _settings,
    "library": _library,
    "commands": _commands,
}
