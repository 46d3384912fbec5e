"""The battle page in a browser."""

from support.widgets import live, pause_before_next_tap


def press(page, name):
    pause_before_next_tap(page)
    page.locator("roundshot-battle").get_by_role("button", name=name).first.tap()
    return live(page.locator("roundshot-battle"))
