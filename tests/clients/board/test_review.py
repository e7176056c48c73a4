"""The review, and another try at a mistake."""

import pytest
from playwright.sync_api import expect
from tab import MISSED_WIN


@pytest.mark.back_ends("server", "site")
def test_a_mistake_is_marked_explained_and_tried_again(tab):
    tab.load(MISSED_WIN)
    tab.review()
    expect(tab.moves).to_have_text(["b2-a3??"])
    expect(tab.page.locator("#graph circle")).to_have_count(1)
    expect(tab.page.locator("#graph text")).to_have_text(["1"])
    tab.page.locator("#marks button").click()
    expect(tab["verdict"]).to_contain_text("It misses a combination")
    expect(tab["verdict"]).to_contain_text("Better: 1. c3-d4")
    items = tab.game()["items"]
    for move, verdict in [
        (["b2", "a3"], "the move of the game"),
        (["e3", "d4"], "a better move"),
        (["c3", "d4"], "Yes!"),
    ]:
        tab.click("try-again")
        expect(tab["engine-card"]).to_be_hidden()
        tab.press(*move)
        expect(tab.status).to_contain_text(verdict)
    assert tab.game()["items"] == items
    tab.click("last", "language")
    expect(tab["verdict"]).to_contain_text("комбинаци")
    annotated = tab.exported()
    assert "b2-a3?? {" in annotated
    tab.load(annotated)
    tab.review()
    assert tab.exported() == annotated


def test_one_click_reviews_a_game_that_has_ended(tab):
    tab.play(2)
    expect(tab["review-played"]).to_be_disabled()
    tab.click("resign", "confirm-yes")
    tab.review()
    assert len(tab.game()["review"]) == 4


def test_a_review_says_what_it_covers_and_goes_on_from_there(tab):
    def graphed_share():
        return tab.page.locator("#graph .black").evaluate("(it) => it.getBBox().width") / 348

    tab.load("1. e3-d4 *")
    tab.review()
    expect(tab["summary-text"]).to_have_text("The review has found no mistakes.")
    tab.click("last")
    for move in ["d6-c5", "f2-e3", "f6-g5", "c3-b4"]:
        tab.press(*move.split("-"))
        expect(tab.moves.last).to_have_text(move)
        tab.settle()
    expect(tab["summary-text"]).to_have_text("The review covers the game only up to 1. e3-d4.")
    assert graphed_share() == pytest.approx(1 / 5)
    tab.click("library")
    expect(tab.rows.first).to_contain_text("partly reviewed")
    tab.page.keyboard.press("Escape")
    tab.click("review-rest")
    expect(tab["marks"]).to_contain_text("3. c3-b4??", timeout=120_000)
    expect(tab["summary"]).to_be_hidden()
    assert graphed_share() == pytest.approx(1)


def test_a_try_keeps_its_answer_hidden_over_a_reload_and_keeps_the_focus(tab):
    tab.load(MISSED_WIN.replace("*", "(1. c3-d4) *"))
    tab.review()
    mark = tab.page.locator("#marks button")
    mark.press("Enter")
    expect(mark).to_be_focused()
    tab["try-again"].press("Enter")
    expect(tab.square("c3")).to_be_focused()
    tab.reload()
    expect(tab.status).to_have_text("Find a better move than 1. b2-a3.")
    expect(tab.page.locator(".arrow")).to_have_count(0)
    assert "c3-d4" not in tab.page.locator("aside").inner_text()
    tab.press("c3", "d4")
    expect(tab.status).to_have_text("Yes! c3-d4 is the best move.")
    tab.page.get_by_text("Back to the game").press("Enter")
    expect(tab["moves"]).to_be_focused()
