"""Checks that the page keeps work over a reload, beside other tabs and until a later visit."""

import json
from pathlib import Path

from driving import frames, paste, reload, says, shows, visit
from playwright.sync_api import Page

RELEASED = Path(__file__).parents[1] / "fixtures" / "browser-storage.json"


def draw_beside_a_block(page: Page, address: str) -> None:
    visit(page, f"{address}#pattern=block", 0, 4)
    page.mouse.click(800, 450)
    shows(page, 0, 5)


def store(page: Page, address: str, texts: dict[str, str]) -> None:
    """Fills the storage before the page has started."""
    page.goto(f"{address}life.js")
    page.evaluate("texts => Object.assign(localStorage, texts) && null", texts)


def each_tab_keeps_its_own_work(page: Page, address: str) -> None:
    draw_beside_a_block(page, address)
    page.wait_for_function("Object.keys(localStorage).some(key => key.includes('draft'))")
    other = page.context.new_page()
    visit(other, page.url, 0, 5)
    other.keyboard.press("Space")
    shows(other, 1, 4)
    reload(other, 1, 4)
    page.bring_to_front()
    reload(page, 0, 5)


def a_reload_keeps_generation_0_and_held_cells(page: Page, address: str) -> None:
    draw_beside_a_block(page, address)
    page.keyboard.type("  ")
    shows(page, 2, 4)
    paste(page, "3o!")
    page.keyboard.press("Shift+ArrowUp")
    frames(page)
    reload(page, 2, 4)
    page.mouse.click(400, 500)
    shows(page, 2, 7)
    reload(page, 2, 7)
    page.keyboard.press("0")
    shows(page, 0, 5)


def starting_afresh_goes_to_the_links_generation(page: Page, address: str) -> None:
    visit(page, f"{address}#pattern=glider&g=8", 8, 5)
    page.mouse.click(800, 200)
    shows(page, 8, 6)
    reload(page, 8, 6)
    says(page, "Your unsaved work is back")
    page.keyboard.press("y")
    shows(page, 8, 5)
    reload(page, 8, 5)


def a_refusal_to_keep_work_is_told_with_no_more_input(page: Page, address: str) -> None:
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    draw_beside_a_block(page, address)
    says(page, "will not keep this work")


def the_storage_of_release_1_1_opens(page: Page, address: str) -> None:
    store(page, address, json.loads(RELEASED.read_text()))
    visit(page, address, 0, 5)
    says(page, "Your unsaved work is back")


def damaged_storage_is_mentioned(page: Page, address: str) -> None:
    store(page, address, dict.fromkeys(json.loads(RELEASED.read_text()), "{"))
    visit(page, address, r"[1-9]\d*", r"\d+")
    says(page, "settings are damaged")
    says(page, "could not be brought back")


CHECKS = [
    each_tab_keeps_its_own_work,
    a_reload_keeps_generation_0_and_held_cells,
    starting_afresh_goes_to_the_links_generation,
    a_refusal_to_keep_work_is_told_with_no_more_input,
    the_storage_of_release_1_1_opens,
    damaged_storage_is_mentioned,
]
