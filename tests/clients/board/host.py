"""A host of the static site, which is built in the folder DAMKA_SITE."""

import functools
import os
import shutil
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
SITE = Path(os.environ.get("DAMKA_SITE", ROOT / "target/site")).resolve()


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.quirks.get(self.path.removeprefix("/damka/"), SimpleHTTPRequestHandler.do_GET)(self)

    def end_headers(self):
        # The tests change files within a second, which is too soon for the browser to ask again by itself.
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, *message):
        pass


def not_found(handler):
    handler.send_error(404)


def redirect_to(address):
    def answer(handler):
        handler.send_response(308)
        handler.send_header("Location", address)
        handler.end_headers()

    return answer


def with_a_script_added(handler):
    handler.send_response(200)
    handler.send_header("Content-Type", "text/html")
    handler.end_headers()
    handler.wfile.write(
        Path(handler.directory, "damka/index.html").read_bytes() + b"<script>window.visits = 1</script>"
    )


def held_until(event):
    return lambda handler: event.wait() and SimpleHTTPRequestHandler.do_GET(handler)


class Host(ThreadingHTTPServer):
    # A service worker asks for all its files at once.
    request_queue_size = 128


class Site:
    """It is in a folder of the host, as on GitHub Pages. `quirks` maps a file's name to what answers in its place."""

    def __init__(self):
        assert SITE.is_dir(), "build the site first: node tools/site/build.js"
        self.folder = Path(shutil.copytree(SITE, "host/damka")).resolve()
        self.host = Host(("127.0.0.1", 0), functools.partial(Handler, directory=self.folder.parent))
        self.quirks = self.host.quirks = {}
        self.address = f"http://127.0.0.1:{self.host.server_port}/damka/"
        threading.Thread(target=self.host.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self.host.shutdown()
        self.host.server_close()

    def upload(self, name, content):
        """The file gets a later date, which is all that this host tells versions apart by."""
        file = self.folder / name
        date = file.stat().st_mtime + 2
        file.write_bytes(content)
        os.utime(file, (date, date))

    def make_next_release(self):
        """Gives its changed files, for `upload`. Its title is Newer, and so is `window.release`."""
        folder = Path(shutil.copytree(SITE, "next"))
        page = folder / "index.html"
        page.write_bytes(page.read_bytes().replace(b"<title>Damka", b"<title>Newer"))
        with open(folder / "main.js", "a") as script:
            script.write("window.release = 'Newer';\n")
        subprocess.run(["node", ROOT / "tools/site/seal.js", folder], check=True)
        return {name: (folder / name).read_bytes() for name in ["index.html", "page.txt", "main.js", "offline.js"]}

    def upload_next_release(self):
        for name, content in self.make_next_release().items():
            self.upload(name, content)
