"""Starts Chromium: the one named in ROUNDSHOT_CHROMIUM, else one on PATH, else Playwright's own."""

import os
import shutil

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
# Long enough for Python to start from source on a slow machine.
PATIENCE_MS = 120_000
# What watches sizes and scrolling does its work as a frame is drawn, which a busy machine may put off.
DRAWN = "new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)))"
# An init script. The site gives up on a download or a sum after 8 seconds or more, which a busy machine must not be
# able to bring about. A test of giving up installs a clock, which takes the place of these.
LONGER_TIME_LIMITS = """{
    const [later, timeout] = [setTimeout, AbortSignal.timeout];
    const longer = (ms) => (ms >= 8000 ? ms * 20 : ms);
    window.setTimeout = (job, ms, ...given) => later(job, longer(ms), ...given);
    AbortSignal.timeout = (ms) => timeout.call(AbortSignal, longer(ms));
}"""


def chromium_path():
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("ROUNDSHOT_CHROMIUM") or next(filter(None, found), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium_path())


def launch_lightly(playwright):
    """For tests, not timings. Each of these saves a second or two of every test that opens a page.

    The headless shell builds no browser window round a page, and Liftoff does not optimise a Python that is about to
    be thrown away.
    """
    shell = "ROUNDSHOT_CHROMIUM" not in os.environ and shutil.which("chromium-headless-shell")
    flags = ["--disable-gpu", "--js-flags=--liftoff-only"]
    return playwright.chromium.launch(executable_path=shell or chromium_path(), args=flags)


def launch_with_profile(playwright, folder, **options):
    """The whole browser, with storage that outlives it."""
    context = playwright.chromium.launch_persistent_context(folder, executable_path=chromium_path(), **PHONE | options)
    context.set_default_timeout(PATIENCE_MS)
    return context


class Chromium:
    """A Playwright page with the same few methods as support.webkit.WebKit, so that one test can drive either."""

    def __init__(self, page):
        self.page = page
        self.get, self.refresh, self.run, self.tap = page.goto, page.reload, page.evaluate, page.tap

    def until(self, expression):
        return self.page.wait_for_function(expression).json_value()

    def find(self, selector):
        return self.page.wait_for_selector(selector, state="attached")

    def type(self, selector, text):
        self.page.fill(selector, text)


def type_search(phone, query):
    """Waits for the results of the whole query, so that no later list takes the place of one that is being tapped."""
    phone.type(".md-search__input", query)
    phone.until(f"document.querySelector('.md-search__input').value === {query!r}")
    # Only the newest search is answered, and its count is written when it is.
    phone.run("""(() => {
        const count = document.querySelector(".md-search-result__meta");
        count.textContent = "";
        document.querySelector(".md-search__input").dispatchEvent(new Event("input"));
    })()""")
    phone.until("document.querySelector('.md-search-result__meta').textContent.endsWith('found')")
