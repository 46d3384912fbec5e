"""Starts Chromium: the one named in ROUNDSHOT_CHROMIUM, else one on PATH, else Playwright's own."""

import os
import shutil

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def chromium_path():
    found = (shutil.which(name) for name in ("chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("ROUNDSHOT_CHROMIUM") or next(filter(None, found), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=chromium_path())


def launch_with_profile(playwright, folder, **options):
    """A browser whose storage outlives it."""
    return playwright.chromium.launch_persistent_context(folder, executable_path=chromium_path(), **PHONE | options)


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
