import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

from tests.commands import released

pytestmark = pytest.mark.slow


@pytest.fixture
def browser(tmp_path):
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("needs chromium and chromedriver on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in (
        "headless",
        "disable-gpu",
        "disable-quic",
        "disable-background-networking",
        "disable-component-update",
    ):
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.add_argument("--window-size=1300,2000")
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


def test_the_preview_shows_pictures_filters_and_reveals_a_key_on_a_click(browser, built):
    rows = released(built / "release")
    browser.get((built / "release" / "preview.html").as_uri())
    assert all(image.get_property("naturalWidth") for image in browser.find_elements(By.TAG_NAME, "img"))

    browser.find_element(By.ID, "only-perturbed").click()
    shown = [article for article in browser.find_elements(By.TAG_NAME, "article") if article.is_displayed()]
    assert {article.get_attribute("id") for article in shown} == {
        name for name, row in rows.items() if row["recipe"] == "perturbed"
    }

    options = shown[0].find_elements(By.CLASS_NAME, "option")
    plain = [option.value_of_css_property("background-color") for option in options]
    assert len(set(plain)) == 1
    key = "ABCD".index(rows[shown[0].get_attribute("id")]["answer"][0])
    options[key - 1].click()
    changed = {
        n for n, option in enumerate(options) if option.value_of_css_property("background-color") != plain[n]
    }
    assert changed == {key, (key - 1) % 4}
