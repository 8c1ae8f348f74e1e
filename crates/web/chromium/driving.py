"""Serves the page that `cargo web` built, and works it in headless Chromium."""

import os
import re
import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

SITE = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parents[3] / "target")) / "web"

# The limit only turns a hang into a failure.
PATIENCE_MILLISECONDS = 120_000


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def browser_and_address() -> Iterator[tuple[Browser, str]]:
    chromium = shutil.which("chromium") or sys.exit("chromium is not on the PATH")
    # The page is served from a folder, since it must work from any path.
    handler = partial(QuietHandler, directory=SITE.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/{SITE.name}/"
        yield playwright.chromium.launch(executable_path=chromium), address


def shows(page: Page, generation: object, population: object) -> None:
    """Waits for the title. Each value may be a regular expression."""
    title = re.compile(rf"generation {generation} \(population {population}\)")
    expect(page).to_have_title(title, timeout=PATIENCE_MILLISECONDS)


def frames(page: Page) -> None:
    """Lets a field or a dialog that was just opened take the keyboard."""
    for _ in range(5):
        page.evaluate("new Promise(requestAnimationFrame)")


def fill(page: Page, opening_key: str, text: str) -> None:
    page.keyboard.press(opening_key)
    frames(page)
    page.keyboard.insert_text(text)
    frames(page)


def pick(page: Page, name: str, content: bytes) -> None:
    with page.expect_file_chooser() as chooser:
        # The browser takes a moment to start watching for the dialog.
        frames(page)
        page.keyboard.press("Control+o")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})
