"""The lists on "How we play it": a club's house rules, a player's choices, and another player's."""

from collections.abc import Iterable
from typing import Any

from roundshot.render.markup import button, escape
from roundshot.rules import Setting
from roundshot.words import opening


def link(text: str, href: str) -> str:
    return f'<a href="{escape(href)}">{escape(text)}</a>' if href else escape(text)


def reading(setting: Setting, value: Any, href: str, aside: str, can_reset: bool = False) -> str:
    """One line of a list. `href` leads to the setting's rule, and `aside` is HTML."""
    reset = button("Reset", f'data-reset="{setting.id}"', name=f"Reset: {setting.title}") * can_reset
    return f"<li><p><b>{link(opening(setting.clause(value)), href)}</b><small>{aside}</small></p>{reset}</li>"


def instead(lead: str, setting: Setting, value: Any) -> str:
    return escape(f"{lead} {setting.clause(value)}.")


def readings(lines: Iterable[str]) -> str:
    inside = "".join(lines)
    return f'<ul class="rs-readings">{inside}</ul>' if inside else ""
