"""Gives the longest time for which each action holds the page's thread, from Chromium's trace."""

import argparse
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from driving import browser_and_address, file_chooser, reload, shows, soup, visit
from playwright.sync_api import Page

SETTLING_MILLISECONDS = 2500

# The browser then draws as it does with a graphics card: in another process, and unwaited for.
AS_WITH_A_CARD = ["--use-gl=angle", "--use-angle=swiftshader"]


def actions(page: Page, address: str) -> Iterator[str]:
    """Yields the name of each once it is begun."""
    keys, (cells, population) = page.keyboard, soup(2048)
    visit(page, f"{address}#pattern=block", 0, 4)
    yield "load the page"
    # Bytes that the driver hands over are decoded on the page's thread, and a file is not.
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "soup.rle").write_bytes(cells)
        file_chooser(page).set_files(Path(folder, "soup.rle"))
        shows(page, 0, population)
    yield "open a 2048x2048 soup"
    reload(page, 0, population)
    yield "load the page with it"
    for name, key in [
        ("run", "Enter"),
        ("pause", "Enter"),
        ("turn", ">"),
        ("identify", "i"),
        ("stop", "Escape"),
        ("find a parent", "B"),
        ("stop", "Escape"),
        ("restart", "0"),
        ("select all", "Control+a"),
        ("copy", "Control+c"),
        ("move", "Shift+ArrowUp"),
        ("cancel", "Escape"),
        ("paste", "Control+v"),
        ("cancel", "Escape"),
        ("deselect", "Escape"),
        ("help", "h"),
        ("close it", "Escape"),
        ("save", "Control+s"),
        ("download", "Enter"),
    ]:
        keys.press(key)
        yield name
    keys.type("]" * 4)
    page.mouse.down()
    page.mouse.move(800, 400, steps=20)
    page.mouse.up()
    yield "zoom and draw"
    keys.press("Control+n")
    yield "clear"
    visit(page, f"{address}#rule=B2/S34H", 0, 0)
    yield "load the page with the gallery"
    keys.type("[r")
    keys.press("Enter")
    yield "run a view full of small hexagons"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, nargs=2, default=[1000, 600], help="of the window")
    parser.add_argument("--unwaited", action="store_true", help="draw as with a graphics card")
    arguments = parser.parse_args()
    flags, (width, height) = AS_WITH_A_CARD if arguments.unwaited else [], arguments.size
    with browser_and_address(flags=flags) as (browser, address):
        page = browser.new_page(viewport={"width": width, "height": height})
        categories = ["blink.user_timing", "disabled-by-default-devtools.timeline"]
        browser.start_tracing(page=page, categories=categories)
        for name in actions(page, address):
            page.wait_for_timeout(SETTLING_MILLISECONDS)
            page.evaluate("name => { performance.mark(name, { detail: 'action' }) }", name)
        events = json.loads(browser.stop_tracing())["traceEvents"]
    marks = [it for it in events if it.get("args", {}).get("data", {}).get("detail") == '"action"']
    start = 0
    print("longest task, in ms   most CPU time in one")
    for mark in sorted(marks, key=lambda it: it["ts"]):
        tasks = [
            it
            for it in events
            if (it["name"], it["pid"], it["tid"]) == ("RunTask", mark["pid"], mark["tid"])
            and start <= it["ts"] < mark["ts"]
        ]
        whole, own = (max(it.get(key, 0) for it in tasks) / 1000 for key in ("dur", "tdur"))
        print(f"{whole:19.0f} {own:22.0f}   {mark['name']}")
        start = mark["ts"]


if __name__ == "__main__":
    main()
