"""A club with more pages and targets than any menu could list."""

import json
import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from roundshot_site.host.publish import build_zip
from support.host import Host
from support.made_up_club import made_up_club, target_of, title_of
from support.sites import built_here
from support.widgets import compare, field, live, press

PAGES, TARGETS = 75, 420


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = made_up_club(tmp_path_factory.mktemp("club"), PAGES, TARGETS)
    (folder / "docs/board.md").write_text("# Board\n\n::: odds fire-zone\n", "utf-8")
    with (folder / "targets.csv").open("a", encoding="utf-8") as table:
        table.writelines(f"Old Guard {number},Old Army,5th,5,2,4+\n" for number in range(210))
    return folder


@pytest.fixture(scope="module")
def large(club):
    with Host({"/club/": built_here(club)}) as host:
        yield f"{host.origin}/club/"


def find(page, words, name):
    page.get_by_placeholder("A unit or an army").fill(words)
    page.locator("dialog[open]").get_by_role("button", name=name, exact=True).tap()


def shows(widget, number):
    name, figures = target_of(number)
    expect(widget.locator('[data-part="headline"]')).to_contain_text(name)
    expect(field(live(widget), "target").locator(":checked")).to_have_text(name)
    assert {each: field(widget, each).input_value() for each in figures} == figures


def go_by_menu(page):
    page.get_by_title("Menu").tap()
    page.locator(".md-nav--primary a", has_text=f"– {title_of(PAGES - 1)}").tap()
    page.locator(".md-nav--primary").get_by_role("link", name=title_of(PAGES - 3), exact=True).tap()
    expect(page.locator("h1")).to_contain_text(title_of(PAGES - 3))


def test_a_far_page_and_a_far_target_are_reached_and_the_target_is_kept_without_the_whole_list(page, large):
    page.goto(large)
    page.wait_for_selector(".rs-switcher", state="attached")
    go_by_menu(page)
    widget = live(page.locator("#grapeshot"))
    field(widget, "target").select_option(label="Find another…")
    find(page, "army 16 417", target_of(417)[0])
    shows(widget, 417)

    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{large}rule-0000/")
    shows(widget, 417)
    assert [each.partition("/targets/")[2][:3] != "all" for each in asked if "/targets/" in each] == [True]

    compare(widget)
    expect(widget.get_by_role("button", name="Download CSV")).to_be_visible()
    assert widget.locator(".rs-comparison tbody th").all_text_contents()[-TARGETS:] == [
        target_of(each)[0] for each in range(TARGETS)
    ]


def test_a_unit_on_the_board_is_found_by_search(page, large):
    page.goto(f"{large}board/")
    widget = live(page.locator("#fire-zone"))
    widget.locator('[data-gesture="target"]').select_option(label="Find another…")
    find(page, "guard 207", "Old Guard 207")
    expect(widget.locator('[data-gesture="target"] :checked')).to_have_text("Old Guard 207")
    expect(widget.locator('[name="units"]')).to_have_value(re.compile("old-guard-207"))


def test_hundreds_of_saved_targets_are_imported_searched_and_picked(page, large):
    page.goto(f"{large}rule-0000/")
    press(widget := live(page.locator("#grapeshot")), "My targets")
    profile = {"toughness": "7", "wounds": "2"}
    targets = [{"name": f"Grom {number}", "edition": "fantasy-8th", "profile": profile} for number in range(300)]
    content = json.dumps({"format": "roundshot-targets", "version": 1, "targets": targets}).encode()
    dialog = page.get_by_role("dialog", name="My targets")
    dialog.locator("[type=file]").set_input_files({"name": "t.json", "mimeType": "application/json", "buffer": content})
    dialog.get_by_label("Find a saved target").fill("grom 123")
    expect(dialog.locator("li b")).to_have_text(["Grom 123"])
    dialog.get_by_role("button", name="Close").tap()

    widget.get_by_role("button", name="Search the Target menu").tap()
    find(page, "grom 12", "Grom 123")
    for _ in ("as picked", "after a reload"):
        expect(widget.locator('[data-part="headline"]')).to_contain_text("Grom 123")
        assert field(live(widget), "toughness").input_value() == "7"
        page.goto(f"{large}rule-0000/")


def test_a_portable_copy_has_the_whole_menu_and_every_target(page, club, tmp_path):
    build_zip(club / "mkdocs.yml", tmp_path / "rules.zip", None)
    with ZipFile(tmp_path / "rules.zip") as archive:
        archive.extractall(tmp_path)
    page.goto((tmp_path / "index.html").as_uri())
    page.wait_for_selector(".rs-switcher", state="attached")
    go_by_menu(page)
    widget = live(page.locator("#grapeshot"))
    widget.get_by_role("button", name="Search the Target menu").tap()
    find(page, "417", target_of(417)[0])
    shows(widget, 417)


def test_with_no_signal_the_menu_still_opens_and_any_target_is_answered(page, club, large):
    with Host({"/club/": club / "out"}) as host:
        page.goto(f"{host.origin}/club/")
        page.wait_for_selector('html[data-offline="ready"]')
        page.reload()
        page.wait_for_selector(".rs-switcher", state="attached")
        host.stop()
        go_by_menu(page)
        widget = live(page.locator("#grapeshot"))
        widget.get_by_role("button", name="Search the Target menu").tap()
        find(page, "303", target_of(303)[0])
        shows(widget, 303)
