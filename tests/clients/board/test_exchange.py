"""Games in and out."""

import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

on_both = pytest.mark.back_ends("server", "site")

ROUND_TRIPS = [
    "1. c3-d4 $14 b6-a5!? (!) %to the end of the line\n 2-0",
    '1. c3-d4 /FEN "W:Wh4:Bb8"/ h4-g5 b8-a7 *',
    "1. c3-d4 {after} ({before} 1. a3-b4) {later} b6-a5 *",
    "1. c3-d4 (1. c3-d4 f6-g5) d6-e5 *",
    "1. c3-d4 " + "(1. a3-b4 " * 64 + ")" * 64 + " *",
    '[GameType "23,W,8,8,A0,0"]\n[Event "a \\"b\\""]\n1. g3-h4 b6-a5 1-0',
]
FAULTY = [
    '[Result "1-0"] 1. c3-d4 0-1',
    '[Variant "English"] [GameType "25"] *',
    '[Variant "Ugolki"] *',
    "W:Wb4:Bf8 12",
    "W:W17:B3,1-1",
    "1. c3-d4 ] *",
    *["...", "W:Wa2:Bb8", "W:Wa1,a1:Bb8", "W:Wb8:Bh8", "W:Wa1", "W:Wa1:Wc1:Bh8", "W:W:B", "W:W1-13:B", "W:Wz9:Bh8"],
    *[
        "W:Wa1:Xh8",
        '[FEN "X:Wa1:Bh8"] *',
        '[GameType "20"] *',
        '[GameType "25,W,10,10,A0,0"] *',
        '[Event "a"]\n[White "b\n*',
    ],
    *['[Variant "Frisian"] *', "1. c3-d4 c3-d4", "1. c3-d4 ъъъ", "1. c3-d4 (1. a1-b2)", "1. c3-d4 (", "1. c3-d4 {"],
    *["1. c3-d4 }", "1. c3-d4 )", "1. c3-d4 [ b6-a5", "1. c3-d4 / b6-a5", '1. c3-d4 /FEN "W:Wa2:B"/', "1. 32-28 19-41"],
    *["1. c3-d4" + " (" * 65, "1. c3-d4 {" + "я" * 40_000 + "}", '[FEN "W:Wc3:Bb4,d4,b6,f6,d6"] 1. c3:g7'],
]


@on_both
def test_a_round_trip_keeps_what_convert_keeps(tab):
    for text in ROUND_TRIPS:
        Path("in.pdn").write_text(text)
        tab.load(text)
        tab.click("last")
        tab.reload()
        assert (
            tab.exported() == subprocess.check_output(["damka", "pdn", "convert", "in.pdn"], text=True).strip() + "\n"
        )


def test_a_comment_is_edited_at_its_move_and_saved_at_once(tab):
    tab.load("1. c3-d4! {old} b6-a5 *")
    tab.go_to("c3-d4")
    expect(tab["comment"]).to_have_value("old")
    tab["comment"].press("End")
    tab["comment"].press_sequentially(" <b>and new</b>")
    assert tab.movetext() == "1. c3-d4! {old <b>and new</b>} b6-a5 *"
    expect(tab["moves"]).to_contain_text("<b>and new</b>")
    tab["comment"].fill('as in\n\n[Event "x"]')
    tab.load(tab.exported())
    assert (tab.main_line(), tab.game()["fault"]) == (["c3-d4", "b6-a5"], None)


@on_both
def test_a_cyrillic_file_is_imported(tab):
    text = '[White "Соков <b>В.</b>"]\r\n[Event "Кубок"]\r\n[Date "1938.??.??"]\r\n'
    text += "1. сd4 {Центр} bа5 (1... fg5) 2. bс3 1-0"
    tab.load_file(text.encode("cp1251"))
    expect(tab.moves).to_have_text(["c3-d4", "b6-a5", "1… f6-g5", "b2-c3"])
    expect(tab["near-player"]).to_have_text("Соков <b>В.</b>")
    expect(tab["heading"]).to_have_text("Кубок · 1938 · White wins, 1-0")


@pytest.mark.parametrize(("variant", "text"), [("brazilian", "c3-d4 f6-g5"), ("pool", "11-15"), ("pool", "W:W21:B1")])
def test_untagged_text_is_read_in_the_open_variant(tab, variant, text):
    tab.new_game(variant=variant)
    tab.load(text)
    assert tab.game()["variant"] == variant


def test_a_pool_game_that_white_begins_is_numbered_from_white(tab):
    tab.load(ROUND_TRIPS[-1])
    expect(tab.page.locator("#moves .row")).to_have_count(1)
    expect(tab["heading"]).to_contain_text("White wins")


def test_every_error_is_in_the_language_of_the_page(tab):
    tab.click("language")
    describe = """async (text) => {
      const [{ listGames }, { errorText }] = await Promise.all([import('./api.js'), import('./words/translate.js')]);
      const listed = listGames(new Blob([text]), { variant: 'russian' });
      return errorText(await listed.then(([entry]) => entry.fault ?? 'no fault', (error) => error));
    }"""
    for text in FAULTY:
        message = tab.page.evaluate(describe, text)
        assert not re.search("[a-z]{2,} [a-z]{2,}|White|Black", re.sub("«.*?»", "", message)), text
    tab.submit("...")
    expect(tab["import-error"]).to_have_text("в этом тексте нет ни FEN, ни партии")
    assert len(tab.games()) == 1


@on_both
def test_a_long_list_is_whole_and_can_be_searched(tab):
    games = (
        f'[GameType "21"]\n[Black "Winner {n}"]\n[White "Loser"]\n[Event "Open"]\n1. 11-15 1-0\n' for n in range(1500)
    )
    tab.load_file("\n".join(games).encode())
    expect(tab["found"]).to_have_text("Games: 1500")
    tab["show-more"].click()
    expect(tab.rows).to_have_count(400)
    tab["search"].fill("open winner 1499")
    expect(tab.rows.last).to_contain_text("1500. Winner 1499 – Loser1-0")
    tab.opening(tab.rows.last.click)
    expect(tab["heading"]).to_have_text("Open · Black wins, 1-0")


def test_a_faulty_game_opens_up_to_its_bad_move_and_keeps_its_text(tab):
    tab.load("1. c3-d4 b6-a5 2. a1-b2 c7-b6 *")
    expect(tab.moves).to_have_text(["c3-d4", "b6-a5"])
    expect(tab["moves"]).to_contain_text("move 2: a1-b2 is illegal")
    assert "% 1. c3-d4 b6-a5 2. a1-b2 c7-b6 *" in tab.exported()


@on_both
def test_an_exported_fen_is_never_read_under_other_rules_in_silence(tab):
    tab.load('[GameType "21"] [FEN "B:W21,K5:BK17,K14"] *')
    expect(tab["notice"]).to_be_hidden()
    tab.exported()
    english = tab["fen"].text_content()
    for text, variant in [("W:Wh4:Bb8", "Russian"), (english, "English"), ("1. c3-d4", "Russian")]:
        tab.load(text)
        assert tab.game()["variant"] == variant.lower()
        expect(tab["notice"]).to_have_text(f"The text names no rules, and was read as {variant}.")
    tab.load(english, "brazilian")
    assert tab.game()["variant"] == "brazilian"
    tab.load_file(b'[GameType "23"] 1. 11-15 *\n\n[Event "x"] 1. 11-15 *')
    expect(tab.rows).to_contain_text(["Pool", "English (presumably)"])


def test_the_comment_that_opens_a_variation_is_edited(tab):
    tab.load("1. c3-d4 ({Safer is} 1. a3-b4 {after}) (1. g3-h4) ({just words}) *")
    tab.go_to("c3-d4")
    expect(tab["opening-comment"]).to_be_hidden()
    for move, box, old, new in [
        ("c3-d4", "comment", "just words", "other words"),
        ("a3-b4", "opening-comment", "Safer is", "Better is"),
        ("g3-h4", "opening-comment", "", "Or"),
    ]:
        tab.go_to(move)
        expect(tab[box]).to_have_value(old)
        tab[box].fill(new)
    assert tab.movetext() == "1. c3-d4 ({Better is} 1. a3-b4 {after}) ({Or} 1. g3-h4) {other words} *"


def test_a_closing_brace_in_a_comment_is_exported_as_it_is(tab):
    text = "the set {a, b}\nand :-}"
    tab.load("1. c3-d4 (1. a3-b4) b6-a5 *")
    for move in ["c3-d4", "a3-b4"]:
        tab.go_to(move)
        tab["comment"].fill(text)
    tab.load(tab.exported())
    for move in ["c3-d4", "a3-b4"]:
        tab.go_to(move)
        expect(tab["comment"]).to_have_value(text)
    assert (tab.main_line(), tab.game()["fault"]) == (["c3-d4", "b6-a5"], None)
