"""What only the static site does."""

import os
import shutil
import threading

import pytest
from host import held_until, not_found, redirect_to, with_a_script_added
from playwright.sync_api import expect
from tab import Tab, eventually

pytestmark = pytest.mark.back_ends("site")

OLD, NEW = ["Damka", None], ["Newer", "Newer"]
EMPTY_THE_STORE = "caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))"
COUNT_TABS = "clients.matchAll({ includeUncontrolled: true }).then((tabs) => tabs.length)"
DROP_ONE_FILE = "caches.keys().then(([name]) => caches.open(name)).then((cache) => cache.delete('main.js'))"
MODULE = "damka/built/damka_bg.wasm"


@pytest.fixture
def page(browser):
    """One whose scripts may fail."""
    with browser.new_context(locale="en-GB") as context:
        yield context.new_page()


@pytest.fixture
def stored_tab(tab):
    wait_until_stored(tab)
    return tab


def expect_notice(tab, text):
    expect(tab["site-notices"]).to_contain_text(text, use_inner_text=True)


def wait_until_stored(tab):
    expect_notice(tab, "Damka is ready for offline use.")


def release_of(tab):
    """As the page and a script each give it."""
    return tab.page.evaluate("[document.title, window.release ?? null]")


def look_for_update(tab):
    """Gives the state in which the new worker's installation ends."""
    return tab.page.evaluate("""async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      return new Promise((resolve) => installing.addEventListener("statechange", () => resolve(installing.state)));
    }""")


def come_back_to(tab):
    """The page then looks for an update by itself."""
    tab.page.dispatch_event("body", "visibilitychange")


def first_half(content):
    return content[: len(content) // 2]


def test_it_plays_and_reviews_with_no_network_after_the_first_visit(stored_tab, open_tab, back_end):
    stored_tab.page.close()
    back_end.stop()
    tab = open_tab()
    tab.new_game(variant="pool", colour="black")
    tab.play()
    tab.click("resign", "confirm-yes")
    tab.review()


@pytest.mark.parametrize("variant", ["russian", "brazilian", "english"])
def test_every_variant_is_stored(stored_tab, back_end, variant):
    back_end.stop()
    stored_tab.reload()
    stored_tab.new_game(variant=variant)
    stored_tab.play()
    assert stored_tab.moves.count() >= 2


@pytest.mark.parametrize("name", ["pool.book", "pool.bin"])
def test_a_game_waits_for_a_file_of_its_variant(open_tab, back_end, name):
    back_end.quirks[f"damka/built/{name}"] = not_found
    tab = open_tab()
    tab.click("new-game")
    tab["new-variant"].select_option("pool")
    tab["new-start"].click()
    expect(tab["offline"]).to_be_visible()
    expect(tab["offline"]).to_contain_text("cannot be downloaded")
    back_end.quirks.clear()
    expect(tab.moves).to_have_count(1)
    expect(tab["offline"]).to_be_hidden()


def test_it_says_once_that_it_is_ready_for_offline_use(stored_tab):
    stored_tab.click("language")
    expect(stored_tab["site-notices"]).to_have_text("Damka готова к работе без сети.", use_inner_text=True)
    stored_tab.reload()
    stored_tab.play()
    assert stored_tab["site-notices"].inner_text() == ""


def test_it_can_be_installed(browser, back_end):
    # The headless shell installs nothing, and so would report no obstacle.
    with browser.browser_type.launch(executable_path=shutil.which("chromium")) as whole_browser:
        tab = Tab(whole_browser.new_page(locale="en-GB"), back_end.address)
        wait_until_stored(tab)
        session = tab.page.context.new_cdp_session(tab.page)
        assert session.send("Page.getAppManifest")["errors"] == []
        obstacles = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}


@pytest.mark.parametrize(
    ("quirks", "entrance"),
    [
        pytest.param({"index.html": redirect_to("./")}, "index.html", id="index.html redirects"),
        pytest.param({"": redirect_to("index.html")}, "", id="the folder redirects"),
        pytest.param({"": not_found, "LICENSE": not_found}, "index.html", id="no directory index"),
        pytest.param(dict.fromkeys(["", "index.html"], with_a_script_added), "", id="the page is changed"),
    ],
)
def test_it_is_stored_from_any_host(open_tab, back_end, quirks, entrance):
    back_end.quirks.update(quirks)
    wait_until_stored(open_tab(back_end.address + entrance))
    back_end.stop()
    for name in ["", "index.html", "?from=home"]:
        expect(open_tab(back_end.address + name)["hint"]).to_be_visible()


def test_a_new_release_takes_over_once_the_old_tabs_are_closed(stored_tab, open_tab, back_end):
    tab = stored_tab
    back_end.upload_next_release()
    assert look_for_update(tab) == "installed"
    tab["site-update-later"].click()
    expect(tab["site-update"]).to_be_hidden()
    tab.reload()
    expect_notice(tab, "An update is ready.")
    assert release_of(tab) == OLD

    def release_of_next_tab():
        tab.page.close()
        tab.page = open_tab().page
        return release_of(tab)

    eventually(lambda: release_of_next_tab() == NEW)


def test_an_update_is_taken_with_a_click_but_not_under_another_tab(stored_tab, open_tab, back_end, context):
    tab = stored_tab
    tab.play()
    played, other = tab.main_line(), open_tab()
    back_end.upload_next_release()
    come_back_to(tab)
    tab["site-update-now"].click()
    expect_notice(tab, "Close Damka's other tabs first.")
    tab.click("language")
    expect_notice(tab, "Готово обновление. Сначала закройте другие вкладки")
    other.page.close()
    eventually(lambda: context.service_workers[-1].evaluate(COUNT_TABS) == 1)
    tab["site-update-now"].click()
    expect(tab.page).to_have_title("Newer")
    tab.page.wait_for_selector("body[aria-busy=false]")
    assert (release_of(tab), tab.main_line()) == (NEW, played)
    assert len(tab.page.evaluate("caches.keys()")) == 1


@pytest.mark.parametrize("fault", ["old", "cut short", "missing"])
def test_a_half_uploaded_release_is_not_stored(stored_tab, open_tab, back_end, fault):
    tab = stored_tab
    files = back_end.make_next_release()
    script = files.pop("main.js")
    for name, content in files.items():
        back_end.upload(name, content)
    if fault == "cut short":
        back_end.upload("main.js", first_half(script))
    if fault == "missing":
        back_end.quirks["main.js"] = not_found
    assert look_for_update(tab) == "redundant"
    tab.page.close()
    tab = open_tab()
    assert release_of(tab) == OLD
    expect(tab["site-update"]).to_be_hidden()

    back_end.quirks.clear()
    back_end.upload("main.js", script)
    eventually(lambda: come_back_to(tab) or tab["site-update"].is_visible())
    tab["site-update-now"].click()
    tab.page.wait_for_function("window.release === 'Newer'")


def test_a_first_visit_says_so_if_it_cannot_be_stored(open_tab, back_end):
    back_end.quirks["icon.png"] = not_found
    tab = open_tab()
    expect_notice(tab, "Damka could not be stored for offline use.")
    tab.click("language")
    expect_notice(tab, "Не удалось сохранить")
    back_end.quirks.clear()
    tab.reload()
    expect_notice(tab, "Damka готова к работе без сети.")


@pytest.mark.parametrize("loss", [EMPTY_THE_STORE, DROP_ONE_FILE], ids=["emptied", "one file gone"])
def test_the_store_is_refilled(stored_tab, back_end, loss):
    stored_tab.page.evaluate(loss)
    stored_tab.reload()
    wait_until_stored(stored_tab)
    back_end.stop()
    stored_tab.reload()
    stored_tab.play()


def test_a_damaged_store_is_not_mixed_with_a_new_release(stored_tab, back_end):
    stored_tab.page.evaluate(DROP_ONE_FILE)
    back_end.upload_next_release()
    stored_tab.reload()
    assert release_of(stored_tab) == NEW


def test_a_store_that_cannot_be_read_is_passed_by(stored_tab, context):
    [worker] = context.service_workers
    worker.evaluate("void (caches.open = caches.match = () => Promise.reject(new Error('damaged')))")
    stored_tab.reload()
    expect_notice(stored_tab, "Damka could not be stored for offline use.")
    stored_tab.play()


def test_it_says_that_it_is_loading_before_any_script_has_come(page, back_end):
    script, engine = threading.Event(), threading.Event()
    back_end.quirks.update({"main.js": held_until(script), MODULE: held_until(engine)})
    page.goto(back_end.address, wait_until="commit")
    expect(page.get_by_text("Loading… · Загрузка…")).to_be_visible()
    script.set()
    expect(page.get_by_text("Loading…", exact=True)).to_be_visible()
    engine.set()
    expect(page.locator("#board")).to_be_visible()
    expect(page.locator("#loading")).to_be_hidden()


def expect_recovery(page, mend):
    broken = page.locator("#site-broken")
    expect(broken).to_be_visible()
    assert "could not start" in broken.inner_text() and "не запустилась" in broken.inner_text()
    mend()
    broken.get_by_role("button").click()
    expect(broken).to_be_hidden()
    expect(page.locator("#hint")).to_be_enabled()


@pytest.mark.parametrize("name", ["main.js", "game/tree.js", "style/board.css", "damka/worker.js", MODULE])
def test_a_lost_file_is_reported_and_a_reload_mends_it(page, back_end, name):
    back_end.quirks[name] = not_found
    page.goto(back_end.address)
    expect_recovery(page, back_end.quirks.clear)


@pytest.mark.parametrize("name", ["state.js", MODULE])
def test_half_a_file_is_reported_and_does_not_stay_in_the_browsers_cache(page, back_end, name):
    file = back_end.folder / name
    whole, date = file.read_bytes(), file.stat().st_mtime

    def write_within_the_same_second(content):
        file.write_bytes(content)
        os.utime(file, (date, date))

    def finish_upload():
        expect(page.locator("#site-not-stored")).to_be_visible()
        write_within_the_same_second(whole)
        page.reload()
        expect(page.locator("#site-stored")).to_be_visible()

    write_within_the_same_second(first_half(whole))
    page.goto(back_end.address)
    expect_recovery(page, finish_upload)


def test_it_plays_without_the_script_that_stores_it(open_tab, back_end):
    back_end.quirks["updates.js"] = not_found
    tab = open_tab()
    tab.play()
    expect(tab["site-broken"]).to_be_hidden()
