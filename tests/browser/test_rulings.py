"""House rules and two players' choices, in the browser."""

import json
from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from support.host import Host
from support.sites import built_here, small_site
from support.widgets import live

SIX_LINES = "---\nsets:\n  misfire-destroyed: 1\n---\n# Steady crews\nOnly a 1 on the misfire chart destroys a gun.\n"
KEY = "roundshot:/club/rules/:choices"


def switch(page, id):
    found = page.locator(f"#setting-{id}")
    if not found.is_visible():
        page.locator("details", has=found).locator("summary").tap()
    return found


def stored(page):
    return json.loads(page.evaluate("key => localStorage.getItem(key) ?? '{}'", KEY)).get("choices", {})


def store(page, choices, version=1):
    text = json.dumps({"format": "roundshot-choices", "version": version, "choices": choices})
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])


def test_six_lines_change_the_misfire_odds_everywhere_offline(page, tmp_path):
    site = built_here(small_site(tmp_path, {"index.md": "# Home\n", "steady.md": SIX_LINES}, "games: [fantasy]"))
    assert [path for path in site.rglob("*.html") if "27.9%" in path.read_text("utf-8")] == []
    with Host({"/": site}) as host:
        page.goto(host.origin + "/")
        expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    page.context.set_offline(True)

    page.goto(host.origin + "/fantasy/cannons/?calc=misfire&turns=6#misfire")
    widget, example = page.locator("#misfire"), page.locator(".example", has_text="six turns")
    expect(live(widget)).to_contain_text("14.6%")
    expect(example).to_contain_text("14.6%")

    # A player's choice overrides the club's, and Python works the page's own figures out again.
    switch(page, "misfire-destroyed").get_by_role("combobox").select_option("2")
    expect(example).to_contain_text("27.9%")
    expect(widget).to_contain_text("27.9%")
    expect(page.locator("article")).not_to_contain_text("14.6%")

    page.goto(host.origin + "/rulings/")
    expect(page.locator("roundshot-choices").get_by_role("link", name="Steady crews")).to_be_visible()
    page.get_by_role("button", name="QR code").tap()
    picture = page.get_by_role("img", name="QR code for your choices").screenshot()
    codes = [code.text for code in zxingcpp.read_barcodes(Image.open(BytesIO(picture)))]
    assert codes == [host.origin + "/rulings/?rule.misfire-destroyed=2"]


def test_a_switch_holds_across_the_site_and_outdated_figures_look_it(page, site):
    page.goto(site + "fantasy/core-8th/")
    chart = page.locator('roundshot-figure[data-figure*="to-wound-8th"]')
    # Strength 1 against Toughness 10.
    corner = chart.locator("tbody tr").first.locator("td").last
    built = corner.inner_text()
    assert "6" in built
    no = switch(page, "six-wounds").locator('[value="no"]')
    # Read in the same task as the tap, before Python can have answered.
    assert no.evaluate("(no, chart) => (no.click(), chart.ariaBusy)", chart.element_handle()) == "true"
    expect(corner).to_have_text("–")
    expect(page.locator(".rs-yours")).to_be_visible()
    page.reload()
    expect(no).to_be_checked()
    expect(corner).to_have_text("–")

    other = page.context.new_page()
    other.goto(site + "fantasy/core-8th/")
    switch(other, "six-wounds").locator('[value="yes"]').tap()
    expect(corner).to_have_text(built)
    assert stored(page) == {}
    other.close()

    # An answer's link to a setting passes through "How we play it" to the box, and opens its fold.
    page.goto(site + "rulings/#setting-grapeshot-8th-range")
    expect(page.locator("#setting-grapeshot-8th-range")).to_be_in_viewport()
    assert page.url == site + "fantasy/cannons/#setting-grapeshot-8th-range"
    stepper = switch(page, "grapeshot-8th-range")
    for _ in range(2):
        stepper.get_by_role("button", name="More").tap()
    expect(stepper.get_by_role("textbox")).to_have_value("14")
    stepper.get_by_role("textbox").fill("9999")
    stepper.get_by_role("textbox").press("Enter")
    expect(stepper.locator("output")).to_contain_text("'9999' is over the limit")
    assert stored(page) == {"grapeshot-8th-range": "14"}

    store(page, {"grapeshot-8th-range": "20"}, version=2)
    stepper.get_by_role("button", name="Less").tap()
    expect(stepper.locator("output")).to_contain_text("newer version")
    assert stored(page) == {"grapeshot-8th-range": "20"}


def test_a_link_shows_another_players_choices_and_changes_nothing_until_adopted(page, site):
    page.goto(site + "rulings/")
    mine = {"six-wounds": "no", "misfire-jammed": "3", "long-gone": "2"}
    store(page, mine)
    page.goto(site + "rulings/?rule.misfire-destroyed=1&rule.misfire-jammed=3&rule.<b>ward=x")
    theirs, own = (page.locator(f'roundshot-choices [data-part="{part}"]') for part in ("theirs", "mine"))
    expect(theirs.locator("li")).to_have_count(3)
    expect(theirs).to_contain_text("There is no setting called '<b>ward'")
    expect(own.locator("li")).to_have_count(2)
    assert stored(page) == mine

    page.get_by_role("button", name="Play it their way").tap()
    expect(theirs).to_contain_text("You both play it the same way")
    assert stored(page) == {"misfire-destroyed": "1", "misfire-jammed": "3", "long-gone": "2"}
    page.get_by_role("button", name="Undo").tap()
    expect(theirs).to_contain_text("unless you adopt")
    assert stored(page) == mine

    page.get_by_role("button", name="Reset all").tap()
    expect(own).to_contain_text("None.")
    assert stored(page) == {"long-gone": "2"}
    page.get_by_role("button", name="Undo").tap()
    expect(own.locator("li")).to_have_count(2)
    # The second tap of a double tap lands on the row that has moved up.
    own.evaluate("""list => {
        const taps = [...list.querySelectorAll("button")].map(each => [each, new MouseEvent("click", {bubbles: true})]);
        for (const [each, tap] of taps) each.dispatchEvent(tap);
    }""")
    expect(own.locator("li")).to_have_count(1)
    assert len(stored(page)) == 2


def test_with_no_scripts_a_box_still_gives_each_reading_and_the_one_in_play(open_page, site):
    with open_page(java_script_enabled=False) as page:
        page.goto(site + "fantasy/core-5th/")
        readings = page.locator("#setting-ward-order").get_by_role("radio")
        assert [(each.is_checked(), each.is_disabled()) for each in readings.all()] == [(True, True), (False, True)]
