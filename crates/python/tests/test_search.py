import pytest

import game_of_life as life


def test_a_predecessor_becomes_the_pattern():
    block = life.Pattern("block").move(-70, 9)
    smallest = block.predecessor(2, margin=1, smallest=True)
    assert (block.predecessor()[1], smallest[2], smallest.population) == (block, block, 3)


def test_a_narrow_margin_is_told_from_a_garden_of_eden():
    dot, orphan = life.Pattern("o!"), life.Pattern("o!", "B/S")
    assert (dot.predecessor(margin=0), orphan.predecessor()) == (None, None)
    assert (dot.is_garden_of_eden(), orphan.is_garden_of_eden()) == (False, True)


@pytest.mark.parametrize(
    ("settings", "names"),
    [
        ({}, ["block", "boat", "ship", "tub"]),
        ({"max_population": 4}, ["block", "tub"]),
        ({"symmetry": "D8"}, ["tub"]),
        ({"containing": life.Pattern("o!")}, ["block"]),
        ({"rule": "B2/S"}, []),
    ],
)
def test_each_setting_narrows_the_finds(settings, names):
    finds = list(life.search_all(3, 3, 1, **settings))
    assert sorted(find.identify().name for find in finds) == names
    assert (life.search(3, 3, 1, **settings) is None) == (names == [])


def test_the_time_runs_out():
    with pytest.raises(TimeoutError):
        life.search(20, 20, 19, timeout=0.01)
    with pytest.raises(TimeoutError):
        life.soup(60, 60, seed=1).predecessor(timeout=0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: life.search(3, 3, 0), "period"),
        (lambda: life.search(3, 3, -1), "not from 0"),
        (lambda: life.search(3, 3, 1, timeout=-1), "timeout"),
        (lambda: life.search(10**6, 10**6, 1), "too large"),
        (lambda: life.Pattern("wireworld").predecessor(), "two-state"),
    ],
)
def test_a_faulty_request_is_a_value_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_template_gives_the_box_and_a_time_out_leaves_a_partial():
    assert life.search(template="???\nOOO\n???", period=2).identify().name == "blinker"
    with pytest.raises(ValueError, match="or else a template"):
        life.search(3, 3, 2, template="???")
    finds = life.search_all(12, 40, 7, (0, -1), timeout=0.3)
    with pytest.raises(TimeoutError):
        next(finds)
    assert finds.partial is not None


def test_ships_go_on_from_their_state(tmp_path):
    def first(count, speed="2c/4"):
        finds = life.ships(speed, state=tmp_path / "state", threads=1)
        return [str(next(finds)) for _ in range(count)]

    before, after = first(2), first(4)
    assert after[:2] == before
    assert len(set(after)) == 4
    with pytest.raises(ValueError, match="another search"):
        first(1, "c/4d")


def test_no_ship_is_a_proof_with_a_partial():
    finds = life.ships("c/3", width=5, symmetry="even")
    assert list(finds) == []
    assert finds.partial.population > 0
    assert list(life.ships("c/3", width=5, symmetry="even", extend=finds.partial)) == []
