"""Sets Material up for a rules site, so that a club's config can stay a few lines long."""

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files

from roundshot_site.errors import BuildError

ICON = "assets/roundshot/icon.svg"
_EXTENSIONS = ("admonition", "attr_list", "def_list", "md_in_html", "pymdownx.superfences")
_FEATURES = ["navigation.instant", "navigation.indexes", "navigation.sections"]
_NOTICE = (
    "Unofficial, and not endorsed by Games Workshop. Warhammer, Warmaster and The Horus Heresy are their games "
    "and trade marks."
)
_MODES = (
    ("light", "default", "material/weather-night", "Switch to dark mode"),
    ("dark", "slate", "material/weather-sunny", "Switch to light mode"),
)


def apply_defaults(config: MkDocsConfig) -> None:
    theme = config.theme
    if theme.name != "material" or "material/search" not in config.plugins:
        raise BuildError("mkdocs.yml: Roundshot needs 'theme: material', and 'search' among the plugins. Add them.")

    # Web fonts and a repository's star count would both call another host.
    theme["font"] = False
    config.repo_url = None
    theme["features"] = theme.get("features") or _FEATURES
    theme["palette"] = theme.get("palette") or [
        {
            "media": f"(prefers-color-scheme: {mode})",
            "scheme": scheme,
            "primary": "custom",
            "accent": "custom",
            "toggle": {"icon": icon, "name": label},
        }
        for mode, scheme, icon, label in _MODES
    ]
    theme["logo"] = theme.get("logo") or ICON
    if theme["favicon"] == "assets/images/favicon.png":
        theme["favicon"] = ICON
    if _NOTICE not in (config.copyright or ""):
        config.copyright = f"{config.copyright or ''} {_NOTICE}".strip()
    config.extra.setdefault("generator", False)

    config.markdown_extensions += [name for name in _EXTENSIONS if name not in config.markdown_extensions]
    toc = config.mdx_configs.setdefault("toc", {})
    toc.setdefault("permalink", "#")
    toc.setdefault("permalink_title", "Link to this section")
    config.validation.links.anchors = config.validation.links.not_found


def drop_unused_files(files: Files) -> None:
    """Source maps and the stock search engine would add over a megabyte to the offline copy."""
    for file in list(files):
        path = file.src_uri
        stock_search = path.startswith(("assets/javascripts/lunr/", "assets/javascripts/workers/search."))
        if stock_search or (path.startswith("assets/") and path.endswith((".min.js.map", ".min.css.map"))):
            files.remove(file)
