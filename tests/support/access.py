"""Checks a page against axe, for WCAG 2.2 AA, and against a thumb."""

from support.sites import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
RUN_AXE = """async () => {
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes: [node] }) => `${id}: ${node.target} ${node.failureSummary}`);
}"""
TOO_SMALL = """widget => [...widget.querySelectorAll("button, select, [type=text], summary, .rs-tick label")]
    .filter(each => each.offsetHeight && Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map(each => each.outerHTML)"""


def faults_on(page):
    page.evaluate(AXE.read_text("utf-8"))
    too_wide = page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
    return page.evaluate(RUN_AXE) + ["the page scrolls sideways"] * too_wide
