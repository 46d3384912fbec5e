"""Thousands of targets, and comparisons that take a while, asked for as a page asks."""

import csv
import json
import re
import sys
from base64 import b64encode
from fractions import Fraction

import pytest

from roundshot import Edition
from roundshot.browser import slices, start
from roundshot.calculating.catalogue import built_in
from roundshot_site.output.long_menus import LongMenus
from roundshot_site.project.loading import load_club
from support.army_files import herd_book
from support.made_up_club import made_up_club, target_of

DIALOG = {"job": "targets", "calculator": "grapeshot", "target": "custom", "inputs": {}}


def asker(index):
    reply = start(json.dumps(index))
    return lambda **request: json.loads(reply(json.dumps(request)))


def every_slice(ask, **request):
    replies = [ask(**request)]
    while "progress" in replies[-1]:
        replies.append(ask(**request))
    return replies


def answer(ask, calculator="grapeshot", saved="", **inputs):
    return ask(job="answer", calculator=calculator, inputs=list(inputs.items()), start={}, saved=saved)


def file_of(count):
    targets = [{"name": name, "edition": "fantasy-8th", "profile": each} for name, each in map(target_of, range(count))]
    return json.dumps({"format": "roundshot-targets", "version": 1, "targets": targets}, indent=1)


def fetched():
    return [name for name in sys.modules if name.startswith("roundshot_targets_")]


@pytest.fixture
def club(tmp_path, monkeypatch):
    """Asks a site with 300 targets from a spreadsheet, and 2 from an army book."""
    folder = made_up_club(tmp_path, 0, 300)
    (folder / "bog.cat").write_bytes(herd_book("Bog", 2))
    catalogue = load_club(folder / "mkdocs.yml", None, ["targets.csv", "bog.cat"]).catalogue
    for name, source in LongMenus(catalogue, "").modules.items():
        (tmp_path / f"{name}.py").write_text(source, "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    yield asker(catalogue.index())
    for name in fetched():
        del sys.modules[name]


def test_an_answer_fetches_only_the_file_that_has_its_target(club):
    assert (answer(club, target="orc")["errors"], answer(club, target="custom")["errors"], fetched()) == ({}, {}, [])
    name, figures = target_of(217)
    assert answer(club, target=name)["inputs"].items() >= figures.items()
    assert [name.rpartition("_")[2] != "all" for name in fetched()] == [True]
    assert answer(club, target="bog-herd-1")["inputs"]["toughness"] == "4"
    assert f"Did you mean '{name.lower().replace(' ', '-')}'" in answer(club, target=f"x{name}")["errors"]["target"]


def test_compare_fills_in_slice_by_slice_and_drops_no_row(club, monkeypatch):
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0.002)
    replies = every_slice(club, job="compare", calculator="grapeshot", across="target", inputs={})
    tables = {at: html for reply in replies for at, html in reply["tables"].items()}
    names = re.findall(r'<th scope="row">(.*?)<', "".join(tables.values()))
    assert names[-302:] == [*(target_of(each)[0] for each in range(300)), "Bog Herd 0", "Bog Herd 1"]
    assert [row[0] for row in csv.reader(replies[-1]["csv"].splitlines())][1:] == names
    assert any(reply["tables"] for reply in replies[:-1])


def test_compare_gives_way_before_it_has_read_every_target(club, monkeypatch):
    made, target = [], Edition.target
    monkeypatch.setattr(Edition, "target", lambda *given: made.append(given) or target(*given))
    monkeypatch.setattr(slices, "SLICE_SECONDS", -1)
    saved = file_of(300)
    assert club(job="compare", calculator="grapeshot", across="target", inputs={}, saved=saved)["progress"] == 0
    assert len(made) < 5


def test_two_sweeps_take_turns_with_an_answer_and_each_has_every_point(monkeypatch):
    ask = asker(built_in().index())
    requests = [
        {"job": "compare", "calculator": "misfire", "across": "turns", "inputs": {}, "run": run} for run in (1, 2)
    ]
    monkeypatch.setattr(slices, "SLICE_SECONDS", 3600)
    at_once = ask(**requests[0])
    monkeypatch.setattr(slices, "SLICE_SECONDS", -1)
    shares = []
    while "progress" in (replies := [ask(**each) for each in requests])[0]:
        shares.append(Fraction(replies[1]["progress"]))
        assert answer(ask)["errors"] == {}
    assert replies == [at_once, at_once]
    assert len(shares) > 2
    assert shares == sorted(set(shares))


@pytest.mark.slow
def test_five_thousand_are_imported_found_picked_and_removed_and_one_more_is_refused():
    ask, (name, figures) = asker(built_in().index()), target_of(1234)
    done = every_slice(ask, **DIALOG, action="import", saved="", file=b64encode(file_of(5000).encode()).decode())[-1]
    assert (done["message"], done["rows"].count("<li")) == ("Imported 5000 targets.", 50)
    # Safari gives a site five megabytes, at two bytes to a letter.
    assert len(done["saved"]) < 2_000_000
    assert ask(**DIALOG, action="find", find=name.upper(), saved=done["saved"])["count"] == "1 of 5,000"

    picked = answer(ask, saved=True, target=f"mine:{name}")
    assert picked["inputs"].items() >= figures.items()
    assert [each["name"] for each in picked["saved"]["target"]] == [name]
    one_more = {"edition": "fantasy-8th", "name": "Grom", "editing": "", "guessed": [], "profile": figures}
    assert "the limit is 5,000" in ask(**DIALOG, **one_more, action="save", saved=True)["refusal"]

    gone = ask(**DIALOG, action="remove", edition="fantasy-8th", id=picked["inputs"]["target"], saved=True)
    assert name not in gone["saved"]
    assert ask(**DIALOG, action="undo", **gone["undo"], saved=gone["saved"])["saved"] == done["saved"]


def test_one_damaged_target_in_a_long_list_says_so_and_spoils_no_other():
    ask, saved = asker(built_in().index()), json.loads(file_of(300))
    saved["targets"][-1]["profile"]["toughness"] = "99"
    assert ask(**DIALOG, action="list", saved=json.dumps(saved))["rows"].count("This cannot be read") == 1
    assert answer(ask, saved=True, target=f"mine:{target_of(5)[0]}")["inputs"].items() >= target_of(5)[1].items()
