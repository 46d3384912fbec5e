"""Joined modules do what Node makes of the same modules, or are refused by file and line."""

import subprocess

import pytest

from roundshot_site.errors import BuildError
from roundshot_site.output import scripts

DICE = """const sides = 6;
export const name = "D6", pips = 21;
export function highest() { return sides; }
export async function* rolls() { yield await 1; }
export class Cup {}
"""


def written(folder, main):
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "dice.js").write_text(DICE)
    (folder / "main.js").write_text(main, encoding="utf-8")
    return folder


def printed(file):
    return subprocess.run(["node", file], capture_output=True, encoding="utf-8", check=True).stdout


@pytest.mark.parametrize(
    "main",
    [
        'import { highest as most, /* all */ pips } from "./dice.js";\nconsole.log(most(), pips);',
        "import * as dice from './dice.js'\nconsole.log(Object.keys(dice).sort())",
        'console.log(highest());\nimport { highest } from "./dice.js";',
        'import { highest } from "./dice.js";\nconst sides = 20;\nconsole.log(sides, highest());',
        'import "./dice.js";\nconsole.log(typeof sides, typeof name);\nexport {};',
        'console.log(`12″\n// a line\n/** another */\nexport this\nimport "./dice.js";\n${1 /* one */}`);',
        'console.log("// no comment", /[/*]/.test("*"), 4 /* by */ / 2); // The end.',
        'import(["node", "path"].join(":")).then((path) => console.log(path.sep));',
        "function early() { return /*\n*/ 5; }\nconsole.log(early());",
    ],
)
@pytest.mark.slow
def test_a_joined_script_does_what_its_modules_do(tmp_path, main):
    (tmp_path / "joined.cjs").write_text(scripts.script("main.js", written(tmp_path, main)), encoding="utf-8")
    assert printed(tmp_path / "joined.cjs") == printed(tmp_path / "main.js") != ""


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ('import dice from "./dice.js";', "a default import"),
        ('import { sides } from "./dice.js";', "an import of 'sides', which dice.js does not export"),
        ('import { die } from "./die.js";', "an import of a missing file"),
        ('import "./main.js";', "a circle of imports"),
        ('const later = () => import("./dice.js");', r"import\(\)"),
        ("console.log(import.meta.url);", r"import\(\) or import.meta"),
        ("await 1;", "an await outside a function"),
        ("export let turn = 1;", "an export that is not"),
        ("export default function roll() {}", "an export that is not"),
        ("export const { a } = {};", "an export that is not"),
        ('export { name } from "./dice.js";', "an export that is not"),
        ("const = ;", "a syntax error"),
    ],
)
def test_what_cannot_be_joined_is_refused(tmp_path, line, says):
    with pytest.raises(BuildError, match=rf"main\.js:2: {says}"):
        scripts.script("main.js", written(tmp_path, f"// A module.\n{line}\n"))


def test_every_stylesheet_is_taken_with_the_theme_first_and_print_last(tmp_path, monkeypatch):
    (tmp_path / "css/theme").mkdir(parents=True)
    for name in ("print", "added", "widget", "theme/colours"):
        (tmp_path / f"css/{name}.css").write_text(name)
    monkeypatch.setattr(scripts, "BROWSER", tmp_path)
    assert scripts.stylesheet().split() == ["theme/colours", "widget", "added", "print"]
