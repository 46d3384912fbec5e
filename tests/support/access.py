"""Checks a page against axe, for WCAG 2.2 AA, and against a thumb."""

from playwright.sync_api import expect

from support.browsers import DRAWN
from support.sites import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
RUN_AXE = """async () => {
    // Contrast takes longer than every other rule together, so it is given one piece of text of each look.
    const looks = new Set();
    const visit = (element, behind) => {
        const { color, backgroundColor, opacity, fontSize, fontWeight } = getComputedStyle(element);
        if (backgroundColor !== "rgba(0, 0, 0, 0)" || opacity !== "1") behind += backgroundColor + opacity;
        const look = [behind, color, fontSize, fontWeight, element.tagName, element.className].join();
        const worded = [...element.childNodes].some(node => node instanceof Text && /[a-z0-9]/i.test(node.data));
        const shown = () => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
        if (element.toggleAttribute("data-look", worded && !looks.has(look) && shown())) looks.add(look);
        for (const child of element.children) visit(child, behind);
    };
    visit(document.body, "");
    axe.configure({ rules: [{ id: "color-contrast", selector: "[data-look]" }] });

    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes: [node] }) => `${id}: ${node.target} ${node.failureSummary}`);
}"""
TOO_SMALL = """widget => [...widget.querySelectorAll("button, select, [type=text], summary, .rs-tick label")]
    .filter(each => each.offsetHeight && Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map(each => each.outerHTML)"""


def faults_on(page):
    # A colour that is fading in, or an answer that is dimmed while the next is worked out, would be judged as it is.
    page.emulate_media(reduced_motion="reduce")
    expect(page.locator("[data-state=working], [aria-busy=true]").filter(visible=True)).to_have_count(0)
    page.evaluate(DRAWN)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    too_wide = page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
    return page.evaluate(RUN_AXE) + ["the page scrolls sideways"] * too_wide
