"""`roundshot serve`, `roundshot build` and `roundshot new`."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from roundshot_site.errors import BuildError
from roundshot_site.project.reference_site import REFERENCE

_CONFIGS = ("mkdocs.yml", "mkdocs.yaml")
_folder = click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))


def config_file(folder: Path | None) -> Path:
    for name in _CONFIGS:
        if (file := (folder or REFERENCE) / name).is_file():
            return file
    raise BuildError(f"{folder} has no mkdocs.yml. Name a site's folder, or start one with 'roundshot new'.")


def _in_a_clubs_folder() -> bool:
    """Whether a command with no DIR could be mistaken for one about the site that the user is standing in."""
    here = [file.read_bytes() for name in _CONFIGS if (file := Path(name)).is_file()]
    return bool(here) and b"roundshot" in here[0] and here[0] != config_file(None).read_bytes()


def _check_reference_is_meant(out: Path) -> None:
    from roundshot_site.output.destination import name_of

    if _in_a_clubs_folder() and out.resolve().is_relative_to(Path.cwd().resolve()):
        raise BuildError(
            "With no DIR this builds the built-in reference, not the site in this folder. Nothing was changed. "
            "For your own site, put a dot after 'build': roundshot build . --out ..."
        )
    if (name := name_of(out)) not in ("", "Roundshot"):
        raise BuildError(
            f"{out} holds the site '{name}', which the built-in reference would replace. "
            "Name that site's folder after 'build', or choose another --out."
        )


@contextmanager
def _in_words() -> Iterator[None]:
    """Put what the system refuses into words."""
    try:
        yield
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BuildError("That port is in use. Choose another with --port.") from error
        raise BuildError(f"{error.filename or 'The system'}: {error.strerror or error}.") from error


@click.command()
@_folder
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True, help="The port to serve on.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
def serve(folder: Path | None, port: int, host: str) -> None:
    """Build a site and serve it, reloading after every edit. With no DIR, the built-in reference."""
    from roundshot_site.host import publish

    with _in_words(), publish.messages_shown():
        if not folder and _in_a_clubs_folder():
            click.echo("This is the built-in reference. For the site in this folder, run: roundshot serve .")
        publish.serve(config_file(folder), f"{host}:{port}")


@click.command()
@_folder
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The folder, or zip file, to make.")
@click.option("--site-url", metavar="URL", help="Where the site will be hosted, for the QR codes and the sitemap.")
@click.option("--portable", is_flag=True, help="Make a zip whose pages open with no server.")
def build(folder: Path | None, out: Path, site_url: str | None, portable: bool) -> None:
    """Build a site for any static host. With no DIR, the built-in reference.

    It replaces only what an earlier build made, and only once the new site is complete.
    """
    from roundshot_site.host import publish

    with _in_words(), publish.messages_shown():
        if not folder:
            _check_reference_is_meant(out)
        (publish.build_zip if portable else publish.build_folder)(config_file(folder), out, site_url)
    click.echo(f"Built {out}." + " Extract it all, then open index.html." * portable)
    if not folder and _in_a_clubs_folder():
        click.echo("That is the built-in reference. For the site in this folder, run: roundshot build . --out ...")


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def new(folder: Path) -> None:
    """Start a club's own site in a new or empty folder."""
    from roundshot_site.output.new_site import start_site

    start_site(folder)
    name = f'"{folder}"' if " " in str(folder) else folder
    click.echo(f"Started a site in {folder}. See it with: roundshot serve {name}")
