"""What is in the working tree is what a clone gets."""

import re
import shutil
import subprocess
import sys

import grimp
import pytest

from roundshot_site.errors import BuildError
from roundshot_site.output.python import bundle, runtime, stdlib
from roundshot_site.output.python.imports import check_imports
from support.sites import ROOT


def ignored(folder, paths):
    command = ["git", "check-ignore", "--no-index", "--stdin"]
    done = subprocess.run(command, cwd=folder, input="\n".join(paths), capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout.split("\n")[:-1]


def with_ignore_file(folder, file):
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    shutil.copy(file, folder)
    return folder


def test_git_ignores_no_source_page_or_test(tmp_path):
    kinds = {".py", ".js", ".css", ".html", ".md", ".json", ".jsonl", ".yml", ".csv", ".sh"}
    files = [
        path.relative_to(ROOT).as_posix()
        for folder in ("build_tools", "calculators", "docs", "tests")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in kinds
    ]
    assert ignored(with_ignore_file(tmp_path, ROOT / ".gitignore"), [*files, "site/index.html"]) == ["site/index.html"]


def test_a_clubs_folder_called_site_is_ignored_only_at_the_top(tmp_path):
    with_ignore_file(tmp_path, ROOT / "build_tools/roundshot_site/project/starter/.gitignore")
    assert ignored(tmp_path, ["site/index.html", "docs/site/directions.md"]) == ["site/index.html"]


def test_the_library_imports_only_the_standard_library_as_the_browser_has_nothing_else():
    graph = grimp.build_graph("roundshot", include_external_packages=True, cache_dir=None)
    outside = {name.partition(".")[0] for name in graph.modules} - {"roundshot"}
    assert {"fractions"} <= outside <= sys.stdlib_module_names


def test_every_file_that_the_readme_and_the_architecture_page_name_exists():
    linked = re.findall(r"\]\(([^)#]+)", (ROOT / "README.md").read_text("utf-8"))
    architecture = (ROOT / "docs/guide/architecture.md").read_text("utf-8")
    named = re.findall(r"`((?:tests|calculators|build_tools|docs)/[^`]*)`", architecture)
    assert linked
    assert named
    assert [path for path in (*linked, *named) if not (ROOT / path).exists()] == []


@pytest.mark.slow
def test_the_browser_has_every_module_that_the_library_imports():
    ours = bundle.our_sources()
    available = stdlib.module_names([*stdlib.trimmed(runtime.fetch()), *ours]) | {"pyodide_js", "pyodide_js._api"}
    check_imports(ours, available)
    with pytest.raises(BuildError, match="fractions"):
        check_imports(ours, available - {"fractions"})
