"""Collisions, syntheses and catalysts.

Wherever these take a pattern, they also take its text or name. One in Life takes the others' rule.
"""

from collections.abc import Iterable, Iterator

from . import _core
from ._core import Pattern

Given = Pattern | str


def _pattern(given: Given) -> Pattern:
    return Pattern(given) if isinstance(given, str) else given


def _if_any(given: Given | None) -> Pattern | None:
    return None if given is None else _pattern(given)


def _patterns(groups: Iterable[Given | Iterable[Given]]) -> list[Pattern]:
    lists = ([it] if isinstance(it, Pattern | str) else it for it in groups)
    return [_pattern(given) for each in lists for given in each]


def collide(
    *objects: Given | Iterable[Given],
    within: int = 32,
    make: Given | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    max_memory: int | None = None,
) -> Iterator[Pattern]:
    """Every way in which ships, still lifes and oscillators can meet, each once.

    The last object joins within so many generations of the first contact. make keeps those that
    leave exactly that pattern, anywhere and in any orientation.
    """
    allowed = timeout, threads, max_memory
    return _core.start_collide(_patterns(objects), within, _if_any(make), allowed)


def synthesize(
    pattern: Given,
    max_ships: int = 4,
    *,
    ship: Given | None = None,
    within: int = 32,
    timeout: float | None = None,
    threads: int | None = None,
    max_memory: int | None = None,
) -> Pattern | None:
    """The fewest ships, gliders by default, that come from far away and leave exactly the pattern.

    It is None if no collision does whose ships all join within so many generations.
    """
    allowed = timeout, threads, max_memory
    return _core.find_synthesis(_pattern(pattern), max_ships, _if_any(ship), within, allowed)


def catalyze(
    pattern: Given,
    *catalysts: Given | Iterable[Given],
    count: int = 1,
    within: int = 100,
    recovery: int | None = None,
    make: Given | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    max_memory: int | None = None,
) -> Iterator[Pattern]:
    """The pattern with up to count catalysts, in each way that disturbs them and leaves them whole.

    They are whole again by generation within, and never broken for longer than recovery. make keeps
    those in which the rest becomes that pattern, apart from ships that are leaving.
    """
    sought = _pattern(pattern), _patterns(catalysts), count, within, recovery, _if_any(make)
    return _core.start_catalyze(*sought, (timeout, threads, max_memory))
