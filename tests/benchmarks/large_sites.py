"""How a made-up club's site grows: its build, a page's weight, typing in search, and an edit under `serve`."""

import gzip
import os
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from playwright.sync_api import sync_playwright

from support.browsers import PHONE, launch
from support.host import Host
from support.made_up_club import made_up_club, path_of, title_of
from support.servers import serving
from support.sites import build
from support.widgets import live

SIZES = ((150, 500), (1500, 5000))
SERVED = (300, 1000)
# A page with a calculator, and one without.
ANSWERING, PLAIN = 75, 76
QUERIES = ("cannon misfire", "to wound", "armour save", "pnaic test", "what is the range of a template")
# From asking the search worker to having its results.
KEY = """async (text) => {
  const start = performance.now();
  await new Promise((resolve) => {
    searchWorker.addEventListener("message", resolve, { once: true });
    searchWorker.postMessage({ asked: { text, pages: [], keptTo: [] } });
  });
  return performance.now() - start;
}"""
NOTE_SEARCH = """{
  // Saving the offline copy would share the processor.
  delete Navigator.prototype.serviceWorker;
  const Plain = Worker;
  window.Worker = class extends Plain {
    constructor(address, ...more) {
      super(address, ...more);
      if (!String(address).includes("/search.")) return;
      const start = performance.now();
      const ready = () => Object.assign(window, { searchWorker: this, indexedIn: performance.now() - start });
      this.addEventListener("message", ready, { once: true });
    }
  };
}"""


def _processor_seconds(work):
    before = os.times()
    work()
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def address_of(number):
    return path_of(number).replace(".md", "/")


def answer_weight(browser, site):
    """Gzipped bytes of all that a page has asked for by the time that it is answered, but for Python's own files."""
    with Host({"/": site}) as host, browser.new_context(**PHONE, service_workers="block") as context:
        asked = set()
        context.on("request", lambda request: asked.add(request.url.removeprefix(host.origin + "/")))
        page = context.new_page()
        page.add_init_script("delete Navigator.prototype.serviceWorker")
        page.goto(f"{host.origin}/{address_of(ANSWERING)}")
        live(page.locator("roundshot-odds"))
        files = [
            site / (path + "index.html" * path.endswith("/")) for path in {*asked} if not path.startswith("search/")
        ]
    ours = (each for each in files if each.is_file() and each.suffix not in (".wasm", ".json"))
    return sum(len(gzip.compress(each.read_bytes())) for each in ours)


def typing(browser, site, queries):
    """Milliseconds to read the index, and then for each key of these queries."""
    with Host({"/": site}) as host, browser.new_context(**PHONE, service_workers="block") as context:
        page = context.new_page()
        page.add_init_script(NOTE_SEARCH)
        # A page with no calculator, so that Python is not starting meanwhile.
        page.goto(f"{host.origin}/{'guide/about/' if (site / 'guide').exists() else address_of(PLAIN)}?q=rule")
        indexed = page.wait_for_function("window.indexedIn", timeout=120_000).json_value()
        page.wait_for_timeout(1500)
        return indexed, [page.evaluate(KEY, query[:end]) for query in queries for end in range(1, len(query) + 1)]


def edit_times(browser, folder):
    """Seconds from saving a file until the page, open in a browser, has reloaded itself with the change."""
    club, plain = made_up_club(folder, *SERVED), path_of(PLAIN)
    edits = {
        "Its text": (plain, address_of(PLAIN), "1. ", "1. {}"),
        "Its title": (plain, address_of(PLAIN), "\n# ", "\n# {}"),
        "A rule that every page uses": ("index.md", address_of(ANSWERING + 3), "question: ", "question: {}"),
    }
    command = sys.executable, "-m", "roundshot_site.cli", "serve", club, "--port", "{port}"
    with serving(*command, cwd=club) as site, browser.new_context(**PHONE) as context:
        page = context.new_page()
        for kind, (path, address, old, new) in edits.items():
            page.goto(site + address)
            times = []
            for turn in range(3):
                # The watcher looks twice a second, so each edit falls at another point between two looks.
                sleep(2 + turn / 6)
                file, word = club / "docs" / path, f"Edit{kind[-4:]}{turn} "
                start = perf_counter()
                file.write_text(file.read_text("utf-8").replace(old, new.format(word), 1), "utf-8")
                page.locator("article", has_text=word).wait_for(timeout=120_000)
                times.append(perf_counter() - start)
            yield kind, times


def _table(title, header, rows):
    lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
    print(f"\n{title}\n", *(f"| {' | '.join(map(str, line))} |" for line in lines), sep="\n", flush=True)


def large_sites(browser, reference):
    """`reference` is the built reference, whose search is the one to match."""
    with TemporaryDirectory() as scratch:
        columns = []
        for pages, targets in SIZES:
            club, site = made_up_club(Path(scratch, str(pages)), pages, targets), Path(scratch, f"{pages}-site")
            # The first build fills the caches.
            build(site, made_up_club(Path(scratch, "first"), 3, 3))
            seconds = _processor_seconds(lambda: build(site, club))  # noqa: B023
            html = [(site / address_of(each) / "index.html").stat().st_size / 1000 for each in (PLAIN, ANSWERING)]
            indexed, keys = typing(browser, site, (*QUERIES, title_of(PLAIN).lower()))
            columns.append([seconds, *html, answer_weight(browser, site) / 1000, indexed, median(keys), max(keys)])
        names = (
            "Build, processor seconds",
            "A plain page's HTML, kB",
            "A calculator page's HTML, kB",
            "All that it fetches to answer but the wasm, kB gzipped",
            "Search reads its index, ms",
            "A key in search, median ms",
            "A key in search, slowest ms",
        )
        rows = [
            (name, f"{few:.1f}", f"{many:.1f}", f"{many / few:.2f}")
            for name, few, many in zip(names, *columns, strict=True)
        ]
        _table(
            "Ten times the site",
            ["", *(f"{pages:,} pages, {targets:,} targets" for pages, targets in SIZES), "Ratio"],
            rows,
        )
        keys = typing(browser, reference, QUERIES)[1]
        print(f"\nIn the reference, a key in search takes {median(keys):.1f} ms, and at most {max(keys):.1f}.")
        rows = [
            (kind, f"{median(times):.2f}", f"{max(times):.2f}")
            for kind, times in edit_times(browser, Path(scratch, "served"))
        ]
        _table(
            f"An edit to one page of {SERVED[0]}, until the browser shows it", ["Edit", "Median, s", "Slowest, s"], rows
        )


if __name__ == "__main__":
    with sync_playwright() as playwright, launch(playwright) as chromium, TemporaryDirectory() as built:
        large_sites(chromium, build(Path(built, "site")))
