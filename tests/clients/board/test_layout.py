"""The page fits each size of screen. With DAMKA_SCREENSHOTS set, it is also pictured in that folder."""

import os
from pathlib import Path

from playwright.sync_api import expect
from tab import BLUNDERED

SIZES = [(320, 568), (360, 740), (375, 667), (740, 360), (820, 1180), (1366, 625), (1440, 900)]
OVERFLOWING = """() => [...document.querySelectorAll(
  'html, header, aside, dialog[open], .actions button, .player span')]
  .filter((it) => it.scrollWidth > it.clientWidth + 1).map((it) => it.id || it.tagName)"""
COVERED_BY_NOTICES = """() => {
  const { left, right, top, bottom } = document.querySelector('.notices').getBoundingClientRect();
  const overlaps = (box) => box.left < right && box.right > left && box.top < bottom && box.bottom > top;
  return [...document.querySelectorAll(':is(header, aside) :is(button, input, time)')]
    .filter((it) => overlaps(it.getBoundingClientRect())).map((it) => it.id);
}"""


def check_each_size(tab, scene, *in_view):
    for width, height in SIZES:
        tab.page.set_viewport_size({"width": width, "height": height})
        for _ in ["en", "ru"]:
            for _ in ["light", "dark"]:
                tab.page.evaluate(
                    "[document.documentElement, document.querySelector('aside')].forEach((it) => it.scrollTo(0, 0))"
                )
                if folder := os.environ.get("DAMKA_SCREENSHOTS"):
                    look = "-".join(tab.state("[state.language, state.theme]"))
                    tab.page.screenshot(path=Path(folder, f"{scene}-{width}x{height}-{look}.png"))
                tab["theme"].dispatch_event("click")
            assert tab.page.evaluate(OVERFLOWING) == [], (scene, width)
            assert tab.page.evaluate(COVERED_BY_NOTICES) == [], (scene, width)
            for id in in_view:
                expect(tab[id], f"{id} at {width}").to_be_in_viewport(ratio=0.99, timeout=1000)
            tab["language"].dispatch_event("click")


def test_the_result_and_the_buttons_of_play_are_in_view_and_never_move(tab):
    def places():
        return [tab[id].bounding_box() for id in ["board", "hint", "resign"]]

    tab.page.set_viewport_size({"width": 320, "height": 568})
    tab.new_game(clock="10+5")
    at_first = places()
    tab.play(2)
    tab.click("offer-draw", "resign", "confirm-yes", "language")
    assert places() == at_first
    check_each_size(tab, "play", "board", "status", "hint", "review-played", "theme")


def test_a_notice_covers_no_button_and_the_level_is_whole(tab, back_end):
    tab.new_game(clock="30+20", level="8")
    back_end.stop()
    expect(tab["offline"]).to_be_visible()
    check_each_size(tab, "offline", "offline", "far-player", "new-game")


def test_analysis_with_a_review_fits(tab):
    tab.load('[Event "Club"] ' + BLUNDERED)
    tab.review()
    tab.page.locator("#marks button").first.click()
    check_each_size(tab, "review", "board", "status", "forward", "reason", "try-again")
    tab.page.set_viewport_size({"width": 1366, "height": 625})
    for id in ["graph", "try-again", "moves", "share"]:
        expect(tab[id]).to_be_in_viewport(ratio=0.99)


def test_the_editor_and_the_dialogs_fit(tab):
    tab.load(BLUNDERED)
    for opener, dialog in [("library", "library-dialog"), ("import", "import-dialog"), ("share", "share-dialog")]:
        tab.click(opener)
        check_each_size(tab, opener, dialog)
        tab.page.keyboard.press("Escape")
    tab.click("mode-edit")
    check_each_size(tab, "edit", "board", "palette")
