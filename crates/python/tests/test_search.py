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
