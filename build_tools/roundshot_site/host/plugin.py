"""The MkDocs hooks. Each hands its work to another module."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from roundshot_site.errors import BuildError
from roundshot_site.host import games, theme
from roundshot_site.host.config import RoundshotConfig
from roundshot_site.markdown import Pages
from roundshot_site.markdown.extension import Blocks
from roundshot_site.output import offline, portable, search
from roundshot_site.output.assets import Assets
from roundshot_site.output.scripts import BROWSER
from roundshot_site.project.loading import load_club


@contextmanager
def _reported() -> Iterator[None]:
    """MkDocs prints its own kind of error as a message, and any other as a traceback."""
    try:
        yield
    except BuildError as error:
        raise PluginError(str(error)) from error


class RoundshotPlugin(BasePlugin[RoundshotConfig]):  # type: ignore[no-untyped-call]
    serving = False

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self.serving = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        with _reported():
            theme.apply_defaults(config)
            self.blocks = Blocks(PluginError)
            config.markdown_extensions.append(self.blocks)  # type: ignore[arg-type]
            self.club = load_club(config.config_file_path, self.config.calculators, self.config.targets)
            config.watch = list(dict.fromkeys([*config.watch, *map(str, [*self.club.watched, BROWSER])]))

    def on_files(self, files: Files, *, config: MkDocsConfig) -> None:
        with _reported():
            theme.drop_unused_files(files)
            games.include(self.config.games, files, config)

    # Last, as other plugins add and move pages until then.
    @event_priority(-100)
    def on_nav(self, nav: Navigation, *, config: MkDocsConfig, files: Files) -> None:
        with _reported():
            self.pages = Pages(self.club.catalogue, None if self.serving else config.site_url)
            for file in files.documentation_pages():
                self.pages.add(file.src_uri, file.url, file.content_string)
            self.assets = Assets(self.club, self.config, config, files)

    def on_page_markdown(self, markdown: str, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        self.blocks.page = self.pages.by_path[page.file.src_uri]

    def on_page_content(self, html: str, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        rules = self.pages.by_path[page.file.src_uri]
        # MkDocs checks links against the anchors that it saw, which leaves out those in our HTML.
        page.present_anchor_ids = {*(page.present_anchor_ids or ()), *re.findall(r' id="([^"]+)"', html)}
        return self.pages.finish(rules, html)

    def on_env(self, env: Environment, *, config: MkDocsConfig, files: Files) -> None:
        built = {file.src_uri: file.page for file in files if file.page and file.page.content is not None}
        with _reported():
            for path, html in self.pages.join_up({path: page.content or "" for path, page in built.items()}).items():
                built[path].content = html

    def on_post_page(self, output: str, *, page: Page, config: MkDocsConfig) -> str:
        return self.assets.link_page(output, page.url)

    def on_post_template(self, output_content: str, *, template_name: str, config: MkDocsConfig) -> str:
        return self.assets.link_not_found_page(output_content) if template_name == "404.html" else output_content

    # Last of all, so that the offline copy lists what every other plugin wrote.
    @event_priority(-100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self.assets.write()
        search.extend_index(self.assets.site, self.pages)
        if self.config.portable:
            portable.embed_search_index(self.assets.site)
        else:
            offline.write(
                self.assets.site, name=config.site_name, description=config.site_description or "", live=self.serving
            )
