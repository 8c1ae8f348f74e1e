import pytest

import game_of_life as life


def test_two_gliders_collide_in_71_ways():
    glider = life.Pattern("glider")
    finds = list(life.collide(glider, glider))
    assert len(finds) == 71
    assert sum(not find[500] for find in finds) == 28
    assert finds == list(life.collide([glider, "glider"], threads=1))


def test_a_synthesis_leaves_the_pattern_where_it_lies():
    beehive = life.Pattern("beehive").rotate(90).move(40, -7)
    gliders = life.synthesize(beehive)
    assert gliders.population == 10
    assert gliders.rewind(1000)[1100] == beehive
    assert life.synthesize("tub", max_ships=2) is None


def test_two_blocks_make_the_queen_bee_a_shuttle():
    finds = life.catalyze("queen bee", "block", count=2, within=30, make="queen bee")
    assert any(find.identify().period == 30 for find in finds)


def test_bad_input_and_timeouts_raise():
    with pytest.raises(ValueError, match="pattern 2 is not a still life"):
        next(life.collide("glider", "acorn"))
    with pytest.raises(TimeoutError):
        life.synthesize("copperhead", timeout=0.05)
    with pytest.raises(ValueError, match="not a still life"):
        life.Pattern("acorn").rewind(1)
