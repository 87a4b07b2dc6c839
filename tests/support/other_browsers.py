"""Firefox and WebKit, through selenium. Without one its tests are skipped, except in CI."""

import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from .ports import free_port
from .servers import wait_until
from .services import program

NOT_YET = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    NoSuchElementException,
    StaleElementReferenceException,
)


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(program("geckodriver"), port=free_port())
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    """The driver opens WebKit's own MiniBrowser, which has no headless mode."""
    path = program("WebKitWebDriver")
    with _display() as display:
        screen = {"DISPLAY": display, "GDK_BACKEND": "x11", "LIBGL_ALWAYS_SOFTWARE": "1"}
        service = WebKitService(path, port=free_port(), env=os.environ | screen)
        with webdriver.WebKitGTK(service=service) as driver:
            yield driver


@contextmanager
def _display():
    # Xvfb picks a free display, and prints its number once it is ready.
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            number = xvfb.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            xvfb.terminate()


@contextmanager
def launch(engine):
    with pytest.MonkeyPatch.context() as patch:
        # Given its drivers, selenium has nothing to fetch. These make sure of it.
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        with engine() as driver:
            yield driver


def click(driver, selector, by=By.CSS_SELECTOR):
    """A real click, as soon as the element can take one."""

    def is_clicked():
        try:
            driver.find_element(by, selector).click()
        except NOT_YET:
            return False
        return True

    wait_until(is_clicked)
