import doctest
from pathlib import Path

import game_of_life as life


def test_the_examples_print_what_the_page_shows(tmp_path, monkeypatch):
    page = (Path(__file__).parents[3] / "docs/python.md").read_text(encoding="utf-8")
    # doctest would take the end of a block of code for output.
    examples = doctest.DocTestParser().get_doctest(page.replace("```", ""), {}, "page", None, 0)
    monkeypatch.chdir(tmp_path)
    for results in [doctest.DocTestRunner().run(examples), doctest.testmod(life)]:
        assert results.attempted > 0 and results.failed == 0
