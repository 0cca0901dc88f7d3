"""The installed Firefox and WebKit, driven by Selenium. Playwright can drive only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.webkitgtk.service import Service as WebKitService

_PROGRAMS = {
    "firefox": ["firefox-esr", "firefox"],
    "geckodriver": ["geckodriver", Path(__file__).parents[1] / ".geckodriver/bin/geckodriver"],
    "webkit": ["WebKitWebDriver"],
    "xvfb": ["Xvfb"],
}
NEEDS = {"firefox": ["firefox", "geckodriver"], "webkit": ["webkit", "xvfb"]}


def find(program):
    return next(filter(None, map(shutil.which, _PROGRAMS[program])), None)


def missing(engine):
    return [str(_PROGRAMS[program][0]) for program in NEEDS[engine] if not find(program)]


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = find("firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, FirefoxService(find("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    with _screen() as display:
        service = WebKitService(find("webkit"), env=os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"})
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


@contextmanager
def _screen():
    """WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number once it is ready."""
    command = [find("xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


ENGINES = {"firefox": firefox, "webkit": webkit}
