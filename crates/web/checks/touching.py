"""Checks the page on a phone, as Chromium emulates one."""

from collections.abc import Callable

from driving import frames, shows, visit
from playwright.sync_api import Page
from viewing import counts, embed, picture


class Phone:
    def __init__(self, page: Page, settle: Callable[[Page], object] = frames) -> None:
        self.page, self.settle = page, settle
        self.session = page.context.new_cdp_session(page)
        screen = {"width": 390, "height": 700, "deviceScaleFactor": 2, "mobile": True}
        self.session.send("Emulation.setDeviceMetricsOverride", screen)
        self.session.send("Emulation.setTouchEmulationEnabled", {"enabled": True})

    def touch(self, *places: tuple[int, int], ending: str = "touchEnd") -> None:
        for index, (x, y) in enumerate(places):
            self.send("touchMove" if index else "touchStart", [{"x": x, "y": y}])
        self.send(ending, [])

    def send(self, kind: str, points: list[dict[str, int]]) -> None:
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.settle(self.page)


def a_finger_draws_and_a_cancelled_touch_does_not(page: Page, address: str) -> None:
    phone = Phone(page)
    visit(page, f"{address}#pattern=block", 0, 4)
    phone.touch((60, 200), (120, 200), ending="touchCancel")
    phone.touch((360, 500))
    shows(page, 0, 5)


def a_swipe_leaves_the_first_gun_whole(page: Page, address: str) -> None:
    phone = Phone(page)
    visit(page, address, r"[1-9]\d*", r"\d+")
    phone.touch((60, 380), (330, 400))
    page.keyboard.type("g")
    frames(page)
    page.keyboard.type("1e12\n")
    shows(page, 10**12, 166_666_666_713)


def fingers_move_a_viewer_and_still_scroll_the_page(page: Page, address: str) -> None:
    phone = Phone(page, lambda it: it.evaluate("new Promise(requestAnimationFrame)"))
    head = '<meta name="viewport" content="width=device-width">'
    viewer = embed(page, address, f'{head}<life-viewer pattern="glider"></life-viewer>{100 * "<br>"}')
    counts(viewer, 0, 5)
    first = picture(viewer)
    phone.touch((100, 150), (140, 150), (180, 150))
    panned = picture(viewer)
    for kind, apart in [("touchStart", 20), ("touchMove", 50), ("touchMove", 80)]:
        phone.send(kind, [{"x": 200 - apart, "y": 150}, {"x": 200 + apart, "y": 150}])
    phone.send("touchEnd", [])
    assert len({first, panned, picture(viewer)}) == 3
    assert page.evaluate("[scrollY, visualViewport.scale]") == [0, 1]
    phone.touch((200, 200), (200, 150), (200, 50))
    page.wait_for_function("scrollY > 0")


CHECKS = [
    a_finger_draws_and_a_cancelled_touch_does_not,
    a_swipe_leaves_the_first_gun_whole,
    fingers_move_a_viewer_and_still_scroll_the_page,
]
