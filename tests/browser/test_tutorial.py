"""Follows the guide's tutorial step by step, taking every command and file from the page itself."""

import re
import shlex
import subprocess
import sys
from contextlib import ExitStack

import yaml
from playwright.sync_api import expect

from support.servers import serving, wait_for_text
from support.sites import ROOT, roundshot
from support.widgets import compare, field, live, shown_results

STEP = re.compile(r"(?P<lead>(?:[^\n]+\n)+)\n```(?P<kind>\w+)\n(?P<body>.*?)^```", re.DOTALL | re.MULTILINE)


def follow(tutorial, folder, running):
    """Gives the club's folder, and the address at which it is being served."""
    printed = address = ""
    for step in STEP.finditer(tutorial):
        if step["kind"] == "text":
            assert step["body"] in printed
        elif step["kind"] != "sh":
            action, path = re.search(r"(Save this as|Add this line to) `(.*?)`", step["lead"]).groups()
            with (folder / path).open("a" if action.startswith("Add") else "x", encoding="utf-8") as file:
                file.write(step["body"])
        for program, *words in map(shlex.split, step["body"].splitlines() if step["kind"] == "sh" else ()):
            if program == "cd":
                folder /= words[0]
            elif words[0] == "serve":
                command = (sys.executable, "-m", "roundshot_site.cli", *words, "--port", "{port}")
                address = running.enter_context(serving(*command, cwd=folder))
            else:
                done = roundshot(*words, cwd=folder)
                assert done.returncode == 0, done.stderr
                printed = done.stdout
    return folder, address


def test_the_tutorial(page, tmp_path):
    with ExitStack() as running:
        club, address = follow((ROOT / "docs/guide/tutorial.md").read_text("utf-8"), tmp_path, running)
        wait_for_text(address + "fantasy/cannons/", "Old Grom")
        wait_for_text(address + "clearing-a-misfire/", "55.6%")

        page.goto(address + "fantasy/cannons/")
        expect(page.locator(".rs-replaced").get_by_role("link", name="Steady crews")).to_be_visible()
        expect(page.locator(".example", has_text="six turns")).to_contain_text("14.6%")
        field(page.locator("#grapeshot"), "target").select_option(label="Old Grom")
        expect(live(page.locator("#grapeshot"))).to_contain_text("Old Grom models")
        page.locator(".rs-replaced").get_by_role("link", name="Clearing a misfire").click()
        widget = page.locator("#clear-the-gun")
        field(widget, "engineer").check()
        assert shown_results(live(widget))["cleared"] == "3/4"
        expect(page.locator(".rs-replaced a")).to_have_attribute("href", re.compile("fantasy/cannons/#misfire"))
        compare(widget, "Crew")
        expect(widget.get_by_role("img", name="Cleared, by Crew. 1: 50%, 2: 75%, 3: 87.5%")).to_be_visible()

        # The open page follows an edit to the calculator, with the player's inputs kept.
        page.reload()
        source = club / "calculators/clear_the_gun.py"
        source.write_text(source.read_text("utf-8").replace("4 if engineer", "3 if engineer"), "utf-8")
        expect(widget.locator('[data-result="cleared"]')).to_have_attribute("data-exact", "8/9", timeout=60_000)
        page.goto("about:blank")

    assert "Old Grom" in (club / "site/fantasy/cannons/index.html").read_text("utf-8")
    for module, *words in (("pytest",), ("mkdocs", "build", "--strict", "--site-dir", "plain")):
        subprocess.run([sys.executable, "-m", module, *words], cwd=club, check=True)
    workflow = yaml.safe_load((club / ".github/workflows/pages.yml").read_text("utf-8"))
    assert "roundshot build . --out site" in str(workflow["jobs"]["publish"]["steps"])
