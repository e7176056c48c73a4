"""Firefox and WebKitGTK, through Selenium. Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

SHOWN = "return [...document.querySelectorAll(arguments[0])].filter((it) => it.getClientRects().length)"
HEAR_FAULTS = """
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => event.defaultPrevented || faults.push(String(event.reason)));"""


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not on the PATH")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("intl.accept_languages", "en-GB")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def display():
    with subprocess.Popen([program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    driver_path = program("WebKitWebDriver")
    with display() as name:
        environment = os.environ | {"DISPLAY": name, "GDK_BACKEND": "x11", "LC_ALL": "C.UTF-8"}
        service = webdriver.WebKitGTKService(driver_path, env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


class Window:
    """A window with the board in it. It goes by the screen alone, since Firefox's driver has no way to the state."""

    def __init__(self, driver):
        self.driver = driver

    def wait(self, check, what, seconds=60):
        waiting = WebDriverWait(self.driver, seconds, 0.05, [StaleElementReferenceException])
        return waiting.until(lambda _: check(), what)

    def texts(self, selector):
        """Those of the elements that are shown."""
        return self.driver.execute_script(f"{SHOWN}.map((it) => it.innerText ?? '')", selector)

    def find(self, selector):
        return self.wait(lambda: self.driver.execute_script(f"{SHOWN}[0]", selector), selector)

    def expect_count(self, selector, count, seconds=60):
        self.wait(lambda: len(self.texts(selector)) == count, f"{count} of {selector}", seconds)

    def expect_text(self, selector, text):
        self.wait(lambda: text in " ".join(self.texts(selector)), f"'{text}' in {selector}")

    def expect_moves(self, *moves):
        self.wait(lambda: self.texts("#moves button") == list(moves), f"the moves {moves}")

    def expect_white_man(self, square):
        self.find(f"[data-square={square}][aria-label$='white man' i]")

    def expect_no_fault(self):
        assert self.driver.execute_script("return window.faults ?? []") == []

    def open(self, address):
        """With an empty page in between, so that a link to the same page loads it afresh."""
        self.expect_no_fault()
        self.driver.get("about:blank")
        self.driver.get(address)
        self.await_start()

    def reload(self):
        self.expect_no_fault()
        self.driver.refresh()
        self.await_start()

    def await_start(self):
        self.find("#board .piece")
        self.driver.execute_script(HEAR_FAULTS)

    def click(self, *selectors):
        for selector in selectors:
            self.wait(lambda it=selector: self.find(f"{it}:enabled").click() or True, selector)

    def press(self, *squares):
        self.click(*(f"[data-square={name}]" for name in squares))

    def drag(self, *squares):
        start, end = (self.find(f"[data-square={name}]") for name in squares)
        webdriver.ActionChains(self.driver, duration=0).drag_and_drop(start, end).perform()

    def press_key(self, key):
        webdriver.ActionChains(self.driver).send_keys(key).perform()

    def load(self, text):
        self.click("#mode-analyse", "#import")
        self.find("#import-text").send_keys(text)
        self.click("#load")
        self.expect_count("dialog", 0)
