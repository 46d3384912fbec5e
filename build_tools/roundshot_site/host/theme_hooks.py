"""Puts Roundshot's scripts and styles into the pages that Material has rendered."""

import json
import re
from html import escape

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files

from roundshot_site.output.assets import Assets, uses_python
from roundshot_site.output.scripts import script

_CHARSET = '<meta charset="utf-8">'
_SEARCH_WORKER = re.compile(r'(?<="search": ")[^"]*workers/search[^"]*')
_THEME_SCRIPT = re.compile(r'<script src="([^"]*assets/javascripts/bundle\.[^"]*)"></script>')


class ThemeHooks:
    def __init__(self, assets: Assets, config: MkDocsConfig, files: Files) -> None:
        self.assets = assets
        self._pages = sorted(file.url.removeprefix("./") for file in files.documentation_pages())
        self._instant = script("theme/instant-navigation.js")
        # A club's own scripts may count on the theme's having run first.
        self._waiting = "" if config.extra_javascript else script("theme/after-the-answer.js")

    def link(self, html: str, root: str) -> str:
        """`root` leads from the page to the site's root."""
        html = html.replace(_CHARSET, _CHARSET + self.assets.first_tags(html, root), 1)
        html = _THEME_SCRIPT.sub(lambda tag: self._round_theme(tag, root), html, 1)
        if not self.assets.portable:
            html = _SEARCH_WORKER.sub(root + self.assets.search, html, 1)
        # Straight after the theme's own styles, so that a club's extra_css still has the last word.
        palette = re.search(r'<link rel="stylesheet" href="[^"]*palette[^"]*">', html)
        at = palette.end() if palette else html.index("</head>")
        return html[:at] + self.assets.links(root) + html[at:]

    def _round_theme(self, tag: re.Match[str], root: str) -> str:
        """The theme's script tag, with what must run before it."""
        if self.assets.portable:
            return f'<script src="{root}{self.assets.search}"></script>{tag[0]}'
        waits = self._waiting and uses_python(tag.string)
        theme = f'<script data-src="{tag[1]}">{self._waiting}</script>' if waits else tag[0]
        return f'<script data-pages="{escape(json.dumps(self._pages))}">{self._instant}</script>{theme}'
