"""Safari's engine runs Python, drags, and works with no signal. test_moving.py has its searches and round trips."""

from selenium.webdriver import ActionChains

from support.browsers import DRAWN, type_search
from support.widgets import cpython_results

AIM = "document.querySelector('#cannon-shot [name=aim]')"
HIT = "document.querySelector('#cannon-shot[data-state=live] [data-result=hit]')"


def test_an_answer_a_drag_and_the_same_again_offline(safari, host):
    safari.get(host.site + "fantasy/cannons/")
    safari.find('#misfire[data-state="live"]')
    safari.type('#misfire [name="turns"]', "1")
    safari.find('#misfire[data-state="live"] [data-result="destroyed"][data-exact="1/18"]')

    safari.get(host.site + "fantasy/cannons/?calc=cannon-shot&distance=24&aim=18#cannon-shot")
    safari.find("html.js")
    handle = safari.find('#cannon-shot[data-state="live"] [data-drag]')
    safari.execute_script("arguments[0].scrollIntoView({ block: 'center' })", handle)
    safari.run(DRAWN)
    ActionChains(safari).click_and_hold(handle).move_by_offset(-20, 0).move_by_offset(-30, 0).release().perform()
    safari.until(f"{AIM}.value < 18")
    # Both at once, as the end of the drag may not have been answered yet.
    hit, aim = safari.until(f"(hit => hit && [hit.dataset.exact, {AIM}.value])({HIT})")
    assert hit == cpython_results("cannon-shot", distance=24, aim=aim)["hit"]

    safari.find('html[data-offline="ready"]')
    host.stop()
    safari.get(host.site + "heresy/special-rules/?calc=drop-pod-assault&pods=7#drop-pod-assault")
    safari.find('#drop-pod-assault[data-state="live"] [data-result="arrived"][data-exact="4"]')
    safari.tap(".rs-find")
    type_search(safari, "organ guns")
    safari.tap('.md-search-result a[href$="#organ-gun"]')
    safari.find('#organ-gun[data-state="live"]')
