"""The ways in which work must never be lost."""

import json
import signal
from pathlib import Path

import pytest
from playwright.sync_api import expect
from tab import BLUNDERED, eventually

DATA = Path(__file__).parent / "data"
BRANCHED = "1. c3-d4 b6-a5 (1... f6-g5 2. b2-c3) 2. b2-c3 c7-b6 *"
TWO_GAMES = b'[White "First"]\n1. c3-d4 *\n\n[White "Second"]\n1. a3-b4 *'


@pytest.mark.back_ends("server", "site")
def test_a_game_goes_on_in_a_second_tab(tab, open_tab):
    tab.new_game(clock="10+5")
    tab.play()
    second = open_tab()
    expect(tab.status).to_contain_text("Paused")
    second.play()
    played = second.main_line()
    expect(tab.moves).to_have_text(played)
    second.page.close()
    tab.page.bring_to_front()
    tab.reload()
    assert (len(played), tab.main_line()) == (4, played)


def test_no_way_of_starting_a_game_changes_another(tab):
    tab.load(BRANCHED)
    before = tab.game()
    tab.go_to("f6-g5")
    tab.click("play-on")
    tab.opening(tab["new-start"].click)
    assert tab.main_line() == ["c3-d4", "f6-g5"]
    tab.new_game()
    tab.click("mode-edit")
    tab.opening(tab["edit-done"].click)
    assert len(tab.games()) == 5 and before in tab.games()


def test_each_game_of_a_file_keeps_its_own_work(tab):
    tab.load_file(TWO_GAMES)
    tab.opening(tab.rows.nth(0).click)
    tab.move(0)
    worked_on = tab.movetext()
    for row in [1, 0]:
        tab.click("library")
        tab.opening(tab.rows.nth(row).click)
    assert tab.movetext() == worked_on != "1. c3-d4 *"
    tab.click("library")
    assert worked_on in tab.downloaded(tab["save-all"])


def test_a_reload_keeps_a_tab_on_its_own_game(tab, open_tab):
    second = open_tab()
    tab.page.bring_to_front()
    tab.load(BRANCHED)
    second.reload()
    assert second.main_line() == []


def test_a_promoted_variation_keeps_its_opening_comment_with_its_move(tab):
    tab.load("1. c3-d4 {mine} b6-a5 ({Better is} 1... f6-g5!) *")
    tab.go_to("f6-g5")
    tab.click("promote")
    assert tab.movetext() == "1. c3-d4 {mine} f6-g5! {Better is} (1... b6-a5) *"


def test_undoing_a_comment_gives_no_time_back(tab):
    tab.page.clock.install()
    tab.reload()
    tab.new_game(clock="1+0")
    tab.play()
    tab.click("mode-analyse")
    tab["comment"].fill("mine")
    tab.click("mode-play")
    tab.page.clock.fast_forward(20_000)
    tab.click("undo")
    assert tab.game()["contest"]["clock"]["white"] <= 40


def test_the_page_starts_though_a_request_is_lost(context, open_tab):
    context.route("**/api/position", lambda route: route.abort(), times=1)
    expect(open_tab().page.locator("#board .piece")).to_have_count(24)


def test_theme_language_and_a_reload_keep_the_set_up_the_list_and_the_graph(tab):
    tab.load_file(TWO_GAMES)
    tab.opening(tab.rows.nth(1).click)
    tab.review()
    tab.click("mode-edit", "edit-clear")
    tab.press("a1", "c1")
    tab["edit-turn"].select_option("black")
    tab.click("theme", "language")
    tab.reload()
    expect(tab.page.locator("#board .piece")).to_have_count(2)
    expect(tab["edit-turn"]).to_have_value("black")
    tab.click("mode-analyse")
    expect(tab.page.locator("#graph svg")).to_be_visible()
    tab.click("library")
    expect(tab.rows).to_contain_text(["First", "Second"])


def test_moves_tried_in_analysis_are_not_played(tab):
    tab.play()
    played = tab.main_line()
    tab.click("mode-analyse")
    for _ in range(3):
        tab.move()
    tab.click("mode-play")
    assert tab.main_line() == played
    tab.play()
    assert len(tab.main_line()) == 4 and tab.movetext().count("(") == 1


def test_take_back_keeps_moves_that_have_notes(tab):
    tab.play()
    tab.click("mode-analyse")
    tab["comment"].fill("mine")
    tab.click("mode-play", "take-back")
    tab.play()
    assert "{mine})" in tab.movetext()


def test_play_leaves_an_imported_game_alone(tab):
    tab.load("1. c3-d4 1-0")
    tab.click("last", "mode-play")
    expect(tab["no-contest"]).to_be_visible()
    tab.press("b6", "a5")
    tab.page.wait_for_timeout(1000)
    tab.click("mode-analyse")
    tab.move()
    assert tab.main_line() == ["c3-d4"]


def test_a_double_click_deletes_one_move_and_every_edit_is_undone_and_redone(tab):
    tab.load(BRANCHED)
    steps = [tab.movetext()]
    for edit in [
        lambda: (tab.go_to("c7-b6"), tab["remove"].dblclick()),
        lambda: (tab.go_to("f6-g5"), tab.click("promote")),
        lambda: tab["comment"].press_sequentially("sharp"),
        lambda: tab.click("remove"),
        lambda: tab.move(1),
    ]:
        edit()
        steps.append(tab.movetext())
    assert steps[1:5] == [
        "1. c3-d4 b6-a5 (1... f6-g5 2. b2-c3) 2. b2-c3 *",
        "1. c3-d4 f6-g5 (1... b6-a5 2. b2-c3) 2. b2-c3 *",
        "1. c3-d4 f6-g5 {sharp} (1... b6-a5 2. b2-c3) 2. b2-c3 *",
        "1. c3-d4 b6-a5 2. b2-c3 *",
    ]
    tab.reload()
    for way, expected_steps in [("undo", steps[-2::-1]), ("redo", steps[1:])]:
        for expected in expected_steps:
            tab.click(way)
            assert tab.movetext() == expected
        expect(tab[way]).to_be_disabled()


def test_a_game_is_deleted_only_after_a_confirmation(tab):
    tab.load(BLUNDERED)
    tab.click("library")
    delete = tab.rows.filter(has_text="Ann").get_by_label("Delete")
    delete.click()
    tab.page.keyboard.press("Escape")
    assert len(tab.games()) == 2
    delete.click()
    tab.click("confirm-yes")
    expect(tab.rows).to_have_count(1)
    expect(tab.moves).to_have_count(0)


def delete_latest_game(tab):
    tab.page.bring_to_front()
    tab.click("library")
    tab.rows.first.get_by_label("Delete").click()
    tab["confirm-yes"].click()
    expect(tab.rows).to_have_count(1)


def test_a_game_that_another_tab_deletes_stays_open_and_typing_keeps_it(tab, open_tab):
    (other,) = tab.games()
    tab.load("1. c3-d4 *")
    tab.click("last")
    delete_latest_game(open_tab())
    expect(tab.status).to_contain_text("Deleted in another tab")
    expect(tab.moves).to_have_text(["c3-d4"])
    assert tab.games() == [other]
    tab["comment"].press_sequentially("mine")
    expect(tab.status).to_have_text("Russian · Black to move")
    tab.reload()
    assert tab.movetext() == "1. c3-d4 {mine} *" and other in tab.games()


def test_a_deleted_game_is_not_played_on_until_it_is_kept_and_a_reload_says_that_it_is_gone(tab, open_tab):
    tab.new_game(clock="10+5")
    tab.play()
    delete_latest_game(open_tab())
    tab.page.bring_to_front()
    expect(tab["hint"]).to_be_disabled()
    tab.status.get_by_role("button").click()
    tab.play()
    assert len(tab.main_line()) == 4
    delete_latest_game(open_tab())
    tab.reload()
    expect(tab["notice"]).to_have_text("The game that was open has been deleted, so this is another.")


def test_a_list_or_an_export_left_open_saves_what_another_tab_has_done_since(tab, open_tab):
    tab.load("1. c3-d4 *")
    listing, exporting = open_tab(), open_tab()
    listing.click("library")
    exporting.click("share")
    expect(exporting["share-dialog"]).to_be_visible()
    tab.click("last")
    tab.press("b6", "a5")
    expect(tab.moves).to_have_count(2)
    tab["comment"].fill("mine")
    edited = "1. c3-d4 b6-a5 {mine} *"
    expect(listing.rows.first).to_contain_text("1. c3-d4 b6-a5")
    expect(exporting["pdn"]).to_contain_text(edited)
    assert edited in listing.downloaded(listing["save-all"])
    assert edited in exporting.downloaded(exporting["save"])


def test_with_the_server_down_the_board_follows_the_moves_and_a_new_game_waits(tab, back_end):
    at_start = tab.men("white")
    tab.play()
    back_end.stop()
    tab["take-back"].click()
    expect(tab.moves).to_have_count(0)
    eventually(lambda: tab.men("white") == at_start)
    tab["new-game"].click()
    tab["new-variant"].select_option("pool")
    tab["new-start"].click()
    expect(tab["new-waiting"]).to_be_visible()
    tab.opening(back_end.start)
    assert (tab.game()["variant"], len(tab.games())) == ("pool", 2)


def test_with_the_server_down_nothing_is_dropped_in_silence_or_done_after_a_cancel(tab, back_end):
    tab.click("mode-analyse")
    back_end.stop()
    tab.click("share")
    expect(tab["notice"]).to_have_text("That was not done, since the server did not answer.")
    tab.click("mode-play", "new-game", "new-start")
    tab.page.keyboard.press("Escape")
    tab.page.evaluate("location.hash = 'v=1&variant=pool&text=11-15'")
    tab.opening(back_end.start)
    assert (tab.main_line(), len(tab.games())) == (["11-15"], 2)


def test_no_move_is_stored_for_a_position_that_the_server_has_not_described(tab, back_end):
    tab.load(BRANCHED)
    before = tab.game()["items"]
    back_end.stop()
    tab["forward"].click()
    expect(tab["offline"]).to_be_visible()
    expect(tab.page.locator("#board .piece")).to_have_count(0)
    tab.press("a3", "b4")
    back_end.start()
    expect(tab["offline"]).to_be_hidden()
    tab.settle()
    tab.press("a3", "b4")
    tab.reload()
    assert tab.game()["items"] == before
    expect(tab.status).to_contain_text("Black to move")


def test_two_quick_clicks_on_a_book_move_make_it_once(tab):
    tab.load("1. c3-d4")
    tab.click("last")
    tab.page.locator("#known button").first.evaluate("(button) => (button.click(), button.click())")
    expect(tab.moves).to_have_count(2)
    tab.settle()
    tab.page.locator("#known button").first.dblclick()
    tab.reload()
    assert tab.moves.count() == len(tab.main_line()) == 3


def test_a_lost_server_pauses_a_timed_game(tab, back_end):
    tab.page.clock.install()
    tab.reload()
    tab.new_game(clock="1+0")
    tab.play()
    # Stopped any sooner, the server might be missed first, and a paused game takes no move.
    tab.page.route("**/api/play", lambda route: (back_end.stop(), route.continue_()), times=1)
    tab.move()
    expect(tab.status).to_have_text("Paused until the server answers")
    tab.page.clock.fast_forward(120_000)
    back_end.start()
    expect(tab.moves).to_have_count(4)
    clock = tab.game()["contest"]["clock"]
    assert tab.game()["result"] == "*" and min(clock["white"], clock["black"]) > 0


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGSTOP])
def test_a_server_that_stops_or_hangs_on_ones_own_turn_pauses_the_clock(tab, back_end, stop):
    tab.new_game(clock="1+0")
    tab.play()
    back_end.process.send_signal(stop)
    expect(tab.status).to_have_text("Paused until the server answers")
    expect(tab.page.locator("time.running")).to_have_count(0)
    back_end.stop()
    back_end.start()
    expect(tab.page.locator("time.running")).to_have_count(1)
    tab.click("library")
    expect(tab.page.locator("time.running")).to_have_count(0)


def test_clearing_an_earlier_comment_is_undone_by_itself(tab):
    tab.load(BRANCHED)
    for text in ["mine", ""]:
        tab["comment"].fill(text)
        tab.click("forward", "back")
    tab.click("undo")
    expect(tab["comment"]).to_have_value("mine")


def test_take_back_keeps_the_end_of_a_finished_game(tab):
    tab.play()
    reply = tab.main_line()[1]
    tab.click("resign", "confirm-yes", "take-back")
    tab.play()
    assert f"{reply} {{0-1}})" in tab.movetext()


def with_version_1(tab, change=lambda saved: None):
    saved = json.loads((DATA / "version-1.json").read_text("utf-8"))
    change(saved)
    tab.page.evaluate("(text) => localStorage.setItem('damka.1', text)", json.dumps(saved))
    for _ in range(2):
        tab.reload()
    assert len(tab.games()) == 2


def test_a_game_of_version_1_opens_whole_and_goes_on(tab):
    with_version_1(tab)
    assert tab.state("[state.language, state.theme, state.flipped]") == ["ru", "dark", True]
    contest = tab.game()["contest"]
    assert (contest["human"], contest["level"], contest["clock"]["increment"]) == ("black", 5, 3)
    assert tab.movetext() == "{Начало} 1. c3-d4! {центр} b6-a5 (1... f6-g5 2. b2-c3 (2. g3-h4)) 2. b2-c3 *"
    tab.click("mode-play")
    tab.play()
    assert len(tab.main_line()) == 5


@pytest.mark.parametrize(
    ("tags", "mode", "is_played", "first_mover"),
    [
        ([], "analyse", True, "white"),
        ([["White", "Ann"]], "play", True, "white"),
        ([["White", "Ann"], ["Result", "1-0"]], "play", False, "white"),
        ([["White", "Ann"], ["GameType", "25,B,8,8,A0,0"]], "analyse", False, "black"),
    ],
)
def test_version_1s_tags_say_what_kind_of_game_it_is(tab, tags, mode, is_played, first_mover):
    with_version_1(tab, lambda saved: (saved["sheet"].update(tags=tags), saved["settings"].update(mode=mode)))
    assert (tab.game()["contest"] is not None, tab.game()["firstMover"]) == (is_played, first_mover)


def test_an_illegal_move_of_version_1_becomes_a_comment(tab):
    with_version_1(tab, lambda saved: saved["sheet"]["line"][1].update(text="a3-b4"))
    assert tab.movetext() == "{Начало} 1. c3-d4! {центр} {a3-b4 b2-c3} f6-g5 2. b2-c3 (2. g3-h4) *"


def test_a_database_of_version_2_opens_whole(tab):
    store = """(stored) => import('./store/database.js').then(({ transact }) => transact((stores) => {
      for (const [name, records] of Object.entries(stored)) records.forEach((record) => stores[name].put(record));
    }))"""
    tab.page.evaluate(store, json.loads((DATA / "version-2.json").read_text("utf-8")))
    tab.click("library")
    tab.opening(tab.rows.filter(has_text="reviewed").locator(".open").click)
    expect(tab.status).to_be_visible()
    assert "{mine}" in tab.movetext() and "Blunder" in tab.movetext()
    tab.click("undo")
    assert "{mine}" not in tab.movetext()
    tab.click("library")
    tab["list"].select_option(index=1)
    tab.opening(tab.rows.nth(1).click)
    eventually(lambda: tab.main_line() == ["a3-b4"])
