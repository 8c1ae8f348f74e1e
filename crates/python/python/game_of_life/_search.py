"""Seeking still lifes, oscillators and spaceships."""

from collections.abc import Iterator

from . import _core
from ._core import Pattern


def search_all(
    width: int,
    height: int,
    period: int,
    move: tuple[int, int] = (0, 0),
    *,
    symmetry: str = "C1",
    containing: Pattern | None = None,
    max_population: int | None = None,
    rule: str | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    max_memory: int | None = None,
) -> Iterator[Pattern]:
    """Each pattern that search could give, as it is found.

    A pattern comes once, whatever its place, orientation or phase. It need not be connected.
    """
    sought = (width, height), period, move, symmetry, containing, max_population, rule
    return _core.start_search(*sought, timeout, threads, max_memory)


def search(
    width: int,
    height: int,
    period: int,
    move: tuple[int, int] = (0, 0),
    *,
    symmetry: str = "C1",
    containing: Pattern | None = None,
    max_population: int | None = None,
    rule: str | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    max_memory: int | None = None,
) -> Pattern | None:
    r"""A pattern of exactly this period whose phases fit a box, or None if there is proved none.

    It moves by (dx, dy) in a period. The symmetry is about the centre of the box, and is one of
    C1, C2, C4, D2|, D2-, D2/, D2\, D4+, D4X and D8. The cells of containing are alive in
    generation 0, centred in the box, and give the rule unless one is named. max_population is that
    of generation 0. After timeout seconds TimeoutError is raised.
    """
    sought = (width, height), period, move, symmetry, containing, max_population, rule
    return next(_core.start_search(*sought, timeout, threads, max_memory), None)
