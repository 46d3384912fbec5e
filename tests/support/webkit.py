"""Drives WebKitGTK, which is Safari's engine, in a window of a phone's size on a screen of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver import ActionChains, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.support.wait import WebDriverWait

from support.browsers import PATIENCE_MS, PHONE

# There is no graphics card to draw with.
SOFTWARE_DRAWING = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1"}
# Optimising Python's WebAssembly takes longer than any test runs it for.
NO_OPTIMISING = {"JSC_useOMGJIT": "false"}
# The browser's own toolbar would keep its window wider than a phone.
NARROW_TOOLBAR = "button, entry { min-width: 0; margin: 0; padding: 0; }"


class WebKit(WebKitGTK):
    def run(self, expression):
        return self.execute_script(f"return {expression}")

    def until(self, expression):
        """The expression's value, once it is true."""
        try:
            return WebDriverWait(self, PATIENCE_MS / 1000, poll_frequency=0.1).until(lambda _: self.run(expression))
        except TimeoutException:
            raise AssertionError(f"never true at {self.current_url}: {expression}") from None

    def find(self, selector):
        return self.until(f"document.querySelector({selector!r})")

    def tap(self, selector):
        """It may be sliding into view, or being replaced by a newer one."""
        self.until("!document.getAnimations().some(each => each instanceof CSSTransition)")
        not_yet = (ElementClickInterceptedException, ElementNotInteractableException, StaleElementReferenceException)
        WebDriverWait(self, PATIENCE_MS / 1000, 0.1, not_yet).until(lambda _: self.find(selector).click() or True)

    def type(self, selector, text):
        self.run(f"(field => (field.focus(), field.select()))(document.querySelector({selector!r}))")
        ActionChains(self).send_keys(text).perform()


@contextmanager
def _screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit(folder):
    """A browser with empty storage, whose settings go in `folder`."""
    driver = shutil.which("WebKitWebDriver")
    assert driver, "WebKit is not installed. 'make test' installs it."
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text(NARROW_TOOLBAR)
    with _screen() as display:
        env = os.environ | SOFTWARE_DRAWING | NO_OPTIMISING
        env |= {"DISPLAY": display, "GDK_BACKEND": "x11", "XDG_CONFIG_HOME": str(folder)}
        with WebKit(options=WebKitGTKOptions(), service=WebKitGTKService(driver, env=env)) as browser:
            browser.set_script_timeout(PATIENCE_MS / 1000)
            browser.set_window_size(**PHONE["viewport"])
            browser.until(f"innerWidth === {PHONE['viewport']['width']}")
            yield browser
