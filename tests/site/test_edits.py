"""A served site that follows an edit must be the site that a whole build would make."""

import sys
from shutil import copytree

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import PluginError

from roundshot_site.markdown.rule_page import plain_text
from support.made_up_club import RULE
from support.servers import serving, wait_for_text
from support.sites import article, small_site

pytestmark = pytest.mark.slow
EIGHTH = "---\nedition: fantasy-8th\n---\n\n"
PAGES = {
    "index.md": "# Home\n\nA grog is handy. See [the volley](volley.md#firing).\n\n::: odds misfire\n",
    "volley.md": f"{EIGHTH}# Volley\n\n## Firing\n\n{RULE}",
    "uses.md": f"{EIGHTH}# Uses\n\nAbout {{{{ odds scrap-volley.kills }}}} fall.\n\n!!! ruling\n\n    It hides.\n",
    "house.md": "---\nsets:\n  misfire-destroyed: 1\n---\n\n# Steady crews\n",
    "glossary.md": "# Glossary\n\n## Grog\n\nA drink.\n",
    "lists.md": "# Lists\n\n::: list rulings\n\n::: list calculators\n",
}


def served(club, out):
    config = load_config(str(club / "mkdocs.yml"), site_dir=str(out))
    config.plugins.on_startup(command="serve", dirty=False)
    build(config)
    return config.plugins["roundshot"].edits


def edit(club, path, old, new):
    text = (club / "docs" / path).read_text("utf-8")
    assert old in text
    (club / "docs" / path).write_text(text.replace(old, new), "utf-8")


def finish(edits):
    while edits.step():
        pass


def files_in(site):
    return {path.relative_to(site): path.read_bytes() for path in site.rglob("*") if path.is_file()}


@pytest.fixture
def club(tmp_path):
    return small_site(tmp_path / "club", PAGES)


def test_each_kind_of_edit_gives_the_files_of_a_whole_build(club, tmp_path):
    edits, stages = served(club, tmp_path / "served"), []
    for at, changes in enumerate(
        [
            [("uses.md", "It hides", "It chokes"), ("volley.md", "# Volley", "# Scrap volley")],
            [("glossary.md", "A drink", "A strong drink")],
            [("house.md", "destroyed: 1", "destroyed: 3"), ("volley.md", ">= 5", ">= 4")],
            [("house.md", "Steady crews", "Shaky crews"), ("index.md", "See", "\n\n::: odds warmaster-combat\n\nSee")],
        ]
    ):
        for change in changes:
            edit(club, *change)
            assert edits.notice()
            edits.begin()
        finish(edits)
        copytree(club, tmp_path / f"club-{at}")
        stages.append(files_in(tmp_path / "served"))
    # Only now, as MkDocs gives every build in a process the same plugin.
    for at, followed in enumerate(stages):
        served(tmp_path / f"club-{at}", tmp_path / str(at))
        whole = files_in(tmp_path / str(at))
        assert [path for path in whole.keys() | followed.keys() if whole.get(path) != followed.get(path)] == []


def test_only_what_an_edit_affects_is_written_and_a_page_that_is_asked_for_comes_first(club, tmp_path):
    edits = served(club, site := tmp_path / "served")
    (site / "house/index.html").write_text("left alone")
    edit(club, "uses.md", "About", "Roughly")
    assert edits.notice()
    edits.begin()
    finish(edits)
    assert (site / "house/index.html").read_text() == "left alone"

    edit(club, "volley.md", ">= 5", ">= 4")
    assert edits.notice()
    edits.begin()
    edits.prepare("uses/index.html")
    # Half of twelve dice.
    assert "Roughly 6 fall" in plain_text(article(site, "uses"))


def test_a_mistake_is_reported_until_it_is_put_right_and_a_new_page_needs_a_whole_build(club, tmp_path):
    edits = served(club, site := tmp_path / "served")
    edit(club, "volley.md", "kills =", "kills = =")
    for was_edited in (True, False):
        assert edits.notice() is was_edited
        with pytest.raises(PluginError, match=r"volley\.md:12"):
            edits.begin()
    edit(club, "volley.md", "kills = = count(shots D6 >= 5)", "kills = count(shots D6 >= 3)")
    assert edits.notice()
    edits.begin()
    edits.prepare("uses/index.html")
    assert "About 8 fall" in plain_text(article(site, "uses"))

    (club / "docs/new.md").write_text("# New")
    assert edits.notice() is None


def test_an_edit_that_breaks_another_page_is_shown_in_the_browser_until_it_is_put_right(club):
    with serving(sys.executable, "-m", "roundshot_site.cli", "serve", ".", "--port", "{port}", cwd=club) as site:
        edit(club, "volley.md", "kills =", "slain =")
        assert "uses.md:7" in wait_for_text(f"{site}volley/", "The site did not build")
        edit(club, "uses.md", ".kills }} fall", ".slain }} tumble")
        wait_for_text(f"{site}search/search_index.json", "4 tumble")
        assert "did not build" not in wait_for_text(f"{site}uses/", "tumble")
