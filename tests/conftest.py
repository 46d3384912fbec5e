import gc
import os
from zipfile import ZipFile

import pytest
from filelock import FileLock

from support.shortcuts import take_shortcuts
from support.sites import build


def pytest_itemcollected(item):
    if {"reference", "portable"} & {*item.fixturenames}:
        item.add_marker("slow")


def pytest_collection_finish():
    """Thousands of collected tests last the whole run, so the collector need not keep looking through them."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _shortcuts():
    with pytest.MonkeyPatch.context() as patch:
        take_shortcuts(patch)
        yield


def built_once(tmp_path_factory, name, make):
    """`make` is given a path to fill. Workers share it: whichever asks first makes it, and the others wait."""
    folder = tmp_path_factory.getbasetemp()
    path = (folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder) / name
    with FileLock(f"{path}.lock"):
        if not path.exists():
            make(path)
    return path


@pytest.fixture(scope="session")
def reference(tmp_path_factory):
    """The built-in reference, built strictly for an address other than the one that the tests serve it at."""
    return built_once(
        tmp_path_factory, "reference", lambda out: build(out, "--site-url", "https://rules.example/roundshot/")
    )


@pytest.fixture(scope="session")
def portable(tmp_path_factory):
    """The portable copy, extracted into a folder with a space in its name."""

    def extract(folder):
        with ZipFile(build(folder.with_name("rules.zip"), "--portable")) as archive:
            archive.extractall(folder)

    return built_once(tmp_path_factory, "USB stick", extract)
