"""`roundshot list` and `roundshot calc`."""

import json
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from roundshot import calculators
from roundshot_site.cli import roundshot_command
from support.sites import roundshot


@pytest.fixture(autouse=True)
def _outside_any_site(tmp_path_factory, monkeypatch):
    """In a site's folder, every command first reads that site's pages."""
    monkeypatch.chdir(tmp_path_factory.getbasetemp())


def printed(*words):
    done = CliRunner().invoke(roundshot_command, words, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.output


def test_list_gives_every_calculator_with_its_question():
    listed = dict(re.findall(r"^  (\S+) +(.*)$", printed("list"), re.MULTILINE))
    assert listed == {id: calculator.question for id, calculator in calculators().items()}


def test_json_has_exact_fractions():
    done = roundshot("calc", "misfire", "--load", "full-charge", "--turns", "1", "--json", env={})
    answer = json.loads(done.stdout)
    assert (answer["calculator"], answer["inputs"]) == ("misfire", {"turns": "1", "load": "full-charge"})
    assert answer["results"] == {"destroyed": "1/18", "shots": {"mean": "5/6", "outcomes": {"0": "1/6", "1": "5/6"}}}


def test_the_table_has_bars_and_the_working():
    # Two dice, each killing on 4+ and then 4+: 9, 6 and 1 in 16.
    text = printed("calc", "blunderbuss-volley", "--targets", "2", "--full-ranks", "2")
    rows = re.findall(r"^(\d) +([\d.]+%) +([\d.]+%) +(█+)$", text, re.MULTILINE)
    assert [(*row[:3], len(row[3])) for row in rows] == [
        ("0", "56.3%", "100%", 30),
        ("1", "37.5%", "43.8%", 20),
        ("2", "6.3%", "6.3%", 3),
    ]
    assert "4+ to hit: BS 3." in text


@pytest.mark.parametrize(
    ("words", "inputs"),
    [
        ("cannon-shot --gun Great Cannon --aim=12½", {"gun": "great-cannon", "aim": "12.5"}),
        ("Blunderbuss_Volley --full_ranks 2 --armor 4", {"full_ranks": "2", "armour": "4+"}),
        ("blunderbuss-volley --target ogres --armour -", {"toughness": "5", "armour": "none"}),
        ("squiggoth-attack --badly-hurt --no-charging", {"badly_hurt": "yes", "charging": "no"}),
        ("squiggoth-attack --charging NO", {"charging": "no"}),
    ],
)
def test_flags_are_read_as_people_type_them(words, inputs):
    assert inputs.items() <= json.loads(printed("calc", *words.split(), "--json"))["inputs"].items()


@pytest.mark.parametrize("id", calculators())
def test_every_calculator_prints_and_every_field_has_help(id):
    calculator = calculators()[id]
    assert calculator().headline in printed("calc", id)
    help = printed("calc", id, "--help")
    assert re.findall(r"^  --([\w-]+)", help, re.MULTILINE) == [name.replace("_", "-") for name in calculator.fields]
    assert [name for name, field in calculator.fields.items() if not field.help] == []


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["misfire", "--turns", "lots"], "turns: 'lots' cannot be read as a number. Use a whole number from 1 to 30."),
        (["misfire", "--turns", "-1"], "turns: '-1' is too low."),
        (["misfire", "--turns"], "turns: This is empty."),
        (["misfire", "--turns", "1\n\x1b[2J2"], "turns: '1  [2J2' cannot be read"),
        (["misfire", "--turn", "2"], "turn: misfire has no such field. Did you mean 'turns'?"),
        (["misfire", "--turns", "1", "--turns", "2"], "turns: This is given twice."),
        (["misfire", "3"], "3: Put a field's name before '3'."),
        (["misfier"], "calculator: There is no calculator called 'misfier'. Did you mean 'misfire'?"),
        ([], "calculator: Name one"),
    ],
)
def test_bad_input_is_one_line_and_status_2(words, says):
    done = roundshot("calc", *words, cwd=".")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert done.stderr.startswith(f"Error: {says}")


@pytest.mark.slow
def test_a_console_with_an_old_code_page_still_gets_the_answer():
    done = roundshot("calc", "cannon-shot", env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, "####" in done.stdout) == (0, True)


def test_calc_does_not_wait_for_mkdocs(tmp_path):
    script = """
import sys
from roundshot_site.cli import roundshot_command
roundshot_command(["calc", "misfire"], standalone_mode=False)
sys.exit("mkdocs" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=False).returncode == 0
