"""Seeking still lifes, oscillators and spaceships."""

from os import PathLike

from . import _core
from ._core import Pattern, Seeking


def search_all(
    width: int | None = None,
    height: int | None = None,
    period: int = 1,
    move: tuple[int, int] = (0, 0),
    *,
    template: str | None = None,
    symmetry: str = "C1",
    containing: Pattern | None = None,
    max_population: int | None = None,
    rule: str | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    max_memory: int | None = None,
) -> Seeking:
    """Each pattern that search could give, as it is found.

    A pattern comes once, whatever its place, orientation or phase. It need not be connected.
    After a TimeoutError, the iterator's partial is the nearest that it came to a find.
    """
    sought = (width, height), template, period, move, symmetry, containing, max_population, rule
    return _core.start_search(*sought, timeout, threads, max_memory)


def search(
    width: int | None = None,
    height: int | None = None,
    period: int = 1,
    move: tuple[int, int] = (0, 0),
    *,
    template: str | None = None,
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

    The text of a template gives the box in place of width and height. It has a frame for each
    generation from 0, parted by blank lines, in which O is alive, . is dead and ? is free.
    """
    sought = (width, height), template, period, move, symmetry, containing, max_population, rule
    return next(_core.start_search(*sought, timeout, threads, max_memory), None)


def ships(
    speed: str,
    *,
    width: int | None = None,
    symmetry: str | None = None,
    extend: Pattern | None = None,
    rule: str | None = None,
    state: str | PathLike[str] | None = None,
    share: tuple[int, int] = (1, 1),
    timeout: float | None = None,
    threads: int | None = None,
    max_memory: int | None = None,
) -> Seeking:
    """Each spaceship of a speed such as c/10, 2c/5, c/4d or (2,1)c/6, as it is found.

    The width counts the free columns, and without it one is tried after another. The symmetry is
    none, odd, even, gutter or glide. extend is the front of a ship, with its head upwards, and gives
    the rule unless one is named. The search is kept in the file state; a later call goes on from
    there, and gives the earlier finds first. share=(3, 8) searches the third of eight parts.

    The iterator ends when it is proved that there are no more ships, or else with TimeoutError.
    Its partial is then the longest front of a ship that was met.
    """
    sought = speed, width, symmetry, extend, rule, state, share
    return _core.start_ships(*sought, timeout, threads, max_memory)
