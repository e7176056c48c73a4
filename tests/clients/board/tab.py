"""A tab with the board in it, as a user works it."""

import re
import time

from playwright.sync_api import expect

expect.set_options(timeout=30_000)

# It has three blunders in a row, from 3. c3-b4 on.
BLUNDERED = '[White "Ann"] [Black "Bob"] 1. e3-d4 d6-c5 2. f2-e3 f6-g5 3. c3-b4 g5-f4 4. e3:g5 c5:e3 5. d2:f4 *'
# c3-d4 gives one man for two.
MISSED_WIN = '[FEN "W:Wa1,b2,c3,e3,f2,g1,h2:Bc5,e5,h6,g7,d8,f8,h8"] 1. b2-a3 *'


def eventually(check):
    deadline = time.monotonic() + 30
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Tab:
    def __init__(self, page, address):
        self.page = page
        self.moves = page.locator("#moves button")
        self.status = page.locator("#status")
        self.rows = page.locator("#games li")
        page.goto(address)
        self.settle()

    def __getitem__(self, id):
        return self.page.locator(f"#{id}")

    def state(self, expression):
        return self.page.evaluate(f"import('./state.js').then(({{ state }}) => {expression})")

    def games(self):
        return self.page.evaluate("import('./store/games.js').then((store) => store.allGames())")

    def game(self):
        return self.state("state.game")

    def main_line(self):
        return [item["move"] for item in self.game()["items"] if "move" in item]

    def settle(self):
        """Waits until all that was begun is stored, and the position is on the board."""
        eventually(lambda: self.games() and self.state("state.view !== null"))

    def reload(self):
        self.games()
        self.page.reload()
        self.settle()

    def click(self, *ids):
        for id in ids:
            self[id].click()
            self.settle()

    def square(self, name):
        return self.page.locator(f"[data-square={name}]")

    def men(self, colour):
        """The squares on which the board shows them."""
        labels = self.page.get_by_label(f"{colour} man")
        return sorted(labels.evaluate_all("(squares) => squares.map((it) => it.dataset.square)"))

    def press(self, *names):
        for name in names:
            self.square(name).click()

    def move(self, place=0):
        """Makes one of the legal moves on the board."""
        self.settle()
        before = self.state("state.gameId + state.nodeId")
        self.press(*self.state(f"state.view.legal[{place} % state.view.legal.length].paths[0]"))
        eventually(lambda: self.state("state.gameId + state.nodeId") != before)

    def play(self, turns=1):
        """Moves, and waits for the engine's reply."""
        for _ in range(turns):
            expect(self["hint"]).to_be_enabled()
            self.move()
            self.page.wait_for_selector("#hint:enabled, #status.over")

    def opening(self, action):
        before = self.state("state.gameId")
        action()
        eventually(lambda: self.state("state.gameId") != before)
        self.settle()

    def new_game(self, **choices):
        self.click("mode-play")
        self.page.locator("#new-game:visible, #new-game-instead:visible").click()
        for name, value in choices.items():
            self[f"new-{name}"].select_option(value)
        self.opening(self["new-start"].click)

    def submit(self, text, variant=""):
        self.click("mode-analyse", "import")
        self["import-variant"].select_option(variant)
        self["import-text"].fill(text)
        self["load"].click()

    def load(self, text, variant=""):
        self.opening(lambda: self.submit(text, variant))
        expect(self["import-dialog"]).to_be_hidden()

    def load_file(self, content):
        self.click("mode-analyse", "import")
        self["file"].set_input_files({"name": "games.pdn", "mimeType": "text/plain", "buffer": content})
        expect(self["import-dialog"]).to_be_hidden()

    def downloaded(self, button):
        with self.page.expect_download() as download:
            button.click()
        return download.value.path().read_text("utf-8")

    def exported(self):
        self.click("mode-analyse", "share")
        pdn = self.downloaded(self["save"])
        self.page.keyboard.press("Escape")
        return pdn

    def game_link(self):
        self.exported()
        return self["game-link"].text_content()

    def movetext(self):
        return " ".join(re.sub(r"^\[.*", "", self.exported(), flags=re.M).split())

    def go_to(self, text, nth=0):
        self.moves.filter(has_text=text).nth(nth).click()
        self.settle()

    def review(self):
        self.page.locator("#review:visible, #review-played:visible").click()
        expect(self.page.locator("#graph svg")).to_be_visible(timeout=120_000)
        expect(self["reviewing"]).to_be_hidden(timeout=120_000)
