"""Safari's engine runs Python, drags, and works with no signal. test_moving.py has its searches and round trips."""

from selenium.webdriver import ActionChains

from support.widgets import cpython_results

AIM = '#cannon-shot [name="aim"]'


def test_an_answer_a_drag_and_the_same_again_offline(safari, host):
    safari.get(host.site + "fantasy/cannons/")
    safari.find('#misfire[data-state="live"]')
    safari.type('#misfire [name="turns"]', "1")
    safari.find('#misfire[data-state="live"] [data-result="destroyed"][data-exact="1/18"]')

    safari.get(host.site + "fantasy/cannons/?calc=cannon-shot&distance=24&aim=18#cannon-shot")
    handle = safari.find('#cannon-shot[data-state="live"] [data-drag]')
    safari.execute_script("arguments[0].scrollIntoView({ block: 'center' })", handle)
    ActionChains(safari).click_and_hold(handle).move_by_offset(-20, 0).move_by_offset(-30, 0).release().perform()
    safari.until(f"document.querySelector({AIM!r}).value < 18")
    hit = safari.find('#cannon-shot[data-state="live"] [data-result="hit"]').get_attribute("data-exact")
    assert hit == cpython_results("cannon-shot", distance=24, aim=safari.find(AIM).get_property("value"))["hit"]

    safari.find('html[data-offline="ready"]')
    host.stop()
    safari.get(host.site + "heresy/special-rules/?calc=drop-pod-assault&pods=7#drop-pod-assault")
    safari.find('#drop-pod-assault[data-state="live"] [data-result="arrived"][data-exact="4"]')
    safari.tap(".rs-find")
    safari.type(".md-search__input", "organ guns")
    safari.tap('.md-search-result a[href$="#organ-gun"]')
    safari.find('#organ-gun[data-state="live"]')
