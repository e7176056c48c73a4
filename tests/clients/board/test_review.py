"""The review, and another try at a mistake."""

import pytest
from playwright.sync_api import expect

# c3-d4 gives one man for two.
MISSED_WIN = '[FEN "W:Wa1,b2,c3,e3,f2,g1,h2:Bc5,e5,h6,g7,d8,f8,h8"] 1. b2-a3 *'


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
