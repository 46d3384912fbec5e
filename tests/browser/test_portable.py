"""The copy that opens from a file."""

from playwright.sync_api import expect

from support.widgets import address_of, agrees_with_cpython, field, homes, live, shown_results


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


def test_every_calculator_answers_from_a_file(page, portable, reference):
    for path, id in sorted(homes(reference).values()):
        address = (portable / f"{path.rstrip('/')}.html").as_uri()
        if page.url != address:
            page.goto(address)
        assert agrees_with_cpython(page.locator(f"#{id}")), id
