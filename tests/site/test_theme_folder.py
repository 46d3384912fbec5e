import re

from roundshot_site.output.scripts import BROWSER

MATERIALS_NAMES = re.compile(r"\bmd-[a-z]|\bno-js\b|__(?:config|drawer|search|md_)|(?:document|location)\$")


def test_only_the_theme_folders_know_material():
    files = [path for path in BROWSER.rglob("*") if path.suffix in (".js", ".css")]
    knowing = {path.relative_to(BROWSER) for path in files if MATERIALS_NAMES.search(path.read_text("utf-8"))}
    assert {path.parent.as_posix() for path in knowing} == {"js/theme", "css/theme"}, knowing
