"""Checks the page that `cargo web` built, as its users would work it."""

import gzip
from collections.abc import Callable

from driving import (
    PATIENCE_MILLISECONDS,
    SITE,
    browser_and_address,
    fill,
    frames,
    pick,
    shows,
)
from playwright.sync_api import Page, expect

MAX_GZIPPED_BYTES = 4_000_000
GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"


def a_first_visit_is_alive(page: Page, address: str) -> None:
    page.goto(address)
    shows(page, r"[1-9]\d*", r"\d+")


def a_link_runs_and_a_drawing_survives_a_reload(page: Page, address: str) -> None:
    page.goto(f"{address}#pattern=bo%242bo%243o!&rule=B3%2FS23&g=4")
    shows(page, 4, 5)
    page.keyboard.press("Enter")
    shows(page, r"\d\d+", 5)
    page.keyboard.press("0")
    shows(page, 0, 5)
    page.mouse.click(800, 450)
    shows(page, 0, 6)
    page.reload()
    shows(page, 0, 6)


def hashlife_is_exact_and_a_long_jump_stops(page: Page, address: str) -> None:
    page.goto(f"{address}#pattern=gosper-glider-gun&g=1e12")
    shows(page, 10**12, 166_666_666_713)
    page.goto(f"{address}#pattern=r-pentomino&rule=B34%2FS234%3AT101%2C103&g=1e30")
    shows(page, 0, 5)
    page.keyboard.press("Escape")
    page.keyboard.press("Space")
    shows(page, 1, 8)


def a_picked_file_comes_back_as_a_download(page: Page, address: str) -> None:
    page.goto(f"{address}#pattern=block")
    shows(page, 0, 4)
    pick(page, "a.rle", GLIDER.encode())
    shows(page, 0, 5)
    fill(page, "Control+s", "mine")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.suggested_filename == "mine.rle"
    assert download.value.path().read_text().endswith(GLIDER)


def a_copied_link_opens_the_same_world(page: Page, address: str) -> None:
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{address}#pattern=r-pentomino&g=1103")
    shows(page, 1103, 116)
    page.mouse.click(955, 12)
    frames(page)
    link = page.evaluate("navigator.clipboard.readText()")
    page.goto("about:blank")
    page.goto(link)
    shows(page, 1103, 116)


def a_broken_link_leaves_a_page_that_works(page: Page, address: str) -> None:
    page.goto(f"{address}#pattern=%3Cb%3Ebold%3C/b%3E")
    shows(page, 0, 0)
    page.mouse.click(500, 250)
    shows(page, 0, 1)


def a_finger_draws_on_a_phone(page: Page, address: str) -> None:
    phone = {"width": 390, "height": 700, "deviceScaleFactor": 2, "mobile": True}
    page.context.new_cdp_session(page).send("Emulation.setDeviceMetricsOverride", phone)
    page.goto(f"{address}#pattern=block")
    shows(page, 0, 4)
    page.touchscreen.tap(360, 500)
    shows(page, 0, 5)


def without_webgl_it_says_so(page: Page, address: str) -> None:
    page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    page.goto(address)
    expect(page.get_by_text("WebGL")).to_be_visible(timeout=PATIENCE_MILLISECONDS)


CHECKS: list[Callable[[Page, str], None]] = [
    a_first_visit_is_alive,
    a_link_runs_and_a_drawing_survives_a_reload,
    hashlife_is_exact_and_a_long_jump_stops,
    a_picked_file_comes_back_as_a_download,
    a_copied_link_opens_the_same_world,
    a_broken_link_leaves_a_page_that_works,
    a_finger_draws_on_a_phone,
    without_webgl_it_says_so,
]


def main() -> None:
    size = sum(len(gzip.compress(file.read_bytes())) for file in SITE.iterdir())
    print(f"{size:,} bytes gzipped")
    assert size <= MAX_GZIPPED_BYTES
    asked: list[str] = []
    with browser_and_address() as (browser, address):
        for check in CHECKS:
            page = browser.new_page(viewport={"width": 1000, "height": 600}, has_touch=True)
            page.on("request", lambda request: asked.append(request.url))
            check(page, address)
            page.close()
            print(f"{check.__name__}: ok")
    assert all(url.startswith((address, "blob:", "data:")) for url in asked), asked


if __name__ == "__main__":
    main()
