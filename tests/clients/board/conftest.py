"""The board in headless Chromium, on `damka serve` and on the static site in the folder DAMKA_SITE."""

import shutil
import subprocess
from urllib.parse import urlsplit

import pytest
from host import Site
from playwright.sync_api import sync_playwright
from tab import Tab


class Server:
    """It can be stopped, and started again on the same port."""

    def __init__(self, *flags):
        self.flags = flags
        self.address = "http://127.0.0.1:0"
        self.start()

    def start(self):
        port = str(urlsplit(self.address).port)
        words = ["damka", "serve", "--port", port, *self.flags]
        self.process = subprocess.Popen(words, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


BACK_ENDS = {"server": Server, "site": Site, "hub": lambda: Server("--engine", "damka hub")}


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        # The headless shell is nearly twice as fast as the whole browser.
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def back_end(request, own_home):
    started = getattr(request, "param", Server)()
    yield started
    started.stop()


def pytest_configure(config):
    config.addinivalue_line("markers", "back_ends(*names): run on these, in place of the server alone")


def pytest_generate_tests(metafunc):
    if marker := metafunc.definition.get_closest_marker("back_ends"):
        kinds = [BACK_ENDS[name] for name in marker.args]
        metafunc.parametrize("back_end", kinds, ids=marker.args, indirect=True)


@pytest.fixture
def context(browser):
    context, faults = browser.new_context(locale="en-GB", reduced_motion="reduce"), []
    context.on("weberror", lambda fault: faults.append(fault.error.stack))
    yield context
    context.close()
    assert not faults


@pytest.fixture
def open_tab(context, back_end):
    return lambda address=None: Tab(context.new_page(), address or back_end.address)


@pytest.fixture
def tab(open_tab):
    return open_tab()
