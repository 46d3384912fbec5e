from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from support.browsers import LONGER_TIME_LIMITS, PATIENCE_MS, PHONE, Chromium, launch_lightly
from support.host import Host
from support.webkit import webkit

SUB_PATH = "/club/rules/"
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    with launch_lightly(playwright) as running:
        yield running


@pytest.fixture(scope="session")
def site(reference):
    """The reference's address. A `page` saves no offline copy of it, which takes longer than most tests: use `host`."""
    with Host({SUB_PATH: reference}) as host:
        yield host.origin + SUB_PATH


@pytest.fixture
def host(reference):
    """A host of one test's own, to break or to stop. The site is at `host.site`."""
    with Host({SUB_PATH: reference}) as running:
        running.site = running.origin + SUB_PATH
        yield running


@contextmanager
def _watched_page(browser, online_only="", **options):
    """A page that fails its test on a script error, or on any request to another host."""
    context = browser.new_context(**PHONE | options)
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(LONGER_TIME_LIMITS)
    if online_only:
        here = f"location.href.startsWith({online_only!r})"
        context.add_init_script(f"if ({here}) delete Navigator.prototype.serviceWorker")
    faults = []
    local = ("http://127.0.0.1:", "blob:", "data:", "file:")
    context.on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
    context.on("weberror", lambda error: faults.append(error.error.stack))
    yield context.new_page()
    context.close()
    assert faults == []


@pytest.fixture
def page(browser, site):
    with _watched_page(browser, site) as opened:
        yield opened


@pytest.fixture(scope="module")
def shared_page(browser, site):
    with _watched_page(browser, site) as opened:
        yield opened


@pytest.fixture
def open_page(browser, site):
    """Opens a watched page with other options, such as no JavaScript."""
    return lambda **options: _watched_page(browser, site, **options)


@pytest.fixture
def safari(tmp_path_factory):
    """WebKit, at a phone's width."""
    with webkit(tmp_path_factory.mktemp("webkit")) as running:
        yield running


@pytest.fixture(params=["chromium", "webkit"])
def phone(request):
    """Each engine that phones run, in turn. Both save the site, as a phone would."""
    if request.param == "webkit":
        yield request.getfixturevalue("safari")
    else:
        with _watched_page(request.getfixturevalue("browser"), is_mobile=True) as opened:
            yield Chromium(opened)
