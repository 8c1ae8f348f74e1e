"""Checks the editor's worker: long work, stopping it, and crashes."""

from driving import PATIENCE_MILLISECONDS, fill, frames, pick, says, shows, soup, visit
from playwright.sync_api import Page, expect

# The worker has no way in for a driver, so it is given one: a message that it evaluates.
OPEN_TO_FAULTS = """
    window.Worker = class extends Worker {
        constructor(address, options) {
            const source = `addEventListener("message", (event) => {
                if (event.data.fault) { event.stopImmediatePropagation(); eval(event.data.fault) }
            }); BEFORE`;
            const module = (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
            super(module(`import "${module(source)}"; import "${address}"`), options);
            window.worker = this;
        }
    }
"""


def a_search_runs_until_it_is_stopped_and_the_editor_still_answers(page: Page, address: str) -> None:
    cells, population = soup(80)
    visit(page, f"{address}#pattern=block", 0, 4)
    pick(page, "soup.rle", cells)
    shows(page, 0, population)
    page.keyboard.press("Space")
    shows(page, 1, r"\d+")
    page.keyboard.type("B")
    page.wait_for_timeout(3000)
    frames(page)
    expect(page.locator("#message")).to_be_empty()
    expect(page.locator("#silence")).to_be_hidden()
    page.keyboard.press("Escape")
    page.keyboard.press("Control+z")
    shows(page, 0, population)


def identifying_goes_on_beside_a_jump(page: Page, address: str) -> None:
    visit(page, f"{address}#pattern=r-pentomino&rule=B34%2FS234%3AT101%2C103&g=1e30", 0, 5)
    page.keyboard.press("Control+a")
    page.keyboard.type("i")
    expect(page.locator("#message")).not_to_be_empty(timeout=PATIENCE_MILLISECONDS)


def lack_of_memory_loses_no_edit_of_a_pattern_too_large_for_a_draft(page: Page, address: str) -> None:
    page.add_init_script(OPEN_TO_FAULTS.replace("BEFORE", ""))
    visit(page, f"{address}#pattern=block", 0, 4)
    pick(page, "row.rle", f"x = 0, y = 0, rule = WireWorld\n{'ABC62.' * 5000}!".encode())
    shows(page, 0, 15000)
    page.keyboard.type(" ")
    shows(page, 1, 15000)
    page.keyboard.press("Control+a")
    page.keyboard.press("Delete")
    shows(page, 1, 0)
    take_all_memory = f"""import("{address}life.js").then((it) => it.default()).then(({{ memory }}) =>
        memory.grow(65535 - memory.buffer.byteLength / 65536))"""
    page.evaluate("fault => worker.postMessage({ fault })", take_all_memory)
    frames(page)
    page.evaluate("worker.postMessage({ file: new File([new Uint8Array(5e7)], 'large.rle') })")
    says(page, "has been started again")
    shows(page, 1, 0)
    page.keyboard.type("b")
    shows(page, 0, 15000)


def work_that_cannot_make_way_is_stopped_with_its_worker(page: Page, address: str) -> None:
    """As all long work is, in a browser that cannot set a stack aside."""
    older = "delete WebAssembly.Suspending; delete WebAssembly.promising;"
    page.add_init_script(older + OPEN_TO_FAULTS.replace("BEFORE", older))
    visit(page, f"{address}#pattern=r-pentomino&rule=B34%2FS234%3AT101%2C103", 0, 5)
    page.mouse.click(500, 200)
    shows(page, 0, 6)
    fill(page, "g", "1e30")
    page.keyboard.press("Enter")
    page.mouse.move(600, 300, steps=5)
    expect(page.locator("#silence")).to_be_visible(timeout=PATIENCE_MILLISECONDS)
    page.keyboard.press("Escape")
    says(page, "Stopped")
    page.keyboard.press("Space")
    shows(page, 1, 8)


CHECKS = [
    a_search_runs_until_it_is_stopped_and_the_editor_still_answers,
    identifying_goes_on_beside_a_jump,
    lack_of_memory_loses_no_edit_of_a_pattern_too_large_for_a_draft,
    work_that_cannot_make_way_is_stopped_with_its_worker,
]
