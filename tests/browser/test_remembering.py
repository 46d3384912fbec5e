"""What a widget keeps, what it passes to the next, and what it lets go."""

from playwright.sync_api import expect

from support.widgets import address_of, agrees_with_cpython, field, live, press, shown_inputs

CANNONS, SHOOTING = "fantasy/cannons/", "fantasy/shooting-8th/"


def visit(page, address, id):
    page.goto("about:blank")
    page.goto(address)
    return live(page.locator(f"#{id}"))


def shown(widget, *names):
    inputs = shown_inputs(live(widget))
    return [inputs[name] for name in names]


def test_a_pin_tapped_while_python_starts_survives_with_the_fields_and_folds_and_goes_in_the_link(page, host):
    host.faults["pyodide.asm.wasm"] = "stall"
    page.goto(host.site + CANNONS)
    widget = page.locator("#cannon-shot")
    field(widget, "distance").fill("30")
    press(widget, "Pin answer")
    field(widget, "flank").check()
    field(widget, "distance").fill("20")
    field(widget, "distance").blur()
    del host.faults["pyodide.asm.wasm"]

    widget = visit(page, host.site + CANNONS, "cannon-shot")
    changes = widget.locator(".rs-pinned caption")
    # The aim had followed the distance by the time of the pin, though Python was not there to move it.
    expect(changes).to_have_text("Distance 30″ → 20″; Aim at 24″ → 14″; From the flank no → yes")
    expect(widget.locator("details[open]")).to_have_count(2)
    field(widget, "flank").uncheck()
    live(widget)
    link = address_of(page)
    page.evaluate("localStorage.clear()")
    visit(page, link, "cannon-shot")
    expect(changes).to_have_text("Distance 30″ → 20″; Aim at 24″ → 14″")


def test_nothing_of_one_unit_lingers_under_the_next(page, site):
    widget = visit(page, site + CANNONS + "?calc=cannon-shot&target=giant&ranks=1&files=1", "cannon-shot")
    field(widget, "target").select_option("orc")
    assert shown(widget, "ranks", "files", "monstrous") == ["5", "5", "no"]
    field(widget, "ranks").fill("3")
    field(widget, "target").select_option("dragon")
    field(widget, "toughness").fill("7")
    assert shown(widget, "target", "ranks") == ["custom", "1"]
    page.reload()
    field(widget, "target").select_option("goblin")
    assert shown(widget, "ranks", "files", "toughness") == ["3", "5", "3"]


def test_a_weapon_suggests_its_shots_until_the_player_types_them(page, site):
    widget = visit(page, site + "heresy/pods/", "pod-survival")
    field(widget, "gun").select_option("autocannon")
    assert shown(widget, "shots") != ["3"]
    field(widget, "gun").select_option("lascannon")
    field(widget, "shots").fill("9")
    field(widget, "gun").select_option("autocannon")
    assert shown(widget, "gun", "shots", "strength") == ["autocannon", "9", "7"]


def test_the_target_and_your_own_unit_carry_within_an_edition_until_reset(page, site):
    widget = visit(page, site + SHOOTING, "missile-fire")
    field(widget, "target").select_option("ogre")
    for name, text in {"models": "6", "bs": "4", "toughness": "5", "shots": "15"}.items():
        field(widget, name).fill(text)
    live(widget)

    grapeshot, cannon = visit(page, site + CANNONS, "grapeshot"), page.locator("#cannon-shot")
    assert shown(grapeshot, "models", "bs", "toughness", "wounds") == ["6", "4", "5", "3"]
    # The bows never asked about its base, which comes with the Ogre all the same.
    assert shown(cannon, "toughness", "base_depth", "monstrous") == ["5", "40", "yes"]
    assert shown(cannon, "files", "ranks") == ["5", "2"]
    assert agrees_with_cpython(cannon)
    assert shown(page.locator("#monster-shot"), "target", "toughness") == ["ogre", "4"]

    field(grapeshot, "target").select_option("giant")
    assert shown(cannon, "target", "ranks") == ["giant", "1"]
    linked = visit(page, site + SHOOTING + "?calc=missile-fire&shots=12", "missile-fire")
    assert shown(linked, "shots", "target", "models", "bs") == ["12", "orc", "20", "3"]
    assert shown(visit(page, site + "fantasy/blunderbusses/", "blunderbuss-volley"), "target") == ["orc"]

    assert shown(visit(page, site + CANNONS, "cannon-shot"), "target") == ["giant"]
    press(grapeshot, "Reset")
    assert shown(grapeshot, "target", "bs") + shown(cannon, "target", "ranks") == ["orc", "3", "orc", "5"]
