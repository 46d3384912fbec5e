"""Diagrams, advice, comparison, dice and definitions, by touch and by keyboard."""

import csv
from fractions import Fraction

import pytest
from playwright.sync_api import expect

import roundshot
from support.browsers import DRAWN
from support.widgets import (
    address_of,
    agrees_with_cpython,
    compare,
    field,
    homes,
    live,
    press,
    shown_inputs,
    shown_results,
    themed,
)


@pytest.fixture
def widget_for(page, site, reference):
    def opened(calculator, query=""):
        path, id = homes(reference)[calculator]
        page.goto(f"{site}{path}?calc={id}&{query}#{id}")
        themed(page)
        return live(page.locator(f"#{id}"))

    return opened


def on_screen(widget, x, y):
    """Where a point on the table, in inches, is on the screen."""
    picture = widget.locator("[data-part=diagram] > svg")
    picture.evaluate("svg => svg.scrollIntoView({ block: 'center' })")
    widget.page.evaluate(DRAWN)
    left, top, scale = map(float, picture.get_attribute("data-view").split())
    to_screen = "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()"
    point = picture.evaluate(to_screen, [left + x * scale, top - y * scale])
    return {"x": point["x"], "y": point["y"]}


def swipe(page, start, end):
    tools = page.context.new_cdp_session(page)
    tools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [start]})
    for step in range(1, 9):
        at = {axis: start[axis] + (end[axis] - start[axis]) * step / 8 for axis in "xy"}
        tools.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [at]})
        page.wait_for_timeout(30)
    tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_each_diagram_is_in_the_built_page(reference):
    for calculator in ("cannon-shot", "fire-zone", "catapult-shot", "deathstorm-frag", "deep-strike"):
        path, id = homes(reference)[calculator]
        widget = (reference / path / "index.html").read_text("utf-8").split(f'<roundshot-odds id="{id}"')[1]
        assert '<div data-part="diagram"><svg' in widget.partition("</roundshot-odds>")[0]


def test_a_cannon_is_aimed_by_finger_by_key_and_by_button(page, widget_for):
    widget = widget_for("cannon-shot", "target=giant&distance=24")
    swipe(page, on_screen(widget, 18, 0), on_screen(widget, 10, 0))
    expect(field(widget, "aim")).to_have_value("10")
    assert agrees_with_cpython(widget)

    widget.locator("[data-drag]").focus()
    for _ in range(3):
        page.keyboard.press("ArrowRight")
        live(widget)
    expect(field(widget, "aim")).to_have_value("11.5")

    widget.get_by_role("button", name="Aim for the best chance").click()
    assert shown_results(live(widget))["hit"] == "2/3"
    assert "aim=16.5" in address_of(page)


def test_the_aim_follows_each_key_of_the_distance_and_shows_even_with_the_focus(page, widget_for):
    """Six inches short is the middle of the best aims at five ranks of Orcs."""
    widget = widget_for("cannon-shot")
    field(widget, "distance").fill("30")
    expect(field(widget, "aim")).to_have_value("24")
    widget.evaluate("""widget => {
        const [distance, aim] = ["distance", "aim"].map((name) => widget.querySelector(`[name=${name}]`));
        distance.select();
        document.execCommand("insertText", false, "32");
        aim.focus();
    }""")
    expect(field(widget, "aim")).to_have_value("26")
    assert agrees_with_cpython(widget)


def test_scrolling_past_a_cannon_does_not_aim_it(page, widget_for):
    widget = widget_for("cannon-shot")
    start = on_screen(widget, 10, 0)
    swipe(page, start, {"x": start["x"], "y": start["y"] - 120})
    assert shown_inputs(live(widget))["aim"] == "18"


def test_a_press_outlasts_an_answer_that_comes_in_the_middle_of_it(page, widget_for):
    board = widget_for("fire-zone", "front_rank=10&full_ranks=3&units=orc 5x4 at 0 8")
    units, turn = field(board, "units"), board.get_by_role("button", name="Turn right")
    turn.hover()
    page.mouse.down()
    turn.dispatch_event("click")
    expect(units).to_have_value("orc 5x4 at 0 8 turned 15")
    turn.hover()
    page.mouse.up()
    expect(units).to_have_value("orc 5x4 at 0 8 turned 30")


def test_the_board_takes_back_a_choice_or_a_move_that_could_not_be_made(page, widget_for):
    board = widget_for("fire-zone", "units=orc 50x4 at 0 8")
    ranks = board.locator("select[data-key=ranks]")
    ranks.select_option("50")
    expect(board).to_have_attribute("data-state", "error")
    expect(ranks).to_have_value("4")

    cannon = widget_for("cannon-shot", "aim=31.5")
    cannon.locator("[data-key=aim]").focus()
    for key in ["ArrowRight"] * 3:
        page.keyboard.press(key)
        live(cannon)
    furthest = float(shown_inputs(cannon)["aim"])
    page.keyboard.press("ArrowLeft")
    assert float(shown_inputs(live(cannon))["aim"]) < furthest


def test_the_fire_zone_board(page, widget_for):
    board = widget_for("fire-zone", "front_rank=10&full_ranks=3&units=orc 5x4 at 0 8")
    rows = board.locator("[data-part=table] tbody tr")
    expect(rows.first).to_contain_text("20 of 20")
    # The zone ends at 12 inches, so of four 25 mm ranks centred there, two are inside.
    swipe(page, on_screen(board, 0, 8), on_screen(board, 0, 12))
    expect(rows.first).to_contain_text("10 of 20")
    for _ in range(6):
        board.get_by_role("button", name="Turn right").click()
    expect(field(board, "units")).to_have_value("orc 5x4 at 0 12 turned 90")
    expect(rows.first).to_contain_text("12 of 20")

    live(board).get_by_role("button", name="Add friend").click()
    expect(rows).to_have_count(2)
    live(board).get_by_role("button", name="Move unit 2").focus()
    for _ in range(8):
        page.keyboard.press("ArrowLeft")
        live(board)
    expect(board.get_by_text("Friendly fire:")).to_be_visible()
    board.get_by_role("button", name="Behind a hill or building").click()
    expect(rows.nth(1)).to_contain_text("Safe behind a hill")
    expect(board.get_by_text("Friendly fire:")).to_have_count(0)

    both = field(live(board), "units").input_value()
    board.get_by_role("button", name="Remove").evaluate("button => { button.click(); button.click(); }")
    expect(rows).to_have_count(1)
    live(board).get_by_role("button", name="Undo").click()
    expect(field(live(board), "units")).to_have_value(both)
    # Taps are ignored for a moment after a removal.
    while board.get_by_role("button", name="Undo").is_hidden():
        board.get_by_role("button", name="Remove").click()
    expect(board.get_by_text("Concentrated fire is not allowed")).to_be_visible()
    expect(rows).to_have_count(1)
    board.get_by_label("Unit 1", exact=False).locator("xpath=self::select").select_option("dragon")
    expect(
        board.get_by_text("You may concentrate fire on the Dragon, and for Wounds dealt it is better")
    ).to_be_visible()
    assert agrees_with_cpython(board)


def test_advice_ranks_the_loads_says_why_one_is_ruled_out_and_opens_the_best(page, widget_for):
    widget = widget_for("special-load")
    field(widget, "distance").fill("40")
    rows = live(widget).locator("[data-part=table] tbody tr")
    expect(rows.first).to_contain_text("Full charge, aimed at")
    expect(rows.filter(has_text="Chain shot")).to_contain_text("Ruled out. It reaches 34″ at most.")
    advised = shown_results(widget)["damage"]
    widget.locator('[data-do="shot"]').tap()
    shot = page.locator("#special-shot")
    expect(field(shot, "distance")).to_have_value("40")
    expect(shot.locator("[data-part=headline]")).to_be_in_viewport()
    assert (shown_inputs(live(shot))["load"], shown_results(shot)["damage"]) == ("full-charge", advised)
    page.go_back()
    expect(rows.first).to_be_in_viewport()


def test_a_pinned_answer_stands_beside_the_next(widget_for):
    widget = widget_for("blunderbuss-volley", "targets=24&models=24&full_ranks=1")
    press(widget, "Pin answer")
    field(widget, "full_ranks").fill("3")
    pinned = live(widget).locator(".rs-pinned")
    expect(pinned.locator("caption")).to_have_text("Full ranks 1 → 3")
    expect(pinned.locator("tr", has_text="Models slain").locator("td")).to_have_text(["4", "8", "+4"])
    press(widget, "Pin answer")
    expect(pinned).to_have_count(0)


def test_a_sweep_follows_the_other_fields(widget_for):
    widget = widget_for("blunderbuss-volley", "targets=24&models=24")
    compare(widget, "Full ranks")
    chart = widget.get_by_role("img", name="Models slain, by Full ranks. 1: 4, 2: 6, 3: 8, 4: 8")
    expect(chart).to_be_visible()
    field(widget, "targets").fill("12")
    expect(widget.get_by_role("img", name="by Full ranks. 1: 2, 2: 3, 3: 4")).to_be_visible()
    widget.get_by_label("Plot").select_option("panic_test")
    expect(widget.get_by_role("img", name="Panic test, by Full ranks. 1: ")).to_be_visible()


def test_a_comparison_survives_a_reload(page, widget_for):
    widget = widget_for("blunderbuss-volley")
    expect(compare(widget)).to_contain_text("Goblin")
    page.reload()
    expect(widget.locator(".rs-comparison")).to_contain_text("Goblin")


def test_every_target_as_a_table_and_as_csv(page, widget_for):
    widget = widget_for("stand-and-fire", "front_rank=12")
    compare(widget)
    targets = roundshot.calculators()["stand-and-fire"].edition.targets
    expect(widget.locator(".rs-comparison tbody tr")).to_have_count(len(targets))
    with page.expect_download() as download:
        widget.get_by_role("button", name="Download CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert len(rows) == len(targets)
    for row in rows:
        expected = roundshot.calculate("stand-and-fire", target=row["target"], front_rank=12).results["damage"].value
        assert abs(Fraction(row["damage"]) - expected) < 1e-5


def test_dice_are_rolled_by_the_misfire_chart(page, site):
    page.goto(site + "fantasy/cannons/")
    roller = page.locator('[data-roller="misfire"]')
    seen = set()
    for _ in range(25):
        roller.locator("output").evaluate("output => output.replaceChildren()")
        roller.get_by_role("button").click()
        face = int(roller.locator(".rs-die").inner_text())
        assert ("Destroyed" in roller.locator(".rs-outcome").inner_text()) == (face <= 2)
        seen.add(face)
    assert len(seen) > 1


def test_a_term_opens_its_definition_by_tap_and_by_key(page, site):
    page.goto(site + "fantasy/cannons/")
    term = page.locator('.rs-term[data-term="Artillery die"]').first
    term.tap()
    card = page.get_by_role("dialog", name="Artillery die")
    expect(card).to_be_in_viewport(ratio=1)
    assert "glossary" not in page.url
    page.keyboard.press("Escape")
    expect(card).to_have_count(0)
    page.keyboard.press("Enter")
    card.get_by_role("link", name="Glossary").click()
    expect(page.locator("h2#artillery-die")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("link", "answer"),
    [
        ("Stand and fire", "There is no −1 to hit"),
        ("Where to aim", "Aim at 16.5″"),
        ("How many land?", "3 of 5 pods land"),
    ],
)
def test_three_common_questions_take_one_tap_from_home(page, site, link, answer):
    page.goto(site)
    shortcut = page.get_by_role("article").get_by_role("link", name=link)
    expect(shortcut).to_be_in_viewport()
    shortcut.tap()
    expect(page.get_by_text(answer).filter(visible=True).first).to_be_in_viewport()
