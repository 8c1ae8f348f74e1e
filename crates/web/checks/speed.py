"""Times a 2048x2048 soup on the page, and on one thread of a native program."""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path

from driving import PATIENCE_MILLISECONDS, browser_and_address, fill, pick, shows
from playwright.sync_api import Browser

SOUP = ["soup", "2048x2048", "--density", "0.5", "--seed", "1"]

# The grid, and the generations to run on it.
RUNS = {"torus": ("B3/S23:T2048,2048", 16384), "plane": ("B3/S23", 4096)}


def native(life: Path, soup: Path, generations: int) -> tuple[float, str]:
    """Seconds for the whole process, and the population."""
    command = [str(life), "run", str(soup), "-g", str(generations), "--threads", "1", "--json"]
    start = time.perf_counter()
    report = subprocess.run(command, check=True, capture_output=True).stdout
    return time.perf_counter() - start, str(json.loads(report)["population"])


def on_the_page(browser: Browser, address: str, soup: Path, goal: int, population: str) -> float:
    """Seconds from Enter in the field until the title has the right answer."""
    with browser.new_page(viewport={"width": 1000, "height": 600}) as page:
        page.goto(f"{address}#pattern=block")
        shows(page, 0, 4)
        pick(page, soup.name, soup.read_bytes())
        shows(page, 0, r"\d{7}")
        fill(page, "g", str(goal))
        start = time.perf_counter()
        page.keyboard.press("Enter")
        page.wait_for_function(
            "answer => document.title.includes(answer)",
            arg=f"generation {goal} (population {population})",
            polling=10,
            timeout=PATIENCE_MILLISECONDS,
        )
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("life", type=Path, help="a release build of the program")
    parser.add_argument("--rounds", type=int, default=3, help="the fastest counts")
    arguments = parser.parse_args()
    life, rounds = arguments.life.resolve(), range(arguments.rounds)
    with tempfile.TemporaryDirectory() as folder, browser_and_address() as (browser, address):
        for name, (rule, goal) in RUNS.items():
            soup = Path(folder, f"{name}.rle")
            subprocess.run([life, *SOUP, "--rule", rule, "-o", soup], check=True)
            loading, _ = min(native(life, soup, 0) for _ in rounds)
            whole, population = min(native(life, soup, goal) for _ in rounds)
            page = min(on_the_page(browser, address, soup, goal, population) for _ in rounds)
            running = whole - loading
            print(
                f"{name}, {goal} generations: native {running:.2f} s, page {page:.2f} s, "
                f"{running / page:.2f} of the native speed"
            )


if __name__ == "__main__":
    main()
