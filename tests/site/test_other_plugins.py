"""A club's other plugins, templates and theme settings either work with Roundshot or stop the build by name."""

import json
import re
from html.parser import HTMLParser

import pytest

from support.sites import article, built_here, refusal, small_site

# One misfire in three on the chart, after one shot in six.
PAGE = "# Guns\n\nIt bursts in {{ odds misfire.destroyed load=full-charge turns=1 }} of tries.\n\n::: odds misfire\n"


def club(folder, before="", theme="", template=None, pages=None):
    config = f"site_name: Test Club\ntheme: {{name: material, custom_dir: own, {theme}}}\n"
    config += f"plugins: [{before}search, roundshot: {{compile: false}}]\n"
    files = {"mkdocs.yml": config, "own/main.html": '{% extends "base.html" %}' + (template or "")}
    return small_site(folder, {"index.md": PAGE} | (pages or {}), files=files)


def tags(page):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append({"tag": tag, **dict(attributes)})
    parser.feed(page.read_text("utf-8"))
    return found


def settings(page):
    return json.loads(re.search(r"__config[^>]*>(\{.*?)</script>", page.read_text("utf-8"))[1])


def check_wired(page):
    """The page names Python, our script, our styles, our search and the licences, and each is where it says."""
    found = tags(page)
    assert [tag for tag in found if "charset" in tag] == [found[2]] == [{"tag": "meta", "charset": "utf-8"}]
    assert "worker" in json.loads(next(tag["content"] for tag in found if tag.get("name") == "roundshot-python"))
    prose = [tag["class"].split() for tag in found if tag["tag"] in ("article", "div") and "class" in tag]
    assert {"rs-page" in classes for classes in prose if "md-typeset" in classes} == {True}
    named = [tag.get("src") or tag.get("href") or "" for tag in found] + [settings(page)["search"]]
    ours = {path.split("/")[-1].partition(".")[0]: path for path in named if "assets/roundshot/" in path}
    assert {"page", "style", "search", "licences"} <= ours.keys()
    assert all((page.parent / path).is_file() for path in ours.values())


def test_minify_listed_first(tmp_path):
    site = built_here(club(tmp_path, "minify: {minify_html: true}, "))
    assert "<meta charset=utf-8>" in (site / "index.html").read_text("utf-8")
    check_wired(site / "index.html")
    assert "assets/roundshot/search." in settings(site / "404.html")["search"]


@pytest.mark.parametrize("meta", ['<meta charset="UTF-8" />', "<META CHARSET='iso-8859-1'>", ""])
def test_a_template_with_its_own_charset(tmp_path, meta):
    check_wired(built_here(club(tmp_path, template=f"{{% block site_meta %}}{meta}{{% endblock %}}")) / "index.html")


def test_a_template_with_no_footer_still_links_to_the_licences(tmp_path):
    check_wired(built_here(club(tmp_path, template="{% block footer %}{% endblock %}")) / "index.html")


@pytest.mark.parametrize(("block", "lost"), [("scripts", "the theme's script"), ("config", "the theme's settings")])
def test_a_missed_hook_fails_the_build(tmp_path, caplog, block, lost):
    said = refusal(club(tmp_path, template=f"{{% block {block} %}}{{% endblock %}}"), caplog)
    assert f": Roundshot cannot find {lost} in the finished page" in said


def test_a_page_with_a_template_of_its_own_needs_a_head_only_for_a_calculator(tmp_path, caplog):
    folder = club(tmp_path, pages={"poster.md": "---\ntemplate: bare.html\n---\n" + PAGE})
    (folder / "own/bare.html").write_text("{{ page.content }}")
    assert "poster.md: Roundshot cannot find <head>" in refusal(folder, caplog)
    (folder / "docs/poster.md").write_text("---\ntemplate: bare.html\n---\n# Tuesdays\n")
    assert "Tuesdays" in (built_here(folder) / "poster/index.html").read_text("utf-8")


def test_macros_listed_first(tmp_path):
    html = article(
        built_here(club(tmp_path, "macros, ", pages={"sums.md": PAGE + "\nTwo dice: {{ 2 * 6 }}.\n"})), "sums"
    )
    assert "5.6%" in html.partition("It bursts in")[2].partition("of tries")[0]
    assert "Two dice: 12." in html


def test_a_blog_post_and_its_excerpt_may_hold_a_calculator(tmp_path):
    post = {"blog/index.md": "# News\n", "blog/posts/guns.md": f"---\ndate: 2026-03-01\n---\n{PAGE}"}
    site = built_here(club(tmp_path, "blog, ", pages=post))
    for path in ("blog/2026/03/01/guns", "blog", "blog/archive/2026"):
        check_wired(site / path / "index.html")
        html = (site / path / "index.html").read_text("utf-8")
        assert (html.count('data-calculator="misfire"'), "5.6%" in html, "{{" in html) == (1, True, False)


def test_a_clubs_colour_keeps_light_and_dark_and_our_accent(tmp_path):
    found = tags(built_here(club(tmp_path, theme="palette: {primary: green}")) / "index.html")
    keys = [f"data-md-color-{part}" for part in ("scheme", "primary", "accent")]
    assert [[tag[key] for key in keys] for tag in found if tag.get("name") == "__palette"] == [
        ["default", "green", "custom"],
        ["slate", "green", "custom"],
    ]


def test_a_missing_page_says_what_to_do(reference):
    page = (reference / "404.html").read_text("utf-8")
    assert 'Search for the rule, or go to the <a href="/roundshot/">home page</a>' in page
