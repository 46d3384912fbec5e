"""A site that was started with the first release, and never touched since, still builds and gives its answers."""

import json
import re

import pytest

from support.sites import article, built_here, roundshot, small_site

STARTER = {
    "mkdocs.yml": """site_name: Our club
theme: material

plugins:
  - search
  - roundshot:
      # Built-in games to include: any of fantasy, warmaster and heresy.
      games: [fantasy]
      calculators: calculators
      targets: targets.csv
""",
    "targets.csv": """Name,Plural,Edition,Toughness,Wounds,Armour,Ward,Leadership,Base,Monstrous
Bog Lurker,Bog Lurkers,8th,4,3,5+,,6,40x40,yes
Town Guard,Town Guards,4th/5th,3,1,5+,,7,20x20,
""",
    "calculators/scrap_shot.py": """from typing import Annotated

from roundshot import D6, Chance, Count, Preset, Report, Whole, average, calculator, percent, roll_of, successes
from roundshot.fantasy import EIGHTH


@calculator("scrap-shot", "How much scrap dare I load?", edition=EIGHTH)
def scrap_shot(
    *,
    handfuls: Annotated[int, Whole("Handfuls", 1, 5, "Each is four shots.")] = 2,
    target: Annotated[Preset, EIGHTH.picker()] = EIGHTH.targets["orc"],
    toughness: Annotated[int, Whole("Toughness", 1, 10, "The target's Toughness.")] = 4,
) -> Report:
    shots = 4 * handfuls
    to_wound = max(2, min(6, toughness))
    unsaved = successes(shots, roll_of(4) * roll_of(to_wound))
    bursts = D6.at_most(handfuls - 1)
    return Report(
        f"About {average(unsaved.mean())} wounds on {target.plural}. The gun bursts in {percent(bursts)} of tries.",
        {"unsaved": Count("Wounds", unsaved), "bursts": Chance("Barrel bursts", bursts)},
        steps=[f"{shots} shots, hitting on 4+.", f"{to_wound}+ to wound at Strength 4."],
    )
""",
    "docs/index.md": """# Home

These are the rules that we play by.

- [Scrap shot](scrap-shot.md), our house rule for cannons
- [All calculators](calculators.md)
""",
    "docs/scrap-shot.md": """---
edition: fantasy-8th
standing: House rule
replaces: fantasy/cannons.md#grapeshot
---

# Scrap shot

!!! glance "At a glance"

    Load up to five handfuls of scrap. Each adds four shots, and makes the barrel likelier to burst.

## Firing scrap

1. Choose a target within 12″, and say how many handfuls you load.
2. Roll four dice for each handful. Each hits on 4+, at Strength 4, with no save of any kind.
3. Roll a D6. If it is lower than the number of handfuls, the cannon bursts after firing.

::: odds scrap-shot

!!! example "Worked example"

    Three handfuls cause {{ odds scrap-shot.unsaved target=orc handfuls=3 }} wounds on Orcs on average, and burst the
    barrel in {{ odds scrap-shot.bursts handfuls=3 }} of tries.
""",
}


@pytest.fixture
def club(tmp_path):
    return small_site(tmp_path, {}, files=STARTER)


@pytest.mark.slow
def test_its_pages_show_the_same_figures(club):
    site = built_here(club)
    page = article(site, "scrap-shot")
    # Eight shots, of which half hit and half of those wound. Only a 1 bursts the barrel.
    assert 'data-result="unsaved" data-exact="2"' in page
    assert 'data-result="bursts" data-exact="1/6"' in page
    assert re.search(r"cause 3(\.0)? wounds on Orcs .* in 33\.3% of", re.sub(r"<[^>]*>", "", page), re.DOTALL)
    assert {"handfuls", "target", "toughness"} <= set(re.findall(r' name="(\w+)"', page))
    assert 'href="../../scrap-shot/"' in article(site, "fantasy/cannons")


@pytest.mark.parametrize(
    ("flags", "target", "toughness", "mean"),
    [
        ("--target goblin --handfuls 3", "goblin", "3", "4"),
        ("--target bog-lurker", "bog-lurker", "4", "2"),
        ("--toughness 6", "custom", "6", "2/3"),
    ],
)
def test_its_calculator_takes_the_same_flags(club, flags, target, toughness, mean):
    answer = json.loads(roundshot("calc", "scrap-shot", *flags.split(), "--json", cwd=club).stdout)
    assert (answer["inputs"]["target"], answer["inputs"]["toughness"]) == (target, toughness)
    assert answer["results"]["unsaved"]["mean"] == mean


def test_its_own_target_outranks_one_that_was_built_in_later(club):
    (club / "targets.csv").write_text("Name,Edition,Hits,Save\nTrolls,Warmaster,7,3+\n")
    answer = json.loads(roundshot("calc", "warmaster-combat", "--target", "trolls", "--json", cwd=club).stdout)
    assert {"target": "trolls", "hits_per_stand": "7", "armour": "3+"}.items() <= answer["inputs"].items()
