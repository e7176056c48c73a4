"""What only the static site does."""

import shutil

import pytest
from playwright.sync_api import expect
from tab import Tab, eventually

pytestmark = pytest.mark.back_ends("site")


def wait_until_stored(tab):
    eventually(lambda: tab.page.evaluate("navigator.serviceWorker.controller !== null"))


def test_it_plays_and_reviews_with_no_network_after_the_first_visit(tab, open_tab, back_end):
    wait_until_stored(tab)
    tab.page.close()
    back_end.stop()
    tab = open_tab()
    tab.new_game(variant="pool", colour="black")
    tab.play()
    tab.click("resign", "confirm-yes")
    tab.review()


def test_it_can_be_installed(browser, back_end):
    # The headless shell installs nothing, and so would report no obstacle.
    with browser.browser_type.launch(executable_path=shutil.which("chromium")) as whole_browser:
        tab = Tab(whole_browser.new_page(), back_end.address)
        wait_until_stored(tab)
        session = tab.page.context.new_cdp_session(tab.page)
        assert session.send("Page.getAppManifest")["errors"] == []
        obstacles = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}


def test_a_new_release_takes_over_once_the_old_tabs_are_closed(tab, open_tab, back_end):
    wait_until_stored(tab)
    for name, old, new in [("index.html", "<title>Damka", "<title>Newer"), ("offline.js", '"digest":"', '"digest":"2')]:
        file = back_end.folder / name
        file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    registration = "navigator.serviceWorker.ready"
    tab.page.evaluate(f"{registration}.then((it) => it.update()).then(() => null)")
    eventually(lambda: tab.page.evaluate(f"{registration}.then((it) => it.waiting !== null)"))
    tab.reload()
    expect(tab.page).to_have_title("Damka")

    def title_of_next_tab():
        tab.page.close()
        tab.page = open_tab().page
        return tab.page.title()

    eventually(lambda: title_of_next_tab() == "Newer")
