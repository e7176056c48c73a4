"""Plays, analyses, reviews and reloads in Firefox or WebKitGTK: `smoke.py firefox|webkit ADDRESS`.

CI does not run it. It needs a display and Selenium, with Debian's firefox-esr and geckodriver on the PATH, or with
Debian's webkit2gtk-driver.
"""

import shutil
import sys
import time

from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait


def start(name):
    if name == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr")
        return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService("/usr/bin/WebKitWebDriver"))


def wait_for(selector, count=1, seconds=30):
    def found(_):
        shown = "return [...document.querySelectorAll(arguments[0])].filter((it) => it.getClientRects().length)"
        elements = browser.execute_script(shown, selector)
        return len(elements) >= count and elements

    return WebDriverWait(browser, seconds, 0.05, [StaleElementReferenceException]).until(found, selector)[0]


def click(*selectors):
    for selector in selectors:
        wait_for(f"{selector}:enabled").click()


with start(sys.argv[1]) as browser:
    browser.set_window_size(1300, 900)
    browser.get(sys.argv[2])
    wait_for("#hint:enabled")
    click("[data-square=c3]", "[data-square=d4]")
    wait_for("#moves button", 2)
    click("#resign", "#confirm-yes", "#review-played")
    wait_for("#graph svg", seconds=120)

    click("#import")
    wait_for("#import-text").send_keys("1. e3-d4 d6-c5 2. f2-e3 f6-g5 3. c3-b4 *")
    click("#load")
    wait_for("#moves button", 5)
    # An analysis runs for a minute, so the next one shows in time only if the last was stopped.
    for step in ["#last", "#back"]:
        time.sleep(0.5)
        click(step)
        wait_for(".arrow", 3, seconds=10)

    browser.refresh()
    wait_for("#moves button", 5)
    click("#library")
    wait_for("#games li", 2)
    print("passed in", browser.capabilities["browserName"], browser.capabilities["browserVersion"])
