"""Every build repeats work on installed files, which no test changes. Builds in this process do it once.

The reference, and any command that runs in a process of its own, take no shortcut.
"""

from functools import cache

from jinja2 import FileSystemLoader
from mkdocs import utils
from mkdocs.theme import Theme

from roundshot_site.host import theme
from roundshot_site.output import assets
from roundshot_site.output.python import bundle, stdlib
from roundshot_site.project import loading

_REPEATED = {
    utils: "entry_points",
    theme: "licence_texts",
    assets: "script",
    bundle: "our_sources",
    stdlib: "trimmed",
    loading: "_library_times",
}


def take_shortcuts(patch):
    get_env = Theme.get_env

    def remembering(self):
        env = get_env(self)
        env.loader.list_templates = lambda: sorted({name for path in env.loader.searchpath for name in _listed(path)})
        # Material's search plugin would compile its table of words for each build.
        theme.keep_compiled_templates(env)
        return env

    patch.setattr(Theme, "get_env", remembering)
    for module, name in _REPEATED.items():
        patch.setattr(module, name, cache(getattr(module, name)))


def _listed(path):
    return _installed(path) if "site-packages" in path else FileSystemLoader(path).list_templates()


@cache
def _installed(path):
    """Less Material's thousands of icons, which MkDocs would only pass over."""
    return [name for name in FileSystemLoader(path).list_templates() if not name.startswith(".icons/")]
