"""The manual's example in Node and in Chromium. The current folder is a project with the package and Vite."""

import gzip
import json
import re
import shutil
import subprocess
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import Error, sync_playwright

MANUAL = (Path(__file__).parents[3] / "docs/javascript.md").read_text("utf-8")
EXAMPLE, PLAIN_PAGE = (re.search(rf"```{kind}\n(.*?)```", MANUAL, re.S)[1] for kind in ["js", "html"])
RESULT = re.compile(r"^(1-0|0-1|1/2-1/2) \w", re.M)
SEARCH = """async ([variant, limits, shouldAbort]) => {
  const { Engine, Game } = await import("./node_modules/damka/lib/index.js");
  const controller = new AbortController();
  const onProgress = ({ depth }) => shouldAbort && depth >= 5 && controller.abort();
  return (await Engine.create()).analyze(new Game(variant), { ...limits, onProgress, signal: controller.signal });
}"""


@pytest.fixture(scope="module", autouse=True)
def project():
    Path("example.js").write_text(EXAMPLE)
    Path("plain.html").write_text(PLAIN_PAGE)
    Path("index.html").write_text('<script type="module" src="example.js"></script>')
    Path("empty.html").write_text("")


@pytest.fixture
def page():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()


@contextmanager
def served(folder=".", policy=None, downloads=None):
    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *request):
            super().__init__(*request, directory=folder)

        def end_headers(self):
            if policy:
                self.send_header("Content-Security-Policy", policy)
            if downloads is not None:
                downloads.add(Path(self.translate_path(self.path)))
            super().end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def run_example(page, address):
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    with page.expect_console_message(lambda message: RESULT.match(message.text), timeout=90_000):
        page.goto(address)
    assert not faults


def test_the_example_runs_in_node():
    assert RESULT.search(subprocess.check_output(["node", "example.js"], text=True))


def test_the_example_runs_in_a_plain_page(page):
    with served() as address:
        run_example(page, f"{address}/plain.html")


def test_the_example_runs_as_vite_builds_it(page):
    subprocess.run(["node_modules/.bin/vite", "build"], check=True)
    with served("dist") as address:
        run_example(page, address)


def test_the_example_runs_in_vites_own_server(page, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    words = ["node_modules/.bin/vite", "--host", "127.0.0.1"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as vite:
        try:
            run_example(page, next(line.split()[-1] for line in vite.stdout if "http://" in line))
        finally:
            vite.kill()


@pytest.mark.parametrize("variant", ["russian", "brazilian", "pool", "english"])
def test_a_page_searches_as_the_command_does_and_downloads_only_its_variant(page, variant):
    downloads = set()
    with served(downloads=downloads) as address:
        page.goto(f"{address}/empty.html")
        analysis = page.evaluate(SEARCH, [variant, {"depth": 12}, False])
    expected = subprocess.check_output(["damka", "analyze", "--variant", variant, "--depth", "12", "--json"])
    assert analysis == {**json.loads(expected), "seconds": analysis["seconds"]}
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in downloads if file.is_file())
    print(f"{variant}: {size} bytes")
    assert [file.name for file in downloads if file.suffix == ".bin"] == [f"{variant}.bin"]
    assert 500_000 < size < 1_400_000


def test_an_abort_needs_no_shared_memory(page):
    with served(policy="script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:") as address:
        page.goto(f"{address}/empty.html")
        assert not page.evaluate("crossOriginIsolated")
        assert page.evaluate(SEARCH, ["russian", {"time": float("inf")}, True])["depth"] >= 5


def test_a_policy_that_would_stop_every_search_is_named(page):
    with served(policy="connect-src 'self'") as address:
        page.goto(f"{address}/empty.html")
        with pytest.raises(Error, match="needs blob:"):
            page.evaluate(SEARCH, ["russian", {"depth": 12}, False])
