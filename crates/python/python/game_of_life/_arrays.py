"""Patterns from arrays, and stepping arrays. numpy is imported on first use, since that is slow."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, SupportsIndex

from . import _core
from ._core import Pattern

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


def _whole_numbers(values: ArrayLike) -> NDArray[Any]:
    import numpy as np

    array = np.asarray(values)
    if array.dtype.kind not in "biu" and array.size > 0:
        raise ValueError(f"an array of integers or booleans is needed, not one of {array.dtype}")
    return array


def _states(array: NDArray[Any]) -> NDArray[np.uint8]:
    """A copy with a byte for each state, row after row."""
    import numpy as np

    if array.size > 0 and array.dtype not in (np.uint8, np.bool_):
        # A value that is negative or above 255 leaves a high bit here.
        bits = int(np.bitwise_or.reduce(array, axis=None))
        if not 0 <= bits <= 255:
            raise ValueError(f"{array.min() if bits < 0 else array.max()} is not a state")
    return array.astype(np.uint8, order="C").reshape(-1)


def from_numpy(array: ArrayLike, rule: str | None = None, *, marks: bool = True) -> Pattern:
    """The pattern of an array of states, indexed [y, x]. On a rule's grid it is centred."""
    states = _whole_numbers(array)
    if states.ndim != 2:
        raise ValueError(f"the array must have the shape (height, width), not {states.shape}")
    return _core.from_state_array(_states(states), states.shape[1], rule, marks)


def from_cells(cells: ArrayLike, rule: str | None = None, *, marks: bool = True) -> Pattern:
    """The pattern of some rows of x and y, each perhaps with a state, as Pattern.cells gives."""
    import numpy as np

    rows = _whole_numbers(cells)
    if rows.size == 0:
        rows = np.zeros((0, 2), np.int64)
    if rows.ndim != 2 or rows.shape[1] not in (2, 3):
        raise ValueError(f"the cells must have the shape (n, 2) or (n, 3), not {rows.shape}")
    if int(rows.max(initial=0)) >= 2**63:
        raise ValueError("a cell may lie 2^60 from the origin at most")
    places = rows[:, :2].astype(np.int64, order="C").reshape(-1)
    states = _states(rows[:, 2]) if rows.shape[1] == 3 else np.ones(len(rows), np.uint8)
    return _core.from_cell_array(places, states, rule, marks)


def step(
    boards: ArrayLike,
    generations: SupportsIndex = 1,
    rule: str = "B3/S23",
    wrap: bool = True,
    *,
    threads: int | None = None,
) -> NDArray[Any]:
    """Boards some generations on, as a new array of the same shape and dtype.

    The shape is (..., height, width). Each board is a torus, or has dead edges if wrap is false.
    Many small boards in one call are far faster than a call for each.
    """
    import numpy as np

    array = _whole_numbers(boards)
    if array.ndim < 2:
        raise ValueError(f"boards must have the shape (..., height, width), not {array.shape}")
    states = _states(array)
    height, width = array.shape[-2:]
    _core.step_in_place(states, (width, height), generations, rule, bool(wrap), threads)
    if array.dtype in (np.bool_, np.int8):
        highest = states.max(initial=0)
        if highest > (1 if array.dtype == np.bool_ else 127):
            raise ValueError(f"an array of {array.dtype} cannot hold the state {highest}")
    return states.reshape(array.shape).astype(array.dtype, copy=False)
