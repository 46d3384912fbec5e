"""The MkDocs hooks. Each hands its work to another module."""

from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from roundshot_site.host import games, search_index, theme
from roundshot_site.host.config import RoundshotConfig
from roundshot_site.host.failed_rebuilds import show_failed_rebuilds
from roundshot_site.host.pages import PageHooks, reported
from roundshot_site.host.theme_hooks import ThemeHooks
from roundshot_site.output import offline, portable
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
            self.hooks = ThemeHooks(self.assets, config, self._notices)

    def _notices(self) -> list[str]:
        """Those of the games that the site has a page or a calculator for."""
        catalogue, pages = self.club.catalogue, self.pages.by_path.values()
        editions = [edition for page in pages for edition in page.editions]
        calculators = (catalogue.calculators[each.calculator] for page in pages for each in page.widgets.values())
        editions += [each.edition for each in calculators if each.edition]
        return list(dict.fromkeys(catalogue.game_of(edition).notice for edition in dict.fromkeys(editions)))

    # These two come first, before a plugin such as minify respells the tags that they look for.
    @event_priority(100)
    def on_post_page(self, output: str, *, page: Page, config: MkDocsConfig) -> str:
        root = get_relative_url("x", page.url).removesuffix("x")
        with reported():
            return self.hooks.link(output, root, page.file.src_uri, own_template="template" in page.meta)

    @event_priority(100)
    def on_post_template(self, output_content: str, *, template_name: str, config: MkDocsConfig) -> str:
        if template_name != "404.html":
            return output_content
        with reported():
            return self.hooks.link_not_found(output_content, urlsplit(config.site_url or "").path or "/")

    # Last, as other plugins tell the server which builder they expect.
    @event_priority(-100)
    def on_serve(self, server: LiveReloadServer, *, config: MkDocsConfig, builder: object) -> None:
        show_failed_rebuilds(server)

    # Last of all, so that the offline copy lists what every other plugin wrote.
    @event_priority(-100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        site = Path(config.site_dir)
        self.assets.write(site, theme.licence_texts())
        search_index.extend_index(site, self.pages)
        if self.config.portable:
            portable.embed_search_index(site)
        else:
            offline.write(site, name=config.site_name, description=config.site_description or "", live=self.serving)
