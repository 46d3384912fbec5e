"""Links that need every page: between a house rule and the rule that it changes, and to a rule by its name."""

import posixpath
import re
from collections.abc import Mapping
from html import escape
from urllib.parse import urljoin

from roundshot.errors import quoted, suggestion
from roundshot.words import listed, opening
from roundshot_site.errors import BuildError
from roundshot_site.markdown.rule_page import HEADING, RulePage, plain_text

_LINK = re.compile(
    r'(?P<opening><a href="(?P<page>[^"#?:]*)#)(?P<id>[^"]+)(?P<rest>"[^>]*>(?P<words>.*?)</a>)', re.DOTALL
)


def land_on_rules(page: RulePage, by_url: Mapping[str, RulePage]) -> None:
    """`[stand and fire](#stand-and-fire)` means the rule, though its widget has that id. "Try it" means the widget."""

    def landed(link: re.Match[str]) -> str:
        other = by_url.get(urljoin(f"/{page.url}", link["page"]).removeprefix("/"))
        heading = other and link["id"] in other.widgets and heading_above(other, link["id"])
        if heading and set() < _stems(link["words"]) <= _stems(heading["text"]):
            return link["opening"] + heading["id"] + link["rest"]
        return link[0]

    page.html = _LINK.sub(landed, page.html)


def _stems(html: str) -> set[str]:
    return {word[:4] for word in re.findall(r"\w+", plain_text(html).lower())} - {"the", "rule"}


def heading_above(page: RulePage, id: str) -> re.Match[str] | None:
    return [None, *HEADING.finditer(page.html.partition(f' id="{id}"')[0])][-1]


def link_both_ways(house_rule: RulePage) -> None:
    """A page may replace a rule, change its settings, or both. Each rule says so once, under its heading."""
    changes: dict[tuple[RulePage, str], list[str]] = {}
    replaced = []
    for named in house_rule.listed("replaces"):
        path, _, anchor = named.partition("#")
        original = _page_called(path, house_rule)
        heading = _heading(original, anchor, house_rule)
        replaced.append((original, heading["id"] if heading else ""))
        changes[replaced[-1]] = []
    clauses = {id: _clause(house_rule, id) for id in house_rule.sets}
    for id in clauses:
        for original in (each for each in house_rule.site.values() if id in each.settings and each is not house_rule):
            heading = heading_above(original, f"setting-{id}")
            changes.setdefault((original, heading["id"] if heading else ""), []).append(clauses[id])

    originals: dict[str, list[str]] = {}
    for (original, anchor), changed in changes.items():
        heading = _heading(original, anchor, house_rule)
        section = plain_text(heading["text"]) if heading and heading["level"] != "1" else ""
        verb = "replaces" if (original, anchor) in replaced else "changes"
        there = f'<a href="{original.link_to(house_rule)}">{escape(house_rule.title)}</a>'
        _put_under(original, heading, f"A house rule {verb} this: {there}.", *changed)
        name = escape(f"{original.title}: {section}" if section else original.title)
        originals.setdefault(verb, []).append(
            f'<a href="{house_rule.link_to(original, section and anchor)}">{name}</a>'
        )
    said = [f"This {verb} {listed(links, 'and')}." for verb, links in originals.items()]
    if said or clauses:
        _put_under(house_rule, HEADING.search(house_rule.html), *said, *clauses.values())


def _clause(house_rule: RulePage, id: str) -> str:
    setting, value = house_rule.catalogue.settings[id], house_rule.catalogue.house_rules[id].value
    return escape(opening(setting.clause(setting.field.read(id, value)))) + "."


def _page_called(path: str, house_rule: RulePage) -> RulePage:
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(house_rule.path), path))
    stem = path.strip("/")
    for candidate in (path, beside, f"{stem}.md", f"{stem}/index.md"):
        if (page := house_rule.site.get(candidate)) and page is not house_rule:
            return page
    hint = suggestion(path, house_rule.site)
    raise BuildError(
        f"{house_rule.path}, front matter: it replaces {quoted(path)}, but the site has no such page.{hint} "
        "A built-in page needs its game under 'games' in mkdocs.yml."
    )


def _heading(page: RulePage, anchor: str, house_rule: RulePage) -> re.Match[str] | None:
    """The heading with this anchor, or above the widget with it."""
    headings = list(HEADING.finditer(page.html))
    if not anchor:
        return next(iter(headings), None)
    if anchor in page.widgets:
        return heading_above(page, anchor)
    by_id = {heading["id"]: heading for heading in headings}
    if anchor not in by_id:
        hint = suggestion(anchor, by_id) or f" It has {', '.join(by_id)}."
        raise BuildError(f"{house_rule.path}, front matter: {page.path} has no heading {quoted(anchor)}.{hint}")
    return by_id[anchor]


def _put_under(page: RulePage, heading: re.Match[str] | None, *sentences: str) -> None:
    at = heading.end() if heading else 0
    page.html = f'{page.html[:at]}\n<p class="rs-replaced">{" ".join(sentences)}</p>{page.html[at:]}'
