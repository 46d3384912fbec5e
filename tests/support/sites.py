"""Builds sites as a user would, and reads what was built."""

import gzip
import os
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from io import BytesIO, StringIO
from pathlib import Path
from unittest import mock
from zipfile import ZipFile

import pytest
from mkdocs.exceptions import Abort

from roundshot_site.cli import main
from roundshot_site.errors import BuildError
from roundshot_site.host.publish import build_folder

ROOT = Path(__file__).parents[2]


def roundshot(*words, cwd=ROOT, env=None):
    """Runs the command: in this process, which saves a second, or in one of its own if it is given an `env`."""
    words = list(map(str, words))
    if env is not None:
        command = [sys.executable, "-m", "roundshot_site.cli", *words]
        return subprocess.run(
            command, cwd=cwd, env=os.environ | env, capture_output=True, encoding="utf-8", check=False
        )
    with (
        chdir(cwd),
        mock.patch.object(sys, "argv", ["roundshot", *words]),
        redirect_stdout(StringIO()) as out,
        redirect_stderr(StringIO()) as errors,
        pytest.raises(SystemExit) as ended,
    ):
        main()
    return subprocess.CompletedProcess(words, ended.value.code, out.getvalue(), errors.getvalue())


def build(out, *words):
    done = roundshot("build", *words, "--out", out, env={})
    assert done.returncode == 0, done.stderr
    return out


def small_site(folder, pages, settings="", files=None):
    """A club's folder with these pages under docs/. `settings` are the plugin's, in YAML's inline form."""
    config = f"site_name: Test Club\ntheme: material\nplugins:\n  - search\n  - roundshot: {{{settings}}}\n"
    for path, text in (
        {"mkdocs.yml": config} | {f"docs/{path}": text for path, text in pages.items()} | (files or {})
    ).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return folder


def built_here(folder):
    """Build a club's folder in this process, which is much quicker than a command. Gives the site."""
    build_folder(folder / "mkdocs.yml", folder / "out", None)
    return folder / "out"


def refusal(folder, caplog):
    """What a build that must fail says."""
    with pytest.raises((Abort, BuildError)) as stopped:
        built_here(folder)
    assert not (folder / "out").exists()
    return f"{caplog.text}\n{stopped.value}"


def article(site, path=""):
    """A built page's own HTML, without the theme round it."""
    return (site / path / "index.html").read_text("utf-8").partition("<article")[2].partition("</article>")[0]


def shipped_python(site):
    """Every file in every part of a site's Python."""
    parts = (ZipFile(BytesIO(gzip.decompress(each.read_bytes()))) for each in site.glob("assets/*/python/*.bin"))
    return {path: part.read(path) for part in parts for path in part.namelist()}
