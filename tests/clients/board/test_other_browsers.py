"""The board's main tests in Firefox and WebKit. A browser is slow to start, so each test covers much."""

import re
from pathlib import Path

import pytest
from host import not_found, redirect_to
from other_browsers import Window, firefox, webkit
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select
from tab import MISSED_WIN

# Selenium's own driver for WebKitGTK sets this off.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")
on_both = pytest.mark.back_ends("server", "site")
on_site = pytest.mark.back_ends("site")

FITS = """const { right, bottom, width, height } = arguments[0].getBoundingClientRect();
  return right <= innerWidth && bottom <= innerHeight && width > 300 && Math.abs(width - height) < 1"""


@pytest.fixture(params=[firefox, webkit])
def window(request, back_end):
    with request.param() as driver:
        driver.set_window_size(1200, 900)
        window = Window(driver)
        yield window
        window.expect_no_fault()


@on_both
def test_a_game_is_played_kept_and_reviewed(window, back_end):
    window.open(back_end.address)
    assert window.driver.execute_script(FITS, window.find("#board"))
    for square, move in [
        ("c3", lambda: window.drag("c3", "b4")),
        ("a3", lambda: window.press("a3", "b4")),
        ("g3", lambda: window.find("#type-move").send_keys("gh4", Keys.ENTER)),
    ]:
        window.find("#hint:enabled")
        move()
        window.expect_count("#moves button", 2)
        window.expect_text("#moves", f"{square}-")
        window.click("#take-back")
        window.expect_moves()
        window.expect_white_man(square)
    window.click("#hint")
    window.expect_count(".arrow", 1)
    window.press("e3", "f4")
    window.expect_count("#moves button", 2)
    played = window.texts("#moves button")
    window.click("#resign", "#confirm-yes")
    window.expect_text("#status", "Black wins: White resigned")

    window.reload()
    window.expect_moves(*played)
    window.click("#language")
    window.expect_text("#status", "белые сдались")
    window.click("#review-played")
    window.expect_count("#graph svg", 1)
    window.expect_count("#reviewing, #review-rest", 0)

    window.click("#mode-play", "#new-game")
    Select(window.find("#new-variant")).select_by_value("english")
    window.click("#new-start")
    window.wait(lambda: re.fullmatch(r"\d+-\d+", " ".join(window.texts("#moves button"))), "the engine's first move")


@on_both
def test_games_are_imported_analysed_edited_and_shared(window, back_end):
    file = Path("game.pdn").resolve()
    file.write_text('[White "Соков"] [Event "Кубок"] 1. cd4 {Центр} ba5 (1... fg5) 2. bc3 *', "cp1251")
    moves = ["c3-d4", "b6-a5", "1… f6-g5", "b2-c3"]
    window.open(back_end.address)
    window.click("#mode-analyse", "#import")
    window.find("#file").send_keys(str(file))
    window.expect_moves(*moves)
    window.expect_text("#near-player", "Соков")
    # An analysis runs for a minute, so the next one shows in time only if the last was stopped.
    for key, square in [(Keys.END, "d4"), (Keys.HOME, "b2"), (Keys.RIGHT, "d4")]:
        window.expect_count(".arrow", 3, seconds=30)
        window.press_key(key)
        window.expect_white_man(square)
    window.click("#engine-on")
    window.expect_text("#moves [aria-current]", "c3-d4")
    window.find("#comment").send_keys(Keys.END, " <b>!")
    window.expect_text("#moves", "Центр <b>!")

    window.click("#share")
    window.expect_text("#pdn", "1. c3-d4 {Центр <b>!} b6-a5 (1... f6-g5) 2. b2-c3 *")
    window.expect_text("#game-link", "#v=")
    [link] = window.texts("#game-link")
    window.press_key(Keys.ESCAPE)
    window.expect_count("dialog", 0)
    window.load("W:Wc3:Bb4,d4,b6,f6,d6")
    window.find("[data-square=c3].forced")
    window.press("c3", "a5", "c7", "e5", "g7")
    window.expect_moves("c3:a5:c7:e5:g7")
    window.open(link)
    window.expect_moves(*moves)
    window.click("#library")
    window.expect_text("#games", "Кубок")


@on_site
def test_a_mistake_is_tried_again_with_no_network(window, back_end):
    back_end.quirks["index.html"] = redirect_to("./")
    window.open(back_end.address)
    window.expect_text("#site-notices", "Damka is ready for offline use.")
    back_end.stop()
    window.open(back_end.address + "index.html")
    window.load(MISSED_WIN)
    window.expect_moves("b2-a3")
    window.click("#review", "#marks button")
    window.expect_text("#verdict", "It misses a combination")
    window.click("#try-again")
    window.expect_white_man("b2")
    window.press("c3", "d4")
    window.expect_text("#status", "Yes!")


@on_site
def test_the_site_recovers_from_a_lost_script_and_takes_an_update(window, back_end):
    script = (back_end.folder / "state.js").read_bytes()
    back_end.quirks["state.js"] = not_found
    window.driver.get(back_end.address)
    window.expect_text("#site-broken", "could not start")
    # Until then the service worker is still downloading, and would see the host change.
    window.expect_text("#site-notices", "could not be stored")
    back_end.quirks.clear()
    back_end.upload("state.js", script + b"// This is not the release's file.")
    window.reload()
    window.expect_text("#site-notices", "could not be stored")
    back_end.upload("state.js", script)
    window.reload()
    window.expect_text("#site-notices", "ready for offline use")

    back_end.upload_next_release()
    window.driver.execute_script("document.dispatchEvent(new Event('visibilitychange'))")
    window.find("#site-update-now").click()
    window.wait(lambda: window.driver.title == "Newer", "the new release")
