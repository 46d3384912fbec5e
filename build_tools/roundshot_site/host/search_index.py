"""Rewrites the index that Material's search plugin leaves, which has an entry for each section that may be found."""

import json
from pathlib import Path

from roundshot_site.markdown import Pages
from roundshot_site.output.search import Entry, described


def extend_index(site: Path, pages: Pages) -> None:
    path = site / "search" / "search_index.json"
    if not path.exists():
        return
    by_url: dict[str, list[Entry]] = {}
    for entry in json.loads(path.read_text(encoding="utf-8"))["docs"]:
        by_url.setdefault(entry["location"].partition("#")[0], []).append(entry)
    built = {page.url: page for page in pages.by_path.values()}
    docs = [each for url, found in by_url.items() for each in (described(found, built[url]) if url in built else found)]
    path.write_text(json.dumps({"docs": docs}, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")
