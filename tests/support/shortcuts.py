"""MkDocs lists all of the theme's files for every build, so builds in this process do that once.

The reference, and any command that runs in a process of its own, take no shortcut.
"""

from functools import cache

from jinja2 import FileSystemLoader
from mkdocs.theme import Theme


def take_shortcuts(patch):
    get_env = Theme.get_env

    def remembering(theme):
        env = get_env(theme)
        env.loader.list_templates = lambda: sorted({name for path in env.loader.searchpath for name in _listed(path)})
        return env

    patch.setattr(Theme, "get_env", remembering)


def _listed(path):
    return _installed(path) if "site-packages" in path else FileSystemLoader(path).list_templates()


@cache
def _installed(path):
    """Less Material's thousands of icons, which MkDocs would only pass over."""
    return [name for name in FileSystemLoader(path).list_templates() if not name.startswith(".icons/")]
