"""Writes the list of files that the browser saves for use with no signal, and the manifest that installs the site."""

import json
import re
from hashlib import sha256
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig

from roundshot_site.output.assets import FOLDER

_IRON = "#22262b"
# Files for the host and for search engines. Some hosts will not serve them, and no page needs them.
_NOT_SAVED = re.compile(
    r"(.*/)?\..*|service-worker\.js|offline\.json|sitemap\.xml\.gz|404\.html|CNAME|_headers|_redirects"
)


def write_manifests(site: Path, config: MkDocsConfig, live: bool) -> None:
    """Under a `live` server the browser prefers the network, so that an edit shows at once."""
    icons = [
        {"src": f"{FOLDER}icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {"name": config.site_name, "short_name": config.site_name, "description": config.site_description or ""}
    app |= {"start_url": "./", "scope": "./", "display": "standalone", "theme_color": _IRON, "background_color": _IRON}
    (site / "manifest.webmanifest").write_text(json.dumps({**app, "icons": icons}), encoding="utf-8")

    paths = sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    files = {path: _entry(site / path) for path in paths if not _NOT_SAVED.fullmatch(path)}
    build = sha256(json.dumps([files, live]).encode()).hexdigest()[:16]
    listing = {"version": 1, "build": build, "live": live, "files": files}
    (site / "offline.json").write_text(json.dumps(listing, separators=(",", ":")), encoding="utf-8")


def _entry(path: Path) -> dict[str, object]:
    content = path.read_bytes()
    digest = sha256(content).hexdigest()
    stamped = path.suffix == ".html" and b"</head>" in content and b"</html>" in content
    if stamped:
        # Some hosts add a script to every page, so a page is checked by the hash that it carries.
        path.write_bytes(
            content.replace(b"</head>", f'<meta name="roundshot-hash" content="{digest}"></head>'.encode(), 1)
        )
    return {"hash": digest, "size": len(content)} | ({"stamped": True} if stamped else {})
