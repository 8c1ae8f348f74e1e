"""Serves the page that `cargo web` built, and works it in a headless browser."""

import os
import random
import re
import shutil
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote

from playwright.sync_api import (
    Browser,
    FileChooser,
    Page,
    Playwright,
    expect,
    sync_playwright,
)

SITE = Path(os.environ.get("CARGO_TARGET_DIR", Path(__file__).parents[3] / "target")) / "web"

# The limit only turns a hang into a failure.
PATIENCE_MILLISECONDS = 120_000

# What follows this in an address is served as a page.
OTHER_PAGE = "other?"


class Handler(SimpleHTTPRequestHandler):
    """Its one extra header is what a viewer needs on a page of another origin."""

    def do_GET(self) -> None:
        _, is_other, html = self.path.partition(OTHER_PAGE)
        if not is_other:
            return super().do_GET()
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(unquote(html).encode())

    def end_headers(self) -> None:
        if "/viewer" in self.path:
            self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


def launch(playwright: Playwright, name: str, flags: Sequence[str]) -> Browser:
    path = shutil.which(name) or sys.exit(f"{name} is not on the PATH")
    if name.startswith("firefox"):
        # This channel drives an ordinary Firefox, through WebDriver BiDi.
        return playwright.firefox.launch(channel="moz-firefox", executable_path=path)
    return playwright.chromium.launch(executable_path=path, args=flags)


@contextmanager
def browser_and_address(
    name: str = "chromium", flags: Sequence[str] = ()
) -> Iterator[tuple[Browser, str]]:
    # The page is served from a folder, since it must work from any path.
    handler = partial(Handler, directory=SITE.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/{SITE.name}/"
        yield launch(playwright, name, flags), address


def shows(page: Page, generation: object, population: object) -> None:
    """Waits for the title. Each value may be a regular expression."""
    title = re.compile(rf"generation {generation} \(population {population}\)")
    expect(page).to_have_title(title, timeout=PATIENCE_MILLISECONDS)


def says(page: Page, text: str) -> None:
    expect(page.locator("#message")).to_contain_text(text, timeout=PATIENCE_MILLISECONDS)


def visit(page: Page, link: str, generation: object, population: object) -> None:
    page.goto(link)
    shows(page, generation, population)


def reload(page: Page, generation: object, population: object) -> None:
    page.reload()
    shows(page, generation, population)


def paste(page: Page, text: str) -> None:
    """As Ctrl+V does, without the system's clipboard."""
    page.evaluate(
        """text => {
            const event = new ClipboardEvent("paste", { bubbles: true });
            Object.defineProperty(event, "clipboardData", { value: new DataTransfer() });
            event.clipboardData.setData("text/plain", text);
            document.activeElement.dispatchEvent(event);
        }""",
        text,
    )
    frames(page)


def frames(page: Page) -> None:
    """Lets a field or a dialog that was just opened take the keyboard."""
    page.evaluate(
        """async () => {
            const { editor } = await import(new URL("page.js", location).href);
            for (let frame = 0; frame < 5; frame++) {
                await new Promise(requestAnimationFrame);
                while (editor.unanswered) await new Promise((next) => setTimeout(next));
            }
        }"""
    )


def fill(page: Page, opening_key: str, text: str) -> None:
    page.keyboard.press(opening_key)
    frames(page)
    page.keyboard.insert_text(text)
    frames(page)


def pick(page: Page, name: str, content: bytes) -> None:
    file_chooser(page).set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def file_chooser(page: Page) -> FileChooser:
    with page.expect_file_chooser() as chooser:
        # The browser takes a moment to start watching for the dialog.
        frames(page)
        page.keyboard.press("Control+o")
    return chooser.value


def download(page: Page, key: str) -> tuple[str, str]:
    """The name and the text of the file that a key sends."""
    if page.context.browser and page.context.browser.browser_type.name == "chromium":
        with page.expect_download() as sent:
            page.keyboard.press(key)
        return sent.value.suggested_filename, sent.value.path().read_text()
    # Firefox does not tell its driver of such a file, so it is read as it leaves the page.
    page.evaluate("() => { HTMLAnchorElement.prototype.click = function () { self.sent = this } }")
    page.keyboard.press(key)
    page.wait_for_function("self.sent")
    name, text = page.evaluate("async () => [sent.download, await (await fetch(sent.href)).text()]")
    return name, text


def soup(side: int) -> tuple[bytes, int]:
    """Its RLE, and its population."""
    chance = random.Random(1)
    rows = "$".join("".join(chance.choices("bo", k=side)) for _ in range(side))
    return f"x = {side}, y = {side}\n{rows}!".encode(), rows.count("o")
