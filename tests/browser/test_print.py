"""The real PDFs."""

import pypdfium2
import pytest
import zxingcpp
from PIL import ImageChops
from playwright.sync_api import expect

from roundshot.calculating.catalogue import GAMES
from support.widgets import DATA_SAVER, field, live


def text_of(pdf):
    return " ".join(" ".join(side.get_textpage().get_text_range().split()) for side in pdf)


def is_black_and_white(side):
    red, green, blue = side.render().to_pil().convert("RGB").split()
    return max(ImageChops.difference(red, other).getextrema()[1] for other in (green, blue)) < 8


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("game", GAMES)
def test_a_quick_reference_sheet(open_page, site, game, paper):
    with open_page(color_scheme="dark") as page:
        page.add_init_script(DATA_SAVER)
        page.goto(f"{site}{game}/quick-reference/")
        captions = page.locator("article caption").all_inner_texts()
        pdf = pypdfium2.PdfDocument(page.pdf(format=paper, print_background=True))
        page.evaluate("addEventListener('beforeprint', () => document.body.dataset.printed = '')")
        page.get_by_role("button", name="Print").tap()
        expect(page.locator("body[data-printed]")).to_be_attached()
    assert len(pdf) <= 2
    assert "Print" not in text_of(pdf).split()
    assert all(side.render().to_pil().convert("L").getpixel((2, 2)) == 255 for side in pdf)
    assert all(is_black_and_white(side) for side in pdf)
    assert len(captions) >= 3
    assert [caption for caption in captions if caption not in text_of(pdf)] == []
    codes = zxingcpp.read_barcodes(pdf[0].render(scale=3).to_pil())
    assert [code.text for code in codes] == [f"https://rules.example/roundshot/{game}/quick-reference/"]


def test_a_sheet_says_when_its_figures_are_the_players_own(page, site):
    page.goto(site + "fantasy/cannons/#setting-misfire-destroyed")
    page.locator("#setting-misfire-destroyed select").select_option("1")
    page.goto(site + "fantasy/quick-reference/")
    expect(page.locator("article")).to_contain_text("Figures follow your own readings")
    pdf = pypdfium2.PdfDocument(page.pdf(format="Letter"))
    assert len(pdf) <= 2
    assert "Figures follow your own readings" in text_of(pdf)


def test_a_rule_page_prints_its_current_answers_and_no_controls(page, host):
    page.goto(host.site + "fantasy/blunderbusses/")
    expect(page.get_by_text("Ready offline", exact=True)).to_be_visible()
    widget = page.locator("#blunderbuss-volley")
    field(widget, "targets").fill("36")
    live(widget)
    text = text_of(pypdfium2.PdfDocument(page.pdf(format="A4")))
    assert "About 12 Orcs die" in text
    assert "Models in zone: 36" in text
    assert "Rolling to hit (assumed)" in text
    assert [word for word in ("Copy link", "Add enemy", "Ready offline", "Exact table") if word in text] == []
