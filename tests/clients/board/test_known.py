"""The moves of the book and of the endgame tables."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

IS_CUT = "(it) => it.scrollHeight > it.clientHeight + 1"


@pytest.fixture
def tables(own_home):
    subprocess.run(["damka", "endgame", "build", "--pieces", "4"], check=True, capture_output=True)


def test_the_tables_settle_what_probe_settles(tables, tab):
    def unsettled(route):
        reply = route.fetch().json()
        view = reply["answer"]
        for rated in [view["tables"], *view["tables"]["moves"]] if view["tables"] else []:
            rated["proven"] = rated["result"] == "draw"
        route.fulfill(body=json.dumps(reply) + "\n")

    # However fast the machine, the first answer has had too little time.
    tab.page.route("**/api/position", unsettled)
    waiting = []
    tab.page.route("**/api/tables", lambda route: waiting.append(route), times=1)
    with tab.page.expect_request("**/api/tables"):
        tab.load("W:Wa1,e1,g3:BKf8")
    rows = tab.page.locator("#known p")
    expect(rows.first).to_have_text("Tables: White, win in 43 move(s), checking the move limits…")
    waiting[0].continue_()
    expect(rows).to_have_text(
        ["Tables: White, win in 43 move(s)", "win:g3-f4 (43)", "draw:g3-h4a1-b2e1-d2", "loss:e1-f2 (11)"]
    )
    expect(tab.page.locator("#known .good")).to_have_text(["g3-f4 (43)"])
    assert not tab["known"].evaluate(IS_CUT)


def test_the_books_moves_are_whole_on_a_phone(tab):
    tab.page.set_viewport_size({"width": 320, "height": 568})
    tab.click("mode-analyse", "language")
    expect(tab.page.locator("#known button")).to_have_count(7)
    assert not tab["known"].evaluate(IS_CUT)
