"""The board of a server that has a certificate."""

import json
import subprocess

import pytest
from playwright.sync_api import expect

WON = "W:Wh4:Bb8"


@pytest.fixture
def serve(back_end):
    def restart(*flags):
        back_end.stop()
        back_end.flags = flags
        back_end.start()

    return restart


def damka(*words):
    subprocess.run(["damka", *words], check=True, capture_output=True)


def test_proved_moves_are_shown_and_played(serve, open_tab):
    damka("solve", WON, "--certificate", "won.cert")
    serve("--certificate", "won.cert")
    tab = open_tab()
    tab.click("mode-analyse")
    rows = tab.page.locator("#proved p")
    expect(rows).to_have_text(["CertificateOpen its position"])
    tab.opening(tab.page.get_by_text("Open its position").click)
    expect(rows).to_have_text(["Certificate: White, proved winOpen its position", "proved win:h4-g5"])
    expect(tab.page.locator("#lines em")).to_have_text(["proved win"])
    tab.click("language")
    expect(rows.last).to_have_text("доказан выигрыш:h4-g5")

    tab.click("play-on")
    tab["new-colour"].select_option("black")
    tab["new-level"].select_option("8")
    answers = []

    def record(route):
        reply = route.fetch()
        answers.append(json.loads(reply.text().splitlines()[-1])["answer"])
        route.fulfill(response=reply)

    tab.page.route("**/api/play", record)
    tab.opening(tab["new-start"].click)
    expect(tab.moves).to_have_text(["h4-g5"])
    assert answers[0]["lines"][0]["proved"]["result"] == "win"


def test_a_certificate_without_its_tables_gets_a_notice(serve, open_tab):
    damka("endgame", "build", "--pieces", "2")
    damka("solve", WON, "--certificate", "won.cert")
    serve("--certificate", "won.cert", "--tables", "false")
    tab = open_tab()
    tab.load(WON)
    expect(tab.page.get_by_text("the certificate is not used")).to_be_visible()
    expect(tab.page.locator("#lines b").first).to_be_visible()
    expect(tab.page.locator("#lines em")).to_have_count(0)
