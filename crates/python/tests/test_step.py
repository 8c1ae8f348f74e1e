import numpy as np
import pytest

import game_of_life as life

BOARDS = np.random.default_rng(1).integers(0, 2, (3, 47, 10, 13))


def rolled(boards):
    shifts = [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y]
    count = sum(np.roll(boards.astype(int), shift, (-2, -1)) for shift in shifts)
    return (count == 3) | (count == 2) & (boards == 1)


@pytest.mark.parametrize("dtype", [bool, np.int8, np.uint8, ">i4", np.uint64])
@pytest.mark.parametrize(
    "view",
    [lambda a: a, lambda a: a[0, 0], lambda a: a.T, lambda a: a[:, ::2, ::-1], lambda a: a[:0]],
)
def test_any_layout_and_dtype_steps_as_numpy_does(dtype, view):
    boards = view(BOARDS.astype(dtype))
    boards.flags.writeable = False
    later = life.step(boards, 2)
    assert later.dtype == boards.dtype
    assert np.array_equal(later, rolled(rolled(boards)))


@pytest.mark.parametrize("rule", ["B36/S23", "B2-a/S12", "/2/3", "R2,C0,M1,S5..9,B6..8,NM"])
@pytest.mark.parametrize(("wrap", "grid"), [(True, "T"), (False, "P")])
def test_boards_agree_with_patterns(rule, wrap, grid):
    later = life.step(BOARDS[0], 9, rule=rule, wrap=wrap)
    for board, expected in zip(BOARDS[0], later, strict=True):
        assert np.array_equal(life.from_numpy(board, f"{rule}:{grid}13,10")[9].to_numpy(), expected)


@pytest.mark.parametrize("value", [2, -1, 256, 257, 0.5])
def test_what_is_no_state_is_refused(value):
    with pytest.raises(ValueError, match="not a state|integers"):
        life.step([[0, 1], [value, 0]])


def test_a_state_that_the_dtype_cannot_hold_is_refused():
    with pytest.raises(ValueError, match="cannot hold the state 2"):
        life.step(np.ones((3, 3), bool), rule="/2/3")
