"""The saved copy of a hosted site."""

import json
import re

import pytest
from playwright.sync_api import expect

from support.browsers import launch_with_profile
from support.host import Host
from support.sites import built_here, small_site
from support.widgets import DATA_SAVER, agrees_with_cpython, field, live, shown_results

WASM = "pyodide.asm.wasm"
LUCK = """
from typing import Annotated
from roundshot import Count, Report, Whole, calculator, d

@calculator("luck", "How lucky?")
def luck(*, dice: Annotated[int, Whole("Dice", 1, 9)] = 1) -> Report:
    return Report("Lucky.", {"total": Count("Total", d(SIDES).repeat(dice))})
"""
DAMAGE = """async ([root, name, replacement]) => {
    const { files } = await (await fetch(new URL("offline.json", root))).json();
    const { hash } = files[Object.keys(files).find(path => path.endsWith(name))];
    const cache = await caches.open(`roundshot:${root}`);
    const key = (await cache.keys()).find(each => each.url.endsWith(hash));
    await (replacement ? cache.put(key, new Response(replacement)) : cache.delete(key));
}"""


def ready(page):
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    expect(page.get_by_text("Ready offline", exact=True)).to_be_visible()


def checked(page, site):
    """A check of the copy goes on for a while after it has had its say, and holds this lock until it ends."""
    page.evaluate("site => navigator.locks.request(`roundshot:${site}`, () => {})", site)


def search(page, words):
    # After a whole load, a page's words are there before its script.
    expect(page.locator(".md-search")).to_have_attribute("aria-label", "Search")
    page.locator('.md-header__button[for="__search"]').click()
    # All at once, so that the first result is never one for half of the words.
    page.locator(".md-search__input").fill(words)
    return page.locator(".md-search-result__link").first


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    """A small site; with one page reworded; and with that, its calculator changed and one page swapped for another."""

    def edition(wording, sides, guns):
        folder = tmp_path_factory.mktemp("edition")
        pages = {"index.md": "# Home\n\n::: odds luck\n\n[Onward](other.md)\n", "other.md": f"# Other\n\n{wording}\n"}
        pages["más reglas.md"] = "# More\n\n::: odds luck\n"
        pages[f"{guns}-guns.md"] = f"# {guns.title()} guns & <i>crews</i>\n\n[Onward](other.md)\n"
        small_site(folder, pages, "calculators: calculators", {"calculators/luck.py": LUCK.replace("SIDES", sides)})
        return built_here(folder)

    return {
        "first": edition("Old words.", "6", "organ"),
        "reworded": edition("New words.", "6", "organ"),
        "changed": edition("New words.", "8", "volley"),
    }


@pytest.fixture
def club(editions):
    with Host({"/club/": editions["first"]}) as host:
        host.site = host.origin + "/club/"
        yield host


def test_one_visit_to_the_home_page_is_enough_to_install_it_and_for_a_hall_with_no_signal(playwright, host, tmp_path):
    with launch_with_profile(playwright, tmp_path) as context:
        page = context.new_page()
        page.goto(host.site)
        ready(page)
        assert context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    host.stop()
    with launch_with_profile(playwright, tmp_path) as context:
        page = context.new_page()
        page.goto(host.site)
        ready(page)
        search(page, "pump wagon").click()
        field(page.locator("#pump-wagon"), "moves").fill("2")
        assert agrees_with_cpython(page.locator("#pump-wagon"))

        page.goto(host.site + "heresy/special-rules?calc=drop-pod-assault&pods=7#drop-pod-assault")
        assert "/special-rules/?calc=" in page.url
        assert shown_results(live(page.locator("#drop-pod-assault"))) == {"arrived": "4"}
        page.goto(host.site + "no-such-page/")
        expect(page.get_by_text("This page is not in the saved copy")).to_be_visible()


def test_it_shows_progress_and_asks_to_persist_once(page, club):
    page.add_init_script("navigator.storage.persist = async () => { window.askedToPersist = true; }")
    club.faults[WASM] = "stall"
    page.goto(club.site + "other/")
    expect(page.locator(".rs-offline")).to_contain_text("Saving")
    expect(page.locator("html")).to_have_attribute("data-offline", "saving")
    club.released.set()
    ready(page)
    assert page.evaluate("window.askedToPersist")
    # Firefox puts the question to the player each time that it is asked.
    page.reload()
    ready(page)
    assert not page.evaluate("window.askedToPersist")


def test_a_reworded_page_is_all_that_an_update_downloads(page, club, editions):
    page.goto(club.site)
    ready(page)
    club.folders["/club/"] = editions["reworded"]
    club.log.clear()
    page.goto(club.site + "other/")
    expect(page.get_by_text("An update is ready")).to_be_visible()
    expect(page.get_by_text("Old words.")).to_be_visible()
    fetched = {path.removeprefix("/club/") for path in club.sent()} - {"service-worker.js"}
    assert fetched == {"offline.json", "other/", "search/search_index.json"}
    page.get_by_role("button", name="Reload").click()
    expect(page.get_by_text("New words.")).to_be_visible()


def test_pages_and_calculators_from_two_builds_never_mix(page, club, editions):
    page.goto(club.site)
    ready(page)
    club.folders["/club/"] = editions["changed"]
    page.reload()
    expect(page.get_by_text("An update is ready")).to_be_visible()
    field(page.locator("#luck"), "dice").fill("2")
    assert shown_results(live(page.locator("#luck"))) == {"total": "7"}

    # A second tab takes up the update with the two dice, and the first meets a newer page with its older Python.
    other = page.context.new_page()
    other.goto(club.site)
    assert shown_results(live(other.locator("#luck"))) == {"total": "9"}
    page.get_by_title("Menu").tap()
    with page.expect_event("load"):
        page.locator('.md-nav__link[href*="reglas"]').first.click()
    field(page.locator("#luck"), "dice").fill("2")
    assert shown_results(live(page.locator("#luck"))) == {"total": "9"}


def test_an_open_tab_is_told_of_an_update_and_its_search_agrees_with_its_page(page, club, editions):
    # It looks every few minutes. Winding a clock on would also time out the download that a look begins.
    page.add_init_script("{ const every = setInterval; setInterval = (job, ms) => every(job, ms > 60000 ? 500 : ms) }")
    page.goto(club.site)
    ready(page)
    page.reload()
    ready(page)
    checked(page, club.site)
    club.folders["/club/"] = editions["reworded"]
    expect(page.get_by_text("An update is ready")).to_be_visible()
    page.get_by_role("button", name="Not now").click()

    other = page.context.new_page()
    other.goto(club.site + "other/")
    expect(other.get_by_text("New words.")).to_be_visible()
    expect(search(other, "words")).to_contain_text("New words")
    # The first tab keeps to its own build until it moves, and then all of it is new.
    expect(search(page, "words")).to_contain_text("Old words")
    with page.expect_event("load"):
        page.locator(".md-search-result__link").first.click()
    expect(page.locator("article")).to_contain_text("New words.")
    expect(search(page, "words")).to_contain_text("New words")


def test_a_page_newer_than_the_copy_leads_on_to_the_new_rules_while_there_is_a_signal(page, club, editions):
    page.goto(club.site + "other/")
    ready(page)
    club.folders["/club/"] = editions["changed"]
    # The update cannot finish, so that the saved copy stays the old one.
    club.faults["/python/club."] = "cut"
    added = page.context.new_page()
    added.goto(club.site + "volley-guns/")
    added.get_by_role("link", name="Onward").click()
    expect(added.locator("article")).to_contain_text("New words.")
    expect(search(added, "words")).to_contain_text("New words")
    expect(page.get_by_text("An update is ready")).to_be_visible()
    still_on_the_first_build(added, club)


def test_a_page_that_an_update_removed_says_so_and_offers_a_way_on(page, club, editions):
    page.goto(club.site + "organ-guns/")
    ready(page)
    club.folders["/club/"] = editions["changed"]
    page.reload()
    page.get_by_role("button", name="Reload").click()
    expect(page.get_by_role("heading")).to_have_text("This page has been removed")
    expect(page.get_by_text("took out “Organ guns & crews”")).to_be_visible()
    club.stop()
    page.reload()
    expect(page.get_by_role("link")).to_have_text(["Volley guns & crews", "Go to the home page"])
    page.get_by_role("textbox").fill("guns")
    page.get_by_role("button", name="Search").click()
    expect(page.locator(".md-search-result__link").first).to_contain_text("Volley guns")


# As the first release stored a copy. Every later one must serve it, and update it.
FIRST_FORMAT = """async ([root, listing]) => {
    const cache = await caches.open(`roundshot:${root}`);
    for (const [path, { hash }] of Object.entries(listing.files))
        await cache.put(`${root}saved/${hash}`, await fetch(root + path));
    await cache.put(`${root}listing/current`, new Response(JSON.stringify(listing)));
    await navigator.serviceWorker.register(`${root}service-worker.js`);
    await navigator.serviceWorker.ready;
}"""


def test_a_copy_stored_by_the_first_release_is_served_and_updated(page, club, editions):
    files = json.loads((editions["first"] / "offline.json").read_text("utf-8"))["files"]
    files = {
        path: {key: each[key] for key in each.keys() & {"hash", "size", "stamped"}} for path, each in files.items()
    }
    page.goto(club.site + "offline.json")
    page.evaluate(FIRST_FORMAT, [club.site, {"version": 1, "build": "first", "live": False, "files": files}])
    club.folders["/club/"] = editions["reworded"]
    club.log.clear()
    page.goto(club.site + "other/")
    expect(page.get_by_text("An update is ready")).to_be_visible()
    expect(page.get_by_text("Old words.")).to_be_visible()
    assert not any(WASM in path for path in club.sent())
    club.stop()
    page.get_by_role("button", name="Reload").click()
    expect(page.get_by_text("New words.")).to_be_visible()
    ready(page)


def test_a_first_download_cut_halfway_says_so_and_goes_on_from_there(page, club):
    club.faults[WASM] = "cut"
    page.goto(club.site + "other/")
    expect(page.locator(".rs-banner")).to_contain_text(re.compile(f"The download was interrupted at .*{WASM}"))
    expect(page.locator("html")).to_have_attribute("data-offline", "failed")
    checked(page, club.site)
    club.faults.clear()
    club.log.clear()
    page.get_by_role("button", name="Try again").click()
    ready(page)
    assert [path.rpartition("/")[2] for path in club.sent() if "assets" in path] == [WASM]


def still_on_the_first_build(page, club):
    expect(page.get_by_text("your last copy still works offline")).to_be_visible()
    club.stop()
    page.goto(club.site + "other/")
    expect(page.get_by_text("Old words.")).to_be_visible()
    page.goto(club.site + "más reglas/")
    ready(page)
    assert shown_results(live(page.locator("#luck"))) == {"total": "7/2"}


@pytest.mark.parametrize(
    ("part", "fault", "message"),
    [
        (
            "/python/club.",
            lambda _: b"<html>Sign in to the Wi-Fi</html>",
            "sent a changed copy of assets/roundshot/python/club",
        ),
        ("/other/", "missing", "does not have other/index.html"),
    ],
)
def test_an_update_that_does_not_arrive_whole_leaves_the_last_copy_working(page, club, editions, part, fault, message):
    page.goto(club.site + "other/")
    ready(page)
    club.folders["/club/"] = editions["changed"]
    club.faults[part] = fault
    page.reload()
    expect(page.get_by_text(message)).to_be_visible()
    still_on_the_first_build(page, club)


def test_full_storage_leaves_the_last_copy_working(page, club, editions):
    page.goto(club.site + "other/")
    ready(page)
    page.context.new_cdp_session(page).send(
        "Storage.overrideQuotaForOrigin", {"origin": club.origin, "quotaSize": 1000}
    )
    club.folders["/club/"] = editions["changed"]
    page.reload()
    expect(page.get_by_text("storage is full")).to_be_visible()
    still_on_the_first_build(page, club)


@pytest.mark.parametrize("replacement", ["", "damaged"])
def test_an_evicted_or_damaged_file_is_repaired(page, club, replacement):
    page.goto(club.site + "other/")
    ready(page)
    page.evaluate(DAMAGE, [club.site, WASM, replacement])
    club.faults[WASM] = "missing"
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-offline", "failed")
    club.faults.clear()
    page.reload()
    ready(page)
    club.stop()
    page.goto(club.site)
    live(page.locator("#luck"))


FETCH = """async ([path, range]) => {
    const response = await fetch(path, { headers: range ? { Range: range } : {} });
    return [response.status, response.headers.get("Content-Range"), await response.text()];
}"""


def test_a_host_that_alters_drops_and_redirects_files_is_no_obstacle(page, tmp_path):
    pages = {"index.md": "# Home\n", "rule.md": "# The rule\n", "_notes.md": "# Notes\n"}
    media = {"robots.txt": "User-agent: *", "_photo.jpg": "photo", "map.png": "a large map", "horn.mp3": "0123456789"}
    config = small_site(tmp_path, pages | media) / "mkdocs.yml"
    config.write_text(config.read_text("utf-8") + "use_directory_urls: false\n", "utf-8")
    with Host({"/": built_here(tmp_path)}) as host:
        host.drops_html = True
        host.faults = {
            "/_": "missing",
            "robots.txt": lambda rules: b"# The host's own\n" + rules,
            "map.png": lambda _: b"a small map",
            "/rule": lambda html: html.replace(b"</body>", b"<!-- added by the host --></body>"),
        }
        page.goto(host.origin + "/rule.html")
        ready(page)
        expect(page.locator(".rs-banner p")).to_have_text(
            "The site works offline, apart from _notes.html and _photo.jpg, which could not be saved."
        )
        host.log.clear()
        page.reload()
        ready(page)
        checked(page, host.origin + "/")
        assert "/map.png" not in host.sent()
    for address in ("/rule", "/rule.html"):
        page.goto(host.origin + address)
        expect(page.get_by_role("heading", level=1)).to_contain_text("The rule")
    ready(page)
    assert page.evaluate(FETCH, ["map.png", ""]) == [200, None, "a small map"]
    parts = {part: page.evaluate(FETCH, ["horn.mp3", f"bytes={part}"]) for part in ("0-1", "7-", "-2", "8-99", "10-")}
    assert parts == {
        "0-1": [206, "bytes 0-1/10", "01"],
        "7-": [206, "bytes 7-9/10", "789"],
        "-2": [206, "bytes 8-9/10", "89"],
        "8-99": [206, "bytes 8-9/10", "89"],
        "10-": [416, "bytes */10", ""],
    }


def test_with_save_data_on_it_asks_before_the_large_download(page, club):
    page.add_init_script(DATA_SAVER)
    page.goto(club.site)
    expect(page.get_by_text("Data saver is on")).to_be_visible()
    checked(page, club.site)
    assert not any(WASM in path for path in club.sent())
    # Asked again, the player says yes at once, before the check that asks has ended.
    page.add_init_script("""new MutationObserver(() => {
        [...document.querySelectorAll(".rs-banner button")].find((each) => each.textContent === "Save")?.click();
    }).observe(document, { childList: true, subtree: true })""")
    page.reload()
    ready(page)


def test_two_sites_on_one_host_leave_each_other_alone(page, club, editions):
    club.folders["/club/juniors/"] = editions["changed"]
    for address in (club.site, club.site + "juniors/"):
        page.goto(address)
        ready(page)
    club.folders["/club/"] = editions["reworded"]
    page.goto(club.site)
    expect(page.get_by_text("An update is ready")).to_be_visible()
    club.stop()
    for address, total in ((club.site + "juniors/", "9/2"), (club.site, "7/2")):
        page.goto(address)
        ready(page)
        assert shown_results(live(page.locator("#luck"))) == {"total": total}
