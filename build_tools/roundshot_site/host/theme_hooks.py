"""Puts Roundshot's scripts, styles and notices into the pages that Material has rendered.

A page that missed any of them would look well and not work, so a place that cannot be found fails the build.
"""

import re
from collections.abc import Callable
from html import escape

from mkdocs.config.defaults import MkDocsConfig

from roundshot_site.errors import BuildError
from roundshot_site.output.assets import LICENCES, Assets, uses_python
from roundshot_site.output.scripts import script

_HEAD = re.compile(r"(?is)(<head(?:\s[^>]*)?>)(.*?)(?=</head>)")
_CHARSET = re.compile(r"(?i)<meta\s+charset\b[^>]*>")
_THROUGH_THEME_STYLES = re.compile(r"(?s).*<link\b[^>]*assets/stylesheets/(?:main|palette)\.[^>]*>")
_THEME_SCRIPT = re.compile(r"""<script\b[^>]*\bsrc=["']?([^"'>]*assets/javascripts/bundle\.[^"'\s>]*)[^>]*></script>""")
_SEARCH_WORKER = re.compile(r'("search":\s*")[^"]*workers/search[^"]*')
# Our stylesheets know the theme's running text by a name of their own.
_PROSE = re.compile(r"""(<(?:article|div)\b[^<>]*\bclass=["'][^<>"']*\bmd-typeset)(?![\w-])""")
_SMALL_PRINT = re.compile(r'(?s)<div class="md-copyright">(?:\s*<div class="md-copyright__highlight">.*?</div>)?')
_NOT_FOUND = """<h1>Page not found</h1>
<p>It may have been moved or removed. Search for the rule, or go to the <a href="{home}">home page</a>.</p>"""


class ThemeHooks:
    """In each method, `root` leads from the page to the site's root."""

    def __init__(self, assets: Assets, config: MkDocsConfig, notices: list[str]) -> None:
        self.assets = assets
        self._notice = escape(" ".join(each for each in notices if each not in (config.copyright or "")), quote=False)
        self._before = script("theme/before-theme.js")
        # A club's own scripts may count on the theme's having run first.
        self._waiting = "" if config.extra_javascript else script("theme/after-the-answer.js")

    def link(self, html: str, root: str, name: str, own_template: bool) -> str:
        # A page may choose a template that owes nothing to the theme. Then it needs us only for its calculators.
        themed = not own_template or "__config" in html or bool(_THEME_SCRIPT.search(html))
        if not (themed or uses_python(html) or _HEAD.search(html)):
            return html

        def hook(pattern: re.Pattern[str], what: str, new: Callable[[re.Match[str], str], str], most: int = 1) -> str:
            if not pattern.search(html):
                raise BuildError(
                    f"{name}: Roundshot cannot find {what} in the finished page, so the page would not work. "
                    "Keep it in your template, as {{ super() }} does, and check any plugin that rewrites pages."
                )
            return pattern.sub(lambda found: new(found, root), html, most)

        html = hook(_HEAD, "<head> and </head>", self._head)
        if themed:
            html = hook(_PROSE, "the theme's text", lambda tag, _: f"{tag[1]} rs-page", most=0)
            html = hook(_THEME_SCRIPT, "the theme's script", self._round_theme)
            html = hook(_SEARCH_WORKER, "the theme's settings", lambda key, _: key[1] + root + self.assets.search)
        return self._with_footer(html, root)

    def link_not_found(self, html: str, root: str) -> str:
        html = html.replace("<h1>404 - Not found</h1>", _NOT_FOUND.format(home=root + self.assets.home), 1)
        return self.link(html, root, "404.html", own_template=True)

    def _head(self, head: re.Match[str], root: str) -> str:
        # The encoding must come first, and it is UTF-8 whatever a template says.
        tags = _CHARSET.sub("", head[2])
        # Straight after the theme's own styles, so that a club's extra_css still has the last word.
        at = styles.end() if (styles := _THROUGH_THEME_STYLES.match(tags)) else len(tags)
        first = f'{head[1]}<meta charset="utf-8">{self.assets.first_tags(head.string, root)}'
        return first + tags[:at] + self.assets.links(root) + tags[at:]

    def _round_theme(self, tag: re.Match[str], root: str) -> str:
        """The theme's script tag, with what must run before it."""
        before = f"<script>{self._before}</script>"
        if self.assets.portable:
            return f'<script src="{root}{self.assets.search}"></script>{before}{tag[0]}'
        waits = self._waiting and uses_python(tag.string)
        return before + (f'<script data-src="{tag[1]}">{self._waiting}</script>' if waits else tag[0])

    def _with_footer(self, html: str, root: str) -> str:
        line = f'<div class="md-copyright__highlight">{self._notice} <a href="{root}{LICENCES}">Licences</a></div>'
        if small_print := _SMALL_PRINT.search(html):
            at = small_print.end()
        else:
            # A club's own footer may have no place for it.
            at = next(html.rindex(end) for end in ("</footer>", "</body>", "") if end in html)
        return html[:at] + line + html[at:]
