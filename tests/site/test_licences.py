"""A site carries the licence of all that it ships, and the notice of each game that it covers."""

import re
from html import unescape

import pytest

from support.sites import built_here, small_site

# A line from each text, which no summary of it would have.
TEXTS = (
    "The Roundshot contributors",
    "Martin Donath",
    "Pictogrammers Free License",
    "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION",
    "Fonticons, Inc.",
    "Zeno Rocha",
    "3.2. Distribution of Executable Form",
    "Emscripten authors",
    "Rich Felker",
    "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
    "Thai Open Source Software Center",
    "Jean-loup Gailly",
    "Stefan Krah",
    "Lars Heuer",
)


@pytest.mark.parametrize(("copy", "page"), [("reference", "fantasy/cannons/index.html"), ("portable", "glossary.html")])
@pytest.mark.slow
def test_the_footer_leads_to_the_licence_texts_and_they_lead_home(request, copy, page):
    site = request.getfixturevalue(copy)
    footer = (site / page).read_text("utf-8").rpartition("<footer")[2]
    licences = (site / page).parent / re.search(r'<a href="([^"]+)">Licences</a>', footer)[1]
    html = licences.read_text("utf-8")
    assert [line for line in TEXTS if line not in unescape(html)] == []
    home = (licences.parent / re.search(r'<a href="([^"]+)"', html)[1]).resolve()
    assert home == (site / "index.html" if copy == "portable" else site).resolve()


@pytest.mark.parametrize(
    ("page", "settings", "notices"),
    [
        ("# Our own game\n", "", 0),
        ("# Home\n", "games: [warmaster]", 1),
        ("---\nedition: fantasy-8th\n---\n# Home\n", "", 1),
        ("# Home\n\n::: odds misfire\n", "", 1),
    ],
)
@pytest.mark.slow
def test_games_workshops_notice_is_only_on_a_site_with_its_games(tmp_path, page, settings, notices):
    folder = small_site(tmp_path, {"index.md": page, "us.md": "# Us\n"}, f"compile: false, {settings}")
    with (folder / "mkdocs.yml").open("a") as config:
        config.write("copyright: Made by Test Club\n")
    footer = (built_here(folder) / "us/index.html").read_text("utf-8").rpartition("<footer")[2]
    assert footer.count("not endorsed by Games Workshop") == notices
    assert "Made by Test Club" in footer
