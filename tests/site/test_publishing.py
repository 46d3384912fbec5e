"""`roundshot build` and `serve` replace only what they made, and say why when they cannot go on."""

import json
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from subprocess import PIPE, Popen
from threading import Event

import pytest

from roundshot_site.errors import BuildError
from roundshot_site.host.publish import build_folder, build_zip
from roundshot_site.output import destination
from roundshot_site.output.destination import MARKER
from support.servers import serving, wait_for_text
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


@pytest.mark.slow
def test_mkdocs_build_and_roundshot_build_can_take_turns_in_one_folder(club):
    (club / "docs/CNAME").write_text("rules.example")
    for page in ("first", "second"):
        (club / f"docs/{page}.md").write_text("# Here today\n")
        subprocess.run([sys.executable, "-m", "mkdocs", "build", "-qsd", "out"], cwd=club, check=True)
        (club / f"docs/{page}.md").unlink()
        (club / "out/notes.txt").write_text("Mine")
        site = built_here(club)
        assert not (site / page).exists()
        assert (site / "notes.txt").read_text() == "Mine"


def test_the_reference_never_takes_the_place_of_a_clubs_site(club, tmp_path_factory):
    done = roundshot("build", "--out", "site", cwd=club)
    assert (done.returncode, (club / "site").exists()) == (1, False)
    assert "roundshot build . --out" in done.stderr

    elsewhere, before = tmp_path_factory.mktemp("elsewhere"), contents(built_here(club))
    done = roundshot("build", "--out", club / "out", cwd=elsewhere)
    assert (done.returncode, contents(club / "out")) == (1, before)
    assert "holds the site 'Test Club'" in done.stderr


@pytest.mark.slow
def test_a_reference_that_is_built_from_a_clubs_folder_says_what_it_is(club, reference, tmp_path_factory):
    earlier = shutil.copytree(reference, tmp_path_factory.mktemp("elsewhere") / "site")
    done = roundshot("build", "--out", earlier, cwd=club)
    assert (done.returncode, "That is the built-in reference" in done.stdout) == (0, True)
    assert (earlier / "warmaster/index.html").is_file()


def test_two_builds_to_one_folder_leave_one_whole_site(tmp_path, monkeypatch):
    sites = [tmp_path / name for name in ("red", "blue")]
    for site in sites:
        site.mkdir()
        for name in ("index.html", f"{site.name}.html"):
            (site / name).write_text(site.name)
    red_began, blue_began, copy = Event(), Event(), shutil.copyfile

    def copy_slowly(source, to):
        """Red stops part-way, to give Blue every chance to cut in."""
        copy(source, to)
        (red_began if source.parent.name == "red" else blue_began).set()
        blue_began.wait(0.5)

    monkeypatch.setattr(shutil, "copyfile", copy_slowly)
    with ThreadPoolExecutor() as pool:
        red = pool.submit(destination.replace_folder, sites[0], tmp_path / "out")
        red_began.wait(60)
        monkeypatch.setenv("ROUNDSHOT_CACHE", str(tmp_path / "another cache"))
        destination.replace_folder(sites[1], tmp_path / "out")
        red.result()
    built = contents(tmp_path / "out")
    assert json.loads(built.pop(MARKER))["files"] == ["blue.html", "index.html"]
    assert built == contents(sites[1])


def test_a_build_waits_only_for_one_to_its_own_folder_and_not_for_one_that_died(tmp_path, monkeypatch):
    (site := tmp_path / "site").mkdir()
    (site / "index.html").write_text("Home")
    hold = "import filelock, sys; (lock := filelock.SoftFileLock(sys.argv[1])).acquire(); print(flush=True); input()"
    with Popen([sys.executable, "-c", hold, tmp_path / "out/.roundshot-lock"], stdin=PIPE, stdout=PIPE) as other:
        other.stdout.readline()
        with monkeypatch.context() as patch:
            patch.setattr(destination, "LONGEST_WAIT_SECONDS", 0)
            destination.replace_folder(site, tmp_path / "elsewhere")
            with pytest.raises(BuildError, match="Another build is writing to"):
                destination.replace_folder(site, tmp_path / "out")
        other.kill()
    destination.replace_folder(site, tmp_path / "out")
    assert contents(tmp_path / "out").keys() == {MARKER, "index.html"}


@pytest.mark.slow
def test_a_failed_rebuild_shows_in_the_browser_until_it_is_put_right(club):
    config = (club / "mkdocs.yml").read_text().replace("{}", "{compile: false}")
    (club / "mkdocs.yml").write_text(config)
    with serving(sys.executable, "-m", "roundshot_site.cli", "serve", ".", "--port", "{port}", cwd=club) as url:
        (club / "docs/old.md").write_text("# Old\n\n::: odds <nonsense>\n")
        page = wait_for_text(url, "old.md:3: There is no calculator called &#x27;&lt;nonsense&gt;")
        assert "livereload(" in page
        (club / "mkdocs.yml").write_text(config + "nav: [\n")
        wait_for_text(f"{url}old/", "parsing the configuration file")
        (club / "docs/old.md").write_text("# Mended\n")
        (club / "mkdocs.yml").write_text(config)
        wait_for_text(f"{url}old/", "Mended")


def test_a_failed_build_leaves_the_last_site_in_place(club):
    before = contents(built_here(club))
    (club / "docs/old.md").write_text("# Old\n\n::: odds nonsense\n")
    done = roundshot("build", ".", "--out", "out", cwd=club)
    assert (done.returncode, contents(club / "out")) == (1, before)
    assert "old.md:3: There is no calculator called 'nonsense'" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.slow
def test_the_same_pages_build_the_same_site_anywhere(club, tmp_path_factory):
    moved = shutil.copytree(club, tmp_path_factory.mktemp("elsewhere") / "club")
    assert contents(build(moved / "out", moved)) == contents(built_here(club))


def test_a_site_is_not_built_among_its_own_pages(club):
    with pytest.raises(BuildError, match="among the site's own pages"):
        build_folder(club / "mkdocs.yml", club / "docs/built", None)


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_port_that_is_taken(club):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = roundshot("serve", club, "--port", taken.getsockname()[1], env={})
    assert (done.returncode, "That port is in use. Choose another with --port." in done.stderr) == (1, True)
