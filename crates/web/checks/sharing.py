"""Checks links and the clipboard."""

from driving import frames, paste, reload, says, shows, visit
from playwright.sync_api import Page, expect

COPY_LINK = (955, 12)
NO_CLIPBOARD = "Clipboard.prototype.writeText = () => Promise.reject();"


def a_copied_link_opens_the_same_world(page: Page, address: str) -> None:
    page.add_init_script("Clipboard.prototype.writeText = async text => { window.copied = text }")
    visit(page, f"{address}#pattern=r-pentomino&g=1103", 1103, 116)
    page.mouse.click(*COPY_LINK)
    says(page, "Copied a link")
    link = page.evaluate("copied")
    visit(page, f"{address}#pattern=block", 0, 4)
    paste(page, link)
    shows(page, 1103, 116)
    visit(page, link, 1103, 116)


def a_broken_link_leaves_the_work_on_show(page: Page, address: str) -> None:
    visit(page, f"{address}#patern=glider", 0, 0)
    says(page, "did you mean 'pattern'?")
    page.mouse.click(500, 250)
    shows(page, 0, 1)
    page.evaluate("location.hash = 'pattern=x%20%3D%203%2C%20y%20%3D%202%0A3o$o'")
    says(page, "cut short")
    reload(page, 0, 1)


def without_the_clipboard_a_selection_is_copied(page: Page, address: str) -> None:
    page.add_init_script(NO_CLIPBOARD)
    visit(page, f"{address}#pattern=block", 0, 4)
    page.mouse.click(*COPY_LINK)
    says(page, "Copied a link")
    page.keyboard.press("Space")
    shows(page, 1, 4)


def what_cannot_be_copied_is_shown_whole_and_not_cut(page: Page, address: str) -> None:
    page.add_init_script(f"{NO_CLIPBOARD} Document.prototype.execCommand = () => false")
    visit(page, f"{address}#pattern={'ob' * 2000}!", 0, 2000)
    page.keyboard.press("Control+a")
    frames(page)
    page.keyboard.press("Control+x")
    says(page, "not cut")
    shows(page, 0, 2000)
    expect(page.locator("#box")).to_be_visible()
    assert page.locator("#box textarea").input_value().count("o") == 2000


CHECKS = [
    a_copied_link_opens_the_same_world,
    a_broken_link_leaves_the_work_on_show,
    without_the_clipboard_a_selection_is_copied,
    what_cannot_be_copied_is_shown_whole_and_not_cut,
]
