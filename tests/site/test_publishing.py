"""`roundshot build` and `serve` replace only what they made, and say why when they cannot go on."""

import json
import shutil
import socket

import pytest

from roundshot_site.errors import BuildError
from roundshot_site.host.publish import MARKER, build_folder, build_zip
from support.sites import article, build, built_here, roundshot, small_site


@pytest.fixture
def club(tmp_path):
    return small_site(tmp_path, {"index.md": "# Home\n\n::: odds misfire\n", "old.md": "# Old\n"})


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("out", ["photos", ".", "photos/army.jpg"])
def test_a_folder_or_file_that_no_build_made_is_left_alone(club, out):
    (club / "photos").mkdir()
    (club / "photos/army.jpg").write_text("Painted")
    before = contents(club)
    done = roundshot("build", ".", "--out", out, cwd=club)
    assert (done.returncode, contents(club)) == (1, before)
    assert "holds files that roundshot build did not make" in done.stderr


def test_a_rebuild_drops_its_own_old_pages_and_keeps_the_owners_files(club):
    site = built_here(club)
    (site / "CNAME").write_text("rules.example")
    (club / "docs/old.md").rename(club / "docs/new.md")
    built_here(club)
    assert not (site / "old").exists()
    assert "Old" in article(site, "new")
    assert (site / "CNAME").read_text() == "rules.example"


def test_a_rebuild_does_not_write_over_a_file_that_the_owner_added(club):
    site = built_here(club)
    (site / "notes.txt").write_text("Mine")
    (club / "docs/notes.txt").write_text("The site's")
    before = contents(site)
    with pytest.raises(BuildError, match=r"notes\.txt was not made by a build"):
        built_here(club)
    assert contents(site) == before


def test_a_damaged_list_of_built_files_removes_nothing_outside_the_site(club):
    site = built_here(club)
    listing = json.loads((site / MARKER).read_text())
    (site / MARKER).write_text(json.dumps(listing | {"files": [*listing["files"], "../mkdocs.yml"]}))
    built_here(club)
    assert (club / "mkdocs.yml").is_file()


def test_a_failed_build_leaves_the_last_site_in_place(club):
    before = contents(built_here(club))
    (club / "docs/old.md").write_text("# Old\n\n::: odds nonsense\n")
    done = roundshot("build", ".", "--out", "out", cwd=club)
    assert (done.returncode, contents(club / "out")) == (1, before)
    assert "old.md:3: There is no calculator called 'nonsense'" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_same_pages_build_the_same_site_anywhere(club, tmp_path_factory):
    moved = shutil.copytree(club, tmp_path_factory.mktemp("elsewhere") / "club")
    assert contents(build(moved / "out", moved)) == contents(built_here(club))


def test_a_site_is_not_built_among_its_own_pages(club):
    with pytest.raises(BuildError, match="among the site's own pages"):
        build_folder(club / "mkdocs.yml", club / "docs/built", None)


def test_a_portable_copy_replaces_only_another(club):
    config, copy = club / "mkdocs.yml", club / "rules.zip"
    with pytest.raises(BuildError, match=r"--out rules\.zip"):
        build_zip(config, club / "rules", None)
    shutil.make_archive(club / "rules", "zip", club / "docs")
    before = copy.read_bytes()
    with pytest.raises(BuildError, match="is not a portable copy"):
        build_zip(config, copy, None)
    assert copy.read_bytes() == before

    copy.unlink()
    build_zip(config, copy, None)
    before = copy.read_bytes()
    (club / "docs/old.md").write_text("# Reworded\n")
    build_zip(config, copy, None)
    assert copy.read_bytes() != before


def test_a_folder_that_is_not_a_site(tmp_path):
    done = roundshot("serve", tmp_path)
    assert (done.returncode, "has no mkdocs.yml" in done.stderr) == (1, True)


def test_a_port_that_is_taken(club):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = roundshot("serve", club, "--port", taken.getsockname()[1])
    assert (done.returncode, "That port is in use. Choose another with --port." in done.stderr) == (1, True)
