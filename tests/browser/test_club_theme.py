"""A club's site with its own features, palette and plugins."""

from playwright.sync_api import expect

from support.host import Host
from support.sites import built_here, small_site
from support.widgets import field, live, shown_results

CONFIG = """site_name: Test Club
theme: {name: material, features: [navigation.top, navigation.tracking, toc.follow], palette: {primary: green}}
plugins: [minify: {minify_html: true}, search, roundshot]
"""


def test_calculators_work_and_python_starts_once(page, tmp_path):
    pages = {
        "index.md": "# Home\n\n[Onwards](guns.md)\n\n::: odds misfire\n",
        "guns.md": "# Guns\n\n::: odds misfire\n",
    }
    workers = []
    page.on("worker", lambda worker: workers.append(worker.url))
    with Host({"/": built_here(small_site(tmp_path, pages, files={"mkdocs.yml": CONFIG}))}) as host:
        page.goto(f"{host.origin}/")
        # Material's green.
        expect(page.locator(".md-header")).to_have_css("background-color", "rgb(76, 174, 79)")
        field(page.locator("#misfire"), "turns").fill("1")
        assert shown_results(live(page.locator("#misfire")))["destroyed"] == "1/18"

        page.get_by_role("link", name="Onwards").click()
        expect(page.locator("h1")).to_contain_text("Guns")
        field(page.locator("#misfire"), "turns").fill("2")
        assert shown_results(live(page.locator("#misfire")))["destroyed"] != "1/18"
        assert len([url for url in workers if "/worker." in url]) == 1

        page.get_by_role("link", name="Licences").click()
        page.get_by_text("CPython", exact=True).click()
        expect(page.get_by_text("PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
