"""The MkDocs hooks. Each hands its work to another module."""

from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from roundshot_site.host import games, theme
from roundshot_site.host.config import RoundshotConfig
from roundshot_site.host.pages import PageHooks, reported
from roundshot_site.host.theme_hooks import ThemeHooks
from roundshot_site.output import offline, portable, search
from roundshot_site.output.assets import Assets
from roundshot_site.output.scripts import BROWSER
from roundshot_site.project.loading import load_club


class RoundshotPlugin(PageHooks, BasePlugin[RoundshotConfig]):  # type: ignore[no-untyped-call]
    serving = False

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self.serving = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        with reported():
            theme.apply_defaults(config)
            self.read_blocks(config)
            self.club = load_club(config.config_file_path, self.config.calculators, self.config.targets)
            config.watch = list(dict.fromkeys([*config.watch, *map(str, [*self.club.watched, BROWSER])]))

    def on_files(self, files: Files, *, config: MkDocsConfig) -> None:
        with reported():
            theme.drop_unused_files(files)
            games.include(self.config.games, files, config)

    # Last, as other plugins add and move pages until then.
    @event_priority(-100)
    def on_nav(self, nav: Navigation, *, config: MkDocsConfig, files: Files) -> None:
        with reported():
            self.read_pages(self.club.catalogue, files, None if self.serving else config.site_url)
            own = self.config
            self.assets = Assets(self.club, local_pyodide=own.pyodide, compile=own.compile, portable_copy=own.portable)
            self.hooks = ThemeHooks(self.assets, config, files)

    def on_post_page(self, output: str, *, page: Page, config: MkDocsConfig) -> str:
        return self.hooks.link(output, get_relative_url("x", page.url).removesuffix("x"))

    def on_post_template(self, output_content: str, *, template_name: str, config: MkDocsConfig) -> str:
        root = urlsplit(config.site_url or "").path or "/"
        return self.hooks.link(output_content, root) if template_name == "404.html" else output_content

    # Last of all, so that the offline copy lists what every other plugin wrote.
    @event_priority(-100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        site = Path(config.site_dir)
        self.assets.write(site)
        search.extend_index(site, self.pages)
        if self.config.portable:
            portable.embed_search_index(site)
        else:
            offline.write(site, name=config.site_name, description=config.site_description or "", live=self.serving)
