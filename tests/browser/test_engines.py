"""A Roll, a dialog and a ballot in Firefox and in WebKit."""

import os

import pytest
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.api import blockade
from tests.chromium import PATIENCE
from tests.engines import ENGINES, missing


class Player:
    def __init__(self, driver):
        self.driver = driver
        # A push replaces elements, and a page takes no click before its scripts come, nor a double click.
        passing = [
            StaleElementReferenceException,
            ElementClickInterceptedException,
            ElementNotInteractableException,
        ]
        self.wait = WebDriverWait(driver, PATIENCE / 1000, 0.1, passing).until

    def find(self, xpath):
        def shown(driver):
            return next((one for one in driver.find_elements(By.XPATH, xpath) if one.is_displayed()), None)

        return self.wait(shown, f"Nothing on show matches {xpath}")

    def click(self, xpath):
        self.wait(lambda _: self.find(xpath).click() or True)

    def press(self, name):
        self.click(f'//button[starts-with(normalize-space(), "{name}")]')

    def type(self, label, text):
        named = f'label[starts-with(normalize-space(), "{label}")]'
        field = f"//{named}//*[@name] | //*[@id = //{named}/@for]"
        self.click(field)
        self.find(field).send_keys(text)

    def sees(self, id, text):
        self.find(f'//*[@id="{id}"][contains(normalize-space(), "{text}")]')


@pytest.fixture(params=ENGINES)
def donna(request):
    if lacking := missing(request.param):
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"Play in {request.param} was not tested: this system has no {' or '.join(lacking)}.")
    with ENGINES[request.param]() as driver:
        driver.set_window_size(1366, 860)
        yield Player(driver)


# Selenium's driver for WebKitGTK makes this deprecated call itself.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
def test_a_roll_a_dialog_and_a_ballot(donna, server, http):
    campaign = blockade(http, real_dice=True)
    donna.driver.get(f"{server.url}/seat/{campaign.tokens['Donna']}")
    donna.press("Take Donna's seat")

    donna.type("Stakes", "Force past")
    donna.press("Contested Roll")
    donna.sees("board", "Force past")
    campaign.do("roll.oppose", character="Follower 1", stakes="Hold the road")
    donna.sees("board", "Hold the road")
    donna.press("Brawling")
    donna.sees("board", "Brawling")
    donna.type("Real die", "6")
    donna.type("and the other", "5")
    donna.press("Ready")
    donna.sees("board", "ready")
    campaign.do("roll.ready", character="Follower 1", dice=[1, 1])
    donna.sees("board", "= 12")

    donna.press("Offer a concession")
    donna.type("Terms", "We turn back.")
    donna.press("Make the offer")
    donna.sees("concession", "We turn back.")
    donna.wait(lambda driver: not driver.find_elements(By.CSS_SELECTOR, "dialog[open]"))

    campaign.do("concession.reject", character="Follower 1")
    donna.press("Fair")
    donna.sees("concession", "Voted: Donna")
    campaign.do("vote.close")
    donna.sees("concession", "The table finds it fair")
    assert campaign.character("Donna")["fate_points"] == 4
