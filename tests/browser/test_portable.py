"""The copy that opens from a file."""

from zipfile import ZipFile

from playwright.sync_api import expect

import roundshot
from roundshot_site.host.publish import build_zip
from support.sites import small_site
from support.widgets import address_of, agrees_with_cpython, field, live, shown_results


def test_navigation_search_and_links_work_from_a_file(page, portable):
    page.goto((portable / "index.html").as_uri())
    page.get_by_role("article").get_by_role("link", name="Cannons").click()
    field(page.locator("#misfire"), "turns").fill("1")
    assert shown_results(live(page.locator("#misfire"))) == {"destroyed": "1/18", "shots": "5/6"}
    link = address_of(page)

    page.locator('.md-header__button[for="__search"]').click()
    page.keyboard.insert_text("twinlinked")
    page.locator(".md-search-result__link").first.click()
    expect(page.locator(".rs-masthead")).to_contain_text("The Horus Heresy")
    assert page.url.startswith(portable.as_uri() + "/heresy/")

    page.goto(link)
    assert shown_results(live(page.locator("#misfire")))["destroyed"] == "1/18"


def test_every_calculator_answers_from_a_file(page, tmp_path):
    # Python starts afresh on each page of a portable copy, so they all stand on one.
    small_site(tmp_path, {"index.md": "".join(f"::: odds {id}\n\n" for id in roundshot.calculators())})
    build_zip(tmp_path / "mkdocs.yml", tmp_path / "all.zip", None)
    with ZipFile(tmp_path / "all.zip") as archive:
        archive.extractall(tmp_path / "all")
    page.goto((tmp_path / "all/index.html").as_uri())
    for id in roundshot.calculators():
        page.locator(f"#{id}").scroll_into_view_if_needed()
        assert agrees_with_cpython(page.locator(f"#{id}")), id
