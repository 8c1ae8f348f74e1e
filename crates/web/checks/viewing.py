"""Checks <life-viewer>, on a page of another origin than its own."""

import re
from urllib.parse import quote

from driving import OTHER_PAGE, PATIENCE_MILLISECONDS, shows
from playwright.sync_api import Locator, Page, expect

GUN = '<life-viewer pattern="gosper-glider-gun" speed="60" autoplay></life-viewer>'


def embed(page: Page, address: str, body: str) -> Locator:
    script = f'<script type="module" src="{address}viewer.js"></script>'
    policy = f"default-src 'none'; script-src {address} 'wasm-unsafe-eval'; connect-src {address}"
    head = f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    other_origin = address.replace("127.0.0.1", "localhost")
    page.goto(f"{other_origin}{OTHER_PAGE}{quote(f'<!doctype html>{head}{script}{body}')}")
    return page.locator("life-viewer")


def counts(viewer: Locator, generation: object, population: object) -> None:
    for name, value in {"generation": generation, "population": population}.items():
        expect(viewer).to_have_attribute(
            f"data-{name}", re.compile(f"^{value}$"), timeout=PATIENCE_MILLISECONDS
        )


def picture(viewer: Locator) -> str:
    """As the next frame leaves it."""
    data: str = viewer.evaluate(
        """async (viewer) => {
            await new Promise(requestAnimationFrame);
            return viewer.shadowRoot.querySelector("canvas").toDataURL();
        }"""
    )
    return data


def a_viewer_is_worked_by_buttons_keys_and_the_mouse(page: Page, address: str) -> None:
    viewer = embed(page, address, '<life-viewer pattern="r-pentomino" g="1103"></life-viewer>')
    counts(viewer, 1103, 116)
    first = picture(viewer)
    viewer.get_by_role("button", name="Play").click()
    counts(viewer, r"11[1-9]\d", 116)
    viewer.get_by_role("button", name="Pause").click()
    viewer.get_by_role("button", name="Restart").click()
    counts(viewer, 1103, 116)
    viewer.get_by_role("application", name="R-pentomino").focus()
    for key in ["ArrowLeft", "+", "-"]:
        page.keyboard.press(key)
        assert picture(viewer) != first, key
        page.keyboard.press("f")
        assert picture(viewer) == first, key
    page.mouse.move(100, 100)
    page.mouse.down()
    page.mouse.move(150, 120)
    page.mouse.up()
    assert picture(viewer) != first
    page.keyboard.press("Space")
    counts(viewer, 1104, 116)
    page.goto(viewer.get_by_role("link", name="editor").get_attribute("href") or "")
    shows(page, 1104, 116)


def a_viewers_text_is_a_pattern_or_gets_a_message_and_stays_text(page: Page, address: str) -> None:
    markup = "&lt;img src=x&gt;"
    viewers = embed(
        page,
        address,
        f"""<life-viewer>
                !Name: {markup}
                .O<br>
                ..O<br>OOO
            </life-viewer>
            <life-viewer>x = 3, y = 1\n3o{markup}!</life-viewer>
            <life-viewer pattern="gliderr"></life-viewer>""",
    )
    counts(viewers.first, 0, 5)
    expect(viewers.first.get_by_role("application", name="<img src=x>")).to_be_visible()
    expect(viewers.nth(1).get_by_role("alert")).to_contain_text("<img src=x>")
    expect(viewers.last.get_by_role("alert")).to_contain_text("did you mean 'glider'?")
    expect(page.locator("img")).to_have_count(0)
    viewers.first.evaluate("viewer => viewer.setAttribute('g', '1e30')")
    counts(viewers.first, 10**30, 5)


def a_viewers_lines_may_be_in_any_markup(page: Page, address: str) -> None:
    gliders = [
        "<p>.O.</p><p>..O</p><p>OOO</p>",
        "\n  <span><div>.O</div>\n  <div><b>..</b>O</div>\n  <div>OOO</div></span>\n",
        "\n  .O<br> \n  ..O<br>\t\n  OOO",
        "\n  .O\n  <br>..O\n  <br>OOO",
        "\n  .O\n  <!-- a comment -->\n  ..O<!-- another -->\n  OOO",
        "\n    <pre>\n O\n  O\nOOO</pre>\n",
        "\n  <pre><code>\n     O\n      O\n    OOO\n  </code></pre>",
    ]
    body = "".join(f'<life-viewer g=" 8 ">{glider}</life-viewer>' for glider in gliders)
    for viewer in embed(page, address, body).all():
        viewer.scroll_into_view_if_needed()
        counts(viewer, 8, 5)


def a_viewer_begins_again_only_for_another_pattern(page: Page, address: str) -> None:
    viewer = embed(page, address, '<life-viewer pattern=" glider "></life-viewer><p>')
    counts(viewer, 0, 5)
    viewer.get_by_role("button", name="Step").click()
    counts(viewer, 1, 5)
    viewer.evaluate(
        """async (viewer) => {
            document.querySelector("p").append(viewer);
            viewer.setAttribute("pattern", "glider");
            viewer.setAttribute("speed", "5");
            await new Promise((next) => setTimeout(next, 100));
        }"""
    )
    viewer.get_by_role("button", name="Step").click()
    counts(viewer, 2, 5)
    viewer.evaluate("viewer => viewer.setAttribute('speed', 'Infinity')")
    expect(viewer.get_by_role("alert")).to_contain_text("speed must be a number")
    viewer.evaluate("viewer => viewer.removeAttribute('speed')")
    counts(viewer, 0, 5)


def thirty_viewers_load_once_and_run_only_on_screen(page: Page, address: str) -> None:
    asked: list[str] = []
    page.on("request", lambda request: asked.append(request.url))
    viewers = embed(page, address, 30 * GUN + 100 * "<br>")
    counts(viewers.first, r"[1-9]\d+", r"\d+")
    counts(viewers.last, 0, 36)
    page.mouse.move(200, 100)
    page.mouse.wheel(0, 400)
    page.wait_for_function("scrollY > 0")
    for viewer in viewers.all()[2:]:
        viewer.evaluate("viewer => viewer.scrollIntoView()")
        counts(viewer, r"[1-9]\d*", r"\d+")
    frames_asked = page.evaluate(
        """async () => {
            scrollTo(0, document.body.scrollHeight);
            const next = requestAnimationFrame.bind(window);
            const pass = async () => { for (let it = 0; it < 10; it++) await new Promise(next) };
            await pass();
            let count = 0;
            window.requestAnimationFrame = () => count++;
            await pass();
            return count;
        }"""
    )
    assert frames_asked == 0
    assert sum(url.endswith(".wasm") for url in asked) == 1


def the_example_page_draws_every_lattice(page: Page, address: str) -> None:
    page.goto(f"{address}example.html")
    viewers = page.locator("life-viewer").all()
    assert len(viewers) == 6
    for viewer in viewers:
        viewer.evaluate("viewer => viewer.scrollIntoView()")
        counts(viewer, r"\d+", r"[1-9]\d*")
        page.wait_for_function(
            """(viewer) => {
                const canvas = viewer.shadowRoot.querySelector("canvas");
                const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
                return new Set(new Uint32Array(data.buffer)).size > 1;
            }""",
            arg=viewer.element_handle(),
        )


CHECKS = [
    a_viewer_is_worked_by_buttons_keys_and_the_mouse,
    a_viewers_text_is_a_pattern_or_gets_a_message_and_stays_text,
    a_viewers_lines_may_be_in_any_markup,
    a_viewer_begins_again_only_for_another_pattern,
    thirty_viewers_load_once_and_run_only_on_screen,
    the_example_page_draws_every_lattice,
]
