"""Each screen by the rules of axe-core, which `npm install` in web provides."""

from pathlib import Path

from playwright.sync_api import expect
from tab import MISSED_WIN

AXE = Path(__file__).parents[3] / "web/node_modules/axe-core/axe.min.js"
VIOLATIONS = """async (options) => (await axe.run(options)).violations.flatMap(
  ({ id, nodes }) => nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`))"""
# The rule on the size of targets, from WCAG 2.2, is off unless it is asked for.
EVERY_RULE = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}


def violations(tab):
    """Those of a wide window in one theme, and of a phone in the other."""
    found = []
    for width, height in [(1366, 768), (375, 667)]:
        tab.page.set_viewport_size({"width": width, "height": height})
        found += [f"{width}: {it}" for it in tab.page.evaluate(VIOLATIONS, EVERY_RULE)]
        tab["theme"].dispatch_event("click")
    return found


def test_no_screen_breaks_a_rule(tab):
    assert AXE.is_file(), "install it first: npm install --prefix web"
    tab.page.evaluate(AXE.read_text("utf-8") + "; null")
    found = []

    def check(screen, shown):
        expect(tab[shown]).to_be_visible()
        found.extend(f"{screen}, {it}" for it in violations(tab))

    def check_dialog(opener, dialog):
        opener.click()
        check(dialog, dialog)
        tab.page.keyboard.press("Escape")

    tab.new_game(variant="english", colour="black", clock="30+20")
    tab.play()
    check("play", "hint")
    check_dialog(tab["new-game"], "new-dialog")
    check_dialog(tab["resign"], "confirm-dialog")
    tab.click("back")
    check("paused", "status")
    tab.load("1. c3-d4 {main} ({or} 1. a3-b4) b6-a5 2. a1-b2")
    tab.go_to("a3-b4")
    check("analysis", "known")
    tab.load(MISSED_WIN)
    tab.review()
    tab.page.locator("#marks button").click()
    check("review", "try-again")
    tab.click("try-again")
    check("try", "verdict")
    for opener in ["import", "share", "library"]:
        check_dialog(tab[opener], f"{opener}-dialog")
    tab.click("library")
    check_dialog(tab.rows.first.get_by_label("Rename"), "name-dialog")
    tab.page.keyboard.press("Escape")
    tab.click("mode-edit", "edit-clear", "edit-done")
    check("editor", "notice")
    assert not found, "\n".join(found)
