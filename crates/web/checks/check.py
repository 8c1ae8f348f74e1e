"""Checks the page that `cargo web` built, as its users would work it."""

import argparse
import gzip
from collections.abc import Callable

import keeping
import sharing
import touching
import viewing
import working
from driving import (
    PATIENCE_MILLISECONDS,
    SITE,
    browser_and_address,
    download,
    fill,
    frames,
    pick,
    reload,
    says,
    shows,
    visit,
)
from playwright.sync_api import Page, expect

MAX_GZIPPED_BYTES = {"life*": 4_000_000, "viewer*": 700_000}
GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


def a_first_visit_is_alive(page: Page, address: str) -> None:
    visit(page, address, r"[1-9]\d*", r"\d+")


def a_link_runs_and_restarts(page: Page, address: str) -> None:
    visit(page, f"{address}#pattern=bo%242bo%243o!&rule=B3%2FS23&g=4", 4, 5)
    page.keyboard.press("Enter")
    shows(page, r"\d\d+", 5)
    page.keyboard.press("0")
    shows(page, 0, 5)


def hashlife_is_exact_and_a_long_jump_stops(page: Page, address: str) -> None:
    visit(page, f"{address}#pattern=gosper-glider-gun&g=1e12", 10**12, 166_666_666_713)
    visit(page, f"{address}#pattern=r-pentomino&rule=B34%2FS234%3AT101%2C103&g=1e30", 0, 5)
    page.keyboard.press("Escape")
    page.keyboard.press("Space")
    shows(page, 1, 8)


def a_picked_file_is_downloaded_and_its_draft_stays(page: Page, address: str) -> None:
    visit(page, f"{address}#pattern=block", 0, 4)
    pick(page, "a.rle", GLIDER.encode())
    shows(page, 0, 5)
    fill(page, "Control+s", "gun v1.2")
    name, text = download(page, "Enter")
    assert name == "gun v1.2.rle" and text.endswith(GLIDER)
    reload(page, 0, 5)


def a_file_that_would_be_too_large_is_refused(page: Page, address: str) -> None:
    visit(page, f"{address}#pattern=gosper-glider-gun&g=1e9", 10**9, r"\d+")
    page.keyboard.press("Control+s")
    frames(page)
    page.keyboard.press("Enter")
    says(page, "gosper-glider-gun.rle: it is too large for a page")


def lost_graphics_come_back_with_the_history(page: Page, address: str) -> None:
    visit(page, f"{address}#pattern=block", 0, 4)
    page.mouse.click(800, 450)
    shows(page, 0, 5)
    page.evaluate(
        """() => {
            window.lost = document.getElementById("window");
            const graphics = lost.getContext("webgl2") ?? lost.getContext("webgl");
            graphics.getExtension("WEBGL_lose_context").loseContext();
        }"""
    )
    page.wait_for_function("!lost.isConnected && document.activeElement.id == 'window'")
    page.keyboard.press("Control+z")
    shows(page, 0, 4)


def without_webgl_it_says_so(page: Page, address: str) -> None:
    page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    page.goto(address)
    expect(page.get_by_text("WebGL")).to_be_visible(timeout=PATIENCE_MILLISECONDS)


CHECKS: list[Callable[[Page, str], None]] = [
    a_first_visit_is_alive,
    a_link_runs_and_restarts,
    hashlife_is_exact_and_a_long_jump_stops,
    a_picked_file_is_downloaded_and_its_draft_stays,
    a_file_that_would_be_too_large_is_refused,
    lost_graphics_come_back_with_the_history,
    without_webgl_it_says_so,
    *keeping.CHECKS,
    *sharing.CHECKS,
    *working.CHECKS,
    *viewing.CHECKS,
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("browser", nargs="?", default="chromium", help="or firefox-esr")
    parser.add_argument("--only", default="", help="a part of the names of the checks to run")
    arguments = parser.parse_args()
    # Only Chromium can be made to feel a finger.
    checks = CHECKS + (touching.CHECKS if arguments.browser == "chromium" else [])
    asked: list[str] = []
    with browser_and_address(arguments.browser) as (browser, address):
        for check in (check for check in checks if arguments.only in check.__name__):
            with browser.new_context(viewport={"width": 1000, "height": 600}) as context:
                context.on("request", lambda request: asked.append(request.url))
                check(context.new_page(), address)
            print(f"{check.__name__}: ok", flush=True)
    hosts = ("http://127.0.0.1:", "http://localhost:", "blob:", "data:")
    assert all(url.startswith(hosts) for url in asked), asked
    for names, most in MAX_GZIPPED_BYTES.items():
        loaded = (file for file in SITE.glob(names) if file.suffix != ".ts")
        size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in loaded)
        print(f"{names}: {size:,} bytes gzipped")
        assert size <= most


if __name__ == "__main__":
    main()
