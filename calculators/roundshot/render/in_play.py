"""What an answer says of the rules that it is played by: a house rule, a player's own reading, or a link's."""

import json
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from roundshot.answers.report import Report
from roundshot.calculating.catalogue import HouseRule
from roundshot.calculating.what_matters import Weighed
from roundshot.render.markup import button, element, escape
from roundshot.rules import Setting
from roundshot.words import listed


class Site(NamedTuple):
    """`root` is the way from a page to the site's root, and `rulings` the address of How we play it, if any."""

    root: str = ""
    house_rules: Mapping[str, HouseRule] = MappingProxyType({})
    rulings: str = ""

    def reading(self, setting: Setting, choices: Mapping[str, str] = MappingProxyType({})) -> Any:
        """How this site plays a setting, or how a player with these choices does."""
        house = self.house_rules.get(setting.id)
        text = choices.get(setting.id, house and house.value)
        return setting.default if text is None else setting.field.read(setting.id, text)

    def link(self, url: str, text: str) -> str:
        return f'<a href="{escape(self.root + url)}">{escape(text)}</a>'

    def link_to(self, setting: Setting, text: str) -> str:
        return self.link(f"{self.rulings}#setting-{setting.id}", text) if self.rulings else escape(text)


def readings_html(report: Report, site: Site, mine: Mapping[str, str] | None = None) -> str:
    """`mine` is the player's own choices, and is given only when the answer is played by a link's."""
    played = report.settings
    apart = [each for each, value in played.items() if value != site.reading(each)]
    housed = (site.house_rules[each.id] for each in played if each.id in site.house_rules and each not in apart)
    pages = [site.link(url, title) for url, title in {rule.url: rule.title for rule in housed}.items()]
    differing = [each for each, value in played.items() if mine is not None and value != site.reading(each, mine)]

    lines = [f"<b>House rule:</b> {listed(pages, 'and')}."] if pages else []
    if named := dict.fromkeys([*apart, *differing]):
        clauses = "; ".join([site.link_to(each, each.clause(played[each])) for each in named])
        lines.append(f"<b>{'Your' if mine is None else 'This link’s'} reading:</b> {clauses}.")
    html = "".join([f'<p class="rs-played-by">{line}</p>' for line in lines])
    if not differing or mine is None:
        return html
    # Adopting the site's own reading is having no choice at all.
    changes = {each.id: each.field.write(played[each]) if each in apart else None for each in differing}
    yours = "; ".join([each.clause(site.reading(each, mine)) for each in differing])
    adopt = button("Adopt", f'data-do="adopt" value="{escape(json.dumps(changes))}"')
    use_mine = button("Use mine", 'data-do="use-mine"')
    return (
        f'{html}<div class="rs-played-by">{element("p", f"As you play it, {yours}.")}<div class="rs-row rs-tools">'
        f"{adopt}{use_mine}</div></div>"
    )


def matters_html(weighed: Sequence[Weighed], site: Site) -> str:
    """Each setting with the answer under its other readings, those that would change it first."""
    by_setting: dict[Setting, list[Weighed]] = {}
    for each in weighed:
        by_setting.setdefault(each.setting, []).append(each)
    entries, idle = [], []
    for setting, others in by_setting.items():
        title = site.link_to(setting, setting.title)
        # A weapon has many figures, and a line for each that changes nothing would bury the rest.
        if setting.group and not any(each.matters for each in others):
            idle.append(title)
        else:
            entries.append(f"<li>{title}. {escape(' '.join([each.sentence for each in others]))}</li>")
    if idle:
        entries.append(f"<li>No change from a slightly different figure: {'; '.join(idle)}.</li>")
    return f"{element('p', 'Does it matter?', 'rs-heading')}<ul>{''.join(entries)}</ul>" if entries else ""
