"""The list of games."""

import re

from playwright.sync_api import expect


def test_pasted_games_are_told_apart_and_can_be_named(tab):
    name = 'Моя "лучшая" <b>'
    for text in ["W:Wh4:Bb8", '[Event "Cup"] 1. c3-d4 b6-a5 2. b2-c3 *']:
        tab.load(text)
    tab.click("library")
    expect(tab.rows).to_contain_text(["1. c3-d4 b6-a5 2. b2-c3", "W:Wh4:Bb8"])
    rename = tab.rows.first.get_by_label("Rename")
    rename.click()
    tab["name"].fill(name)
    tab.page.keyboard.press("Enter")
    expect(tab.rows.first.locator("b")).to_have_text(name)
    expect(rename).to_be_focused()
    rename.click()
    tab["name"].fill("cancelled")
    tab.page.keyboard.press("Escape")
    tab["search"].fill("лучшая")
    expect(tab.rows).to_have_count(1)
    tab.reload()
    tab.load(tab.exported())
    expect(tab["heading"]).to_have_text(f"{name} · Cup")


def test_an_old_search_hides_no_new_game(tab):
    tab.load_file(b'[White "Ann"] 1. c3-d4 *\n\n[White "Bob"] 1. a3-b4 *')
    tab["search"].fill("bob")
    tab.opening(tab.rows.first.click)
    tab.click("library")
    expect(tab["search"]).to_have_value("bob")
    tab.page.keyboard.press("Escape")
    tab.load('[White "Cat"] 1. g3-h4 *')
    tab.click("library")
    expect(tab.rows).to_contain_text(["Cat", "Bob", "You"])


def test_a_draw_is_found_however_its_half_is_written(tab):
    tab.load_file('[White "A"] 1. c3-d4 1/2-1/2\n\n[White "B"] 1. c3-d4 ½-½\n\n[White "C"] 1. c3-d4 1-0'.encode())
    for words in ["½", "½-½", "1/2"]:
        tab["search"].fill(words)
        expect(tab.rows).to_have_text([re.compile("^1. A"), re.compile("^2. B")])
