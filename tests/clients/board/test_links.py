"""Games and positions in links."""

from urllib.parse import quote_plus

import pytest
from playwright.sync_api import expect

CUT = "This link is cut short or damaged. Ask for the whole of it."
GAME = '[GameType "26"] [White "Соков & Co"] 1. c3-d4 {100% #1} b6-a5 *'


@pytest.mark.back_ends("server", "site")
def test_a_position_and_a_game_are_shared_by_link(tab, open_tab):
    tab.load(GAME)
    tab.click("last")
    pdn, fen = tab.exported(), tab.state("state.view.fen")
    position = open_tab(tab["position-link"].text_content())
    expect(position.moves).to_have_count(0)
    game = open_tab(tab["game-link"].text_content())
    expect(game.moves).to_have_count(2)
    game.reload()
    assert game.exported() == pdn
    assert (position.game()["variant"], position.game()["fen"], len(tab.games())) == ("brazilian", fen, 4)


def test_a_link_with_no_length_opens(open_tab, back_end):
    tab = open_tab(back_end.address + "#v=1&variant=pool&text=1.+11-15+%7Bold%7D+*")
    expect(tab.moves).to_have_text(["11-15"])
    expect(tab.status).to_contain_text("Pool")
    tab.load("#v=1&variant=russian&text=W%3AW21%3AB1")
    assert tab.game()["variant"] == "russian"
    whole = "#v=1&variant=pool&text=%5BGameType+%2223%22%5D%0A%0A1.+11-15+23-19+1%2F2-1%2F2%0A"
    tab.load(whole)
    expect(tab["notice"]).to_be_hidden()
    tab.load(whole[: whole.index("+23-19")])
    expect(tab["notice"]).to_have_text("The game has no end, so its link may be cut short.")


def test_a_link_that_is_cut_anywhere_is_refused(tab, open_tab):
    cuts_that_open = """async (link) => {
      const [{ parseLink }, { hash }] = [await import('./parts/link.js'), new URL(link)];
      const opens = (cut) => { try { return Boolean(parseLink(cut)); } catch { return false; } };
      return [...hash].map((_, place) => hash.slice(0, place + 1)).filter(opens).map((cut) => hash.length - cut.length);
    }"""
    tab.load(GAME)
    link = tab.game_link()
    for each in [link, tab["position-link"].text_content()]:
        assert tab.page.evaluate(cuts_that_open, each) == [0]
    cut = link[: link.index("+b6-a5")]
    expect(open_tab(cut)["notice"]).to_have_text(CUT)
    tab.submit(cut)
    expect(tab["import-error"]).to_have_text(CUT)
    assert len(tab.games()) == 2


def test_a_link_is_pasted_into_import_and_makes_one_game_however_often_it_is_opened(tab, open_tab):
    tab.load(GAME)
    link = tab.game_link()
    tab.load(f" {link[:70]}\n{link[70:]}\n")
    assert (tab.game()["variant"], tab.main_line()) == ("brazilian", ["c3-d4", "b6-a5"])
    tab["comment"].fill("mine")
    tab.settle()
    again = open_tab(link)
    expect(again["notice"]).to_have_text("You have opened this link before. Here is the game as you left it.")
    assert (again.game()["id"], len(tab.games())) == (tab.game()["id"], 3)
    # What has lost a move is no longer the link's game.
    again.click("last", "remove")
    again.load(link)
    assert (again.main_line(), len(tab.games())) == (["c3-d4", "b6-a5"], 4)


@pytest.mark.parametrize("tag", ['[Variant "Giveaway"]', '[Variant "English"]', '[Result "1-0"]'])
def test_a_boards_link_opens_whole_though_import_would_refuse_its_tags(tab, tag):
    pdn = f'{tag}\n[GameType "25"]\n\n1. c3-d4 {{hi}} f6-g5 (1... b6-a5) 2. b2-c3 0-1\n'
    tab.load(f"<example.org/#v=1&variant=russian&text={quote_plus(pdn)}>")
    expect(tab["notice"]).to_contain_text("its tags are in doubt")
    assert tab.exported() == pdn


def test_links_that_differ_only_after_a_fault_are_different_games(tab):
    for fault in ["a1-a2", "h2-h3"]:
        tab.load(f"#v=1&variant=russian&text=1.+c3-d4+f6-g5+2.+{fault}")
        assert tab.game()["fault"]["text"].endswith(fault)
