"""The battle page in a browser."""

from support.widgets import live


def press(page, name):
    """Some buttons ignore the second of two quick taps, so each tap is made to come later than that."""
    page.evaluate("""() => {
        const late = (window.late = (window.late ?? 0) + 1000);
        const delay = (event) => Object.defineProperty(event, "timeStamp", { value: event.timeStamp + late });
        addEventListener("click", delay, { capture: true, once: true });
    }""")
    page.locator("roundshot-battle").get_by_role("button", name=name).first.tap()
    return live(page.locator("roundshot-battle"))
