"""Playing, on both back ends."""

import os
import re
import signal
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect
from tab import eventually

on_both = pytest.mark.back_ends("server", "site")


@on_both
def test_a_game_is_played_to_its_end(tab):
    tab.new_game(level="7", clock="10+5")
    expect(tab["far-player"]).to_contain_text("level 7")
    while not tab.state("state.view?.ending"):
        tab.play()
        assert tab.moves.count() < 200
    expect(tab.status).to_contain_text("Black wins: the other side has no")
    eventually(lambda: tab.game()["result"] == "0-1")
    tab.click("take-back", "resign", "confirm-yes")
    expect(tab.status).to_have_text("Black wins: White resigned")
    tab.click("language")
    expect(tab.status).to_have_text("Чёрные выиграли: белые сдались")


@on_both
def test_the_engine_opens_in_english_and_gives_a_hint(tab):
    tab.new_game(variant="english", colour="white", level="0")
    expect(tab.moves).to_have_text([re.compile(r"^\d+-\d+$")])
    tab.click("hint")
    expect(tab.page.locator(".arrow")).to_have_count(1)


@on_both
def test_each_game_has_a_seed_that_decides_the_engines_moves(tab):
    reply = """(seed) => import('./api.js').then((api) =>
      api.search('play', { variant: 'russian' }, { skill: 0, seed }, new AbortController().signal))"""
    replies = [tab.page.evaluate(reply, seed)["best"] for seed in [*range(1, 9), *range(1, 9)]]
    assert len(set(replies)) > 2 and replies[:8] == replies[8:]


def test_the_seed_of_the_game_is_sent(tab):
    seeds = set()
    for _ in range(2):
        with tab.page.expect_request("**/api/play") as request:
            tab.new_game(colour="black")
        assert request.value.post_data_json["options"]["seed"] == tab.game()["contest"]["seed"]
        seeds.add(tab.game()["contest"]["seed"])
        expect(tab.moves).to_have_count(1)
    assert len(seeds) == 2


def test_take_back_puts_the_clocks_back_and_can_be_undone(tab):
    tab.new_game(clock="30+20", level="1")
    tab.play(2)
    played = tab.main_line()
    assert tab.game()["contest"]["clock"]["white"] > 1820
    tab.click("take-back", "take-back")
    assert tab.game()["contest"]["clock"] == {"white": 1800, "black": 1800, "increment": 20}
    tab.click("undo", "undo")
    assert tab.main_line() == played


def test_a_game_is_lost_on_time(tab):
    tab.page.clock.install()
    tab.reload()
    tab.new_game(clock="1+0")
    tab.play()
    tab.page.clock.fast_forward(61_000)
    expect(tab.status).to_have_text("Black wins: on time")


def test_resigning_needs_a_confirmation(tab):
    tab.click("resign")
    tab.page.keyboard.press("Enter")
    expect(tab["confirm-dialog"]).to_be_hidden()
    tab.settle()
    assert tab.game()["result"] == "*"


@pytest.mark.parametrize(("fen", "reason"), [("B:Wa1:B", "has no pieces left"), ("B:Wg1:Bh2", "has no move")])
def test_an_ending_has_its_own_reason(tab, fen, reason):
    tab.load(fen)
    expect(tab.status).to_contain_text(reason)


def test_an_ambiguous_capture_is_entered_step_by_step_and_escape_cancels_it(tab):
    tab.load("W:Wc3:Bb4,d4,b6,f6,d6")
    expect(tab.square("c3")).to_have_class(re.compile("forced"))
    tab.press("c3", "g7")
    expect(tab.page.locator(".target")).to_have_count(2)
    tab.press("a5")
    tab.page.keyboard.press("Escape")
    expect(tab.page.locator(".chosen")).to_have_count(0)
    tab.press("c3", "a5", "c7", "e5", "g7")
    expect(tab.moves).to_have_text(["c3:a5:c7:e5:g7"])
    tab.page.keyboard.press("ArrowLeft")
    expect(tab.page.locator("#board .piece")).to_have_count(6)
    tab.press("c3", "e5", "g7")
    expect(tab.moves).to_have_text(["c3:a5:c7:e5:g7", "1. c3:e5:g7"])


@pytest.mark.back_ends("server", "site", "hub")
def test_the_new_game_dialog_offers_the_players_options(tab):
    tab.click("new-game")
    expect(tab.page.locator("#new-options label")).to_have_text(
        ["Use the opening book", "Avoid exchanges when moves are equally good"]
    )
    tab["option-book"].uncheck()
    tab.page.keyboard.press("Escape")
    assert tab.state("state.options") == {}
    tab.click("new-game")
    tab["option-book"].uncheck()
    tab.opening(tab["new-start"].click)
    assert tab.state("state.options") == {"book": "false"}
    search = "import('./api.js').then((api) => api.search('play', { variant: 'russian' }, { depth: 3, ...OPTIONS }))"
    assert tab.state(search.replace("OPTIONS", "state.options"))["depth"] == 3
    assert tab.state(search.replace("OPTIONS", "{}"))["depth"] == 0


def test_another_engine_keeps_its_own_options(open_tab, back_end):
    back_end.stop()
    back_end.flags = ["--engine", "damka hub --book false"]
    back_end.start()
    tab = open_tab()
    tab.click("new-game")
    expect(tab["option-book"]).not_to_be_checked()
    search = "import('./api.js').then((api) => api.search('play', { variant: 'russian' }, { depth: 3 }))"
    assert tab.state(search)["depth"] == 3


ODD_ENGINE = """import sys
for line in sys.stdin:
    reply = {"hub": "id name=Odd\\nwait", "init": "ready", "ping": "pong", "go": INFO + "done move=22-18"}
    print(reply.get(line.split()[0], ""), flush=True)
"""
RANKED = ["line=2 score=2", "line=0 score=3", "score=1", "line=99 score=4"]


@pytest.mark.parametrize(("infos", "scores"), [(RANKED, ["+1.00", "+2.00"]), ([], [])], ids=["odd ranks", "no score"])
def test_only_the_lines_that_another_engine_has_given_are_shown(open_tab, back_end, infos, scores):
    info = "".join(f"info depth=1 {figures} pv=22-18\n" for figures in infos)
    Path("odd.py").write_text(ODD_ENGINE.replace("INFO", repr(info)))
    back_end.stop()
    back_end.flags = ["--engine", "python3 odd.py"]
    back_end.start()
    tab = open_tab()
    with tab.page.expect_response("**/api/analyze") as response:
        tab.click("mode-analyse")
    response.value.finished()
    tab.settle()
    expect(tab.page.locator("#lines b")).to_have_text(scores)


def test_the_server_starts_no_process(tab, back_end):
    tab.play()
    assert subprocess.run(["pgrep", "-P", str(back_end.process.pid)]).returncode == 1


@pytest.mark.back_ends("hub")
def test_a_killed_engine_is_restarted_with_the_game_intact(tab, back_end):
    tab.square("c3").drag_to(tab.square("d4"))
    expect(tab.moves).to_have_count(2)
    tab.settle()
    for engine in subprocess.check_output(["pgrep", "-P", str(back_end.process.pid)]).split():
        os.kill(int(engine), signal.SIGKILL)
    tab["type-move"].fill(tab.state("state.view.legal[0].text"))
    tab.page.keyboard.press("Enter")
    expect(tab["notice"]).to_contain_text("has been restarted")
    expect(tab.moves).to_have_count(4)
    expect(tab.moves.first).to_have_text("c3-d4")


@on_both
def test_analysis_follows_the_moves_and_its_bar_is_blank_without_the_engine(tab):
    tab.load("1. c3-d4 b6-a5")
    expect(tab["known"]).to_contain_text("Book")
    for _ in range(2):
        expect(tab.page.locator(".arrow")).to_have_count(3)
        tab.click("forward")
    expect(tab["bar"]).not_to_have_class(re.compile("unknown"))
    tab.click("engine-on", "back")
    expect(tab["bar"]).to_have_class(re.compile("unknown"))


def test_the_editor_and_the_keyboard_in_russian(tab):
    tab.click("language", "mode-edit", "edit-clear")
    tab.press("b8")
    tab.click("edit-done")
    expect(tab["notice"]).to_contain_text("на дамочном поле")
    tab.press("b8", "c3")
    tab.page.locator("#palette button").nth(3).click()
    tab.press("h6")
    tab.opening(tab["edit-done"].click)
    tab.square("c3").focus()
    for key in ("Enter", "ArrowUp", "Enter"):
        tab.page.keyboard.press(key)
    expect(tab.moves).to_have_text(["c3-d4"])


def test_the_move_list_is_one_tab_stop(tab):
    tab.load("1. c3-d4 b6-a5 (1... f6-g5) 2. b2-c3")
    tab["moves"].focus()
    tab.page.keyboard.press("End")
    expect(tab.page.locator("#moves [aria-current]")).to_have_text("b2-c3")
    tab.page.keyboard.press("Tab")
    expect(tab["comment"]).to_be_focused()


def test_looking_back_says_that_the_game_is_paused_and_a_click_goes_on(tab):
    paused = "Paused while you look back. Click here to go on"
    tab.new_game(clock="10+5")
    tab.play()
    tab.click("back")
    expect(tab.status).to_have_text(paused)
    tab.press("a1")
    expect(tab.page.locator("time.running")).to_have_count(1)
    # The engine is still thinking when the key is pressed.
    tab.page.route("**/api/play", lambda route: None, times=1)
    with tab.page.expect_request("**/api/play"):
        tab.move()
    tab.page.keyboard.press("ArrowLeft")
    tab.status.get_by_role("button", name=paused).press("Enter")
    expect(tab.moves).to_have_count(4)


def test_a_finished_game_shows_its_result_wherever_it_is_opened(tab):
    tab.play()
    tab.click("resign", "confirm-yes")
    expect(tab["review-played"]).to_be_focused()
    tab.click("first")
    expect(tab.status).to_have_text("The game is over: Black wins, 0-1")
    tab.load("1. c3-d4 *")
    tab.click("mode-play")
    expect(tab.status).to_have_text("This is not a game against the engine")
    tab.click("library")
    tab.opening(tab.rows.filter(has_text="0-1").locator(".open").click)
    expect(tab.status).to_have_text("Black wins: White resigned")
    tab.click("first")
    expect(tab["heading"]).to_have_text("Black wins, 0-1")


def test_three_quick_take_backs_take_three_moves(tab):
    tab.play(4)
    played = tab.main_line()
    tab["take-back"].click(click_count=3)
    expect(tab.moves).to_have_text(played[:2])


TAKE_BACKS = """async (actions) => {
  const [api, rules, { newGame }, { treeOf }] = await Promise.all(
    ['./api.js', './game/contest.js', './game/game.js', './game/tree.js'].map((name) => import(name)));
  const game = newGame(await api.readGame({ pdn: '[GameType "25"] *' }));
  game.contest = rules.newContest('white', 0, null);
  for (const action of actions.split(' ')) {
    const tipId = treeOf(game).tip.id;
    if (action === 'back') rules.takeBack(game);
    else if (action === 'resign') rules.finish(game, tipId, { result: 'black-wins', rule: 'resignation' });
    else rules.playMove(game, tipId, action, 0);
  }
  return (await api.writeGame(game)).replace(/\\[.*/g, '').replace(/\\s+/g, ' ').trim();
}"""


def test_take_backs_leave_each_line_once(tab):
    first, second, third = "c3-d4 b6-a5", "b2-c3 c7-b6", "a1-b2 b8-c7"
    for actions, expected in [
        (
            f"{first} {second} {third} resign back back",
            "1. c3-d4 b6-a5 (1... b6-a5 2. b2-c3 c7-b6 3. a1-b2 b8-c7 {0-1}) *",
        ),
        (
            f"{first} {second} {third} resign back back back",
            "(1. c3-d4 b6-a5 2. b2-c3 c7-b6 3. a1-b2 b8-c7 {0-1}) *",
        ),
        (
            f"{first} {second} resign back {second} resign back",
            "1. c3-d4 b6-a5 (1... b6-a5 2. b2-c3 c7-b6 {0-1}) *",
        ),
        (
            f"{first} {second} resign back {second} {third} resign back back",
            "1. c3-d4 b6-a5 (1... b6-a5 2. b2-c3 c7-b6 {0-1} 3. a1-b2 b8-c7 {0-1}) *",
        ),
        (
            f"{first} {second} resign back b2-c3 f6-g5 resign back",
            "1. c3-d4 b6-a5 (1... b6-a5 2. b2-c3 c7-b6 {0-1} (2... f6-g5 {0-1})) *",
        ),
    ]:
        assert tab.page.evaluate(TAKE_BACKS, actions) == expected


def test_a_hint_is_written_out_and_lasts_until_the_move(tab):
    tab.click("hint")
    expect(tab.status).to_have_text(re.compile(r"^Hint: [aceg]3-[bdfh]4$"))
    tab.click("flip", "language")
    expect(tab.status).to_contain_text("Подсказка: ")
    expect(tab.page.locator(".arrow")).to_have_count(1)
    tab.play()
    expect(tab.status).not_to_contain_text("Подсказка")
    expect(tab.page.locator(".arrow")).to_have_count(0)


def test_the_choice_of_clock_is_remembered(tab):
    tab.new_game(clock="5+3")
    tab.reload()
    tab.new_game()
    assert tab.game()["contest"]["clock"] == {"white": 300, "black": 300, "increment": 3}


@pytest.mark.parametrize("box", ["type-move", "comment"])
def test_a_move_by_mouse_takes_the_focus_out_of_a_box(tab, box):
    tab.load("1. c3-d4 *")
    tab[box].click()
    tab.move()
    tab.page.keyboard.press("ArrowLeft")
    expect(tab.page.locator("#moves [aria-current]")).to_have_count(0)


def test_an_error_goes_when_the_user_goes_on(tab):
    # Time stands still, so that no timer takes the notice away.
    tab.page.clock.install(time=0)
    tab.reload()
    tab.page.clock.pause_at(3600)
    tab["type-move"].press_sequentially("c3-c5\n")
    expect(tab["notice"]).to_contain_text("c5")
    tab["type-move"].clear()
    tab["type-move"].press_sequentially("c3-d4")
    expect(tab["notice"]).to_be_visible()
    tab.page.keyboard.press("Enter")
    expect(tab["notice"]).to_be_hidden()
    tab.submit("...")
    expect(tab["import-error"]).to_have_text("there is no FEN or game in this text")
    tab["import-text"].fill("1. c3-d4")
    expect(tab["import-error"]).to_be_empty()
