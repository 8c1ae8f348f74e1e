from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, ClassVar, Literal, SupportsIndex, final

import numpy as np
from numpy.typing import NDArray

from ._results import Bounds, Identity, Object

__all__ = [
    "Census",
    "Finds",
    "Gallery",
    "Pattern",
    "RuleTexts",
    "Seeking",
    "canonical_rule",
    "census",
    "find_synthesis",
    "from_cell_array",
    "from_state_array",
    "gallery",
    "load",
    "load_all",
    "rules_between",
    "rules_near",
    "soup",
    "start_catalyze",
    "start_collide",
    "start_search",
    "start_ships",
    "step_in_place",
]

@final
class Pattern:
    def __new__(cls, text: str = "", rule: str | None = None, *, marks: bool = True) -> Pattern: ...
    @property
    def population(self) -> int: ...
    @property
    def states(self) -> dict[int, int]: ...
    @property
    def generation(self) -> int: ...
    @property
    def rule(self) -> str: ...
    @property
    def bounds(self) -> Bounds | None: ...
    def advance(
        self,
        generations: SupportsIndex,
        *,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> Pattern: ...
    def __getitem__(self, generations: SupportsIndex, /) -> Pattern: ...
    def with_rule(self, rule: str) -> Pattern: ...
    def rewind(self, generations: SupportsIndex) -> Pattern: ...
    def move(self, dx: SupportsIndex, dy: SupportsIndex) -> Pattern: ...
    def rotate(self, degrees: SupportsIndex) -> Pattern: ...
    def flip(self, axis: Literal["x", "y"]) -> Pattern: ...
    def orientations(self) -> list[Pattern]: ...
    def crop(
        self, x: SupportsIndex, y: SupportsIndex, width: SupportsIndex, height: SupportsIndex
    ) -> Pattern: ...
    def __or__(self, other: Pattern, /) -> Pattern: ...
    def __and__(self, other: Pattern, /) -> Pattern: ...
    def __xor__(self, other: Pattern, /) -> Pattern: ...
    def __sub__(self, other: Pattern, /) -> Pattern: ...
    def __ror__(self, other: Pattern, /) -> Pattern: ...
    def __rand__(self, other: Pattern, /) -> Pattern: ...
    def __rxor__(self, other: Pattern, /) -> Pattern: ...
    def __rsub__(self, other: Pattern, /) -> Pattern: ...
    def find(self, part: Pattern) -> list[tuple[int, int]]: ...
    def cells(self, *, states: bool = False) -> NDArray[np.int64]: ...
    def to_numpy(self, bounds: Sequence[SupportsIndex] | None = None) -> NDArray[np.uint8]: ...
    def identify(
        self,
        max_generations: SupportsIndex | None = None,
        *,
        stats: bool = False,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> Identity: ...
    def objects(self) -> list[Object]: ...
    def predecessor(
        self,
        generations: SupportsIndex | None = None,
        *,
        margin: SupportsIndex | None = None,
        smallest: bool = False,
        timeout: float | None = None,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> Pattern | None: ...
    def is_garden_of_eden(
        self,
        *,
        timeout: float | None = None,
        threads: int | None = None,
        max_memory: int | None = None,
    ) -> bool: ...
    def to_text(
        self, format: Literal["rle", "mc", "cells", "life105", "life106"] = "rle"
    ) -> str: ...
    def save(self, path: str | PathLike[str]) -> None: ...
    def render(
        self,
        path: str | PathLike[str],
        generations: SupportsIndex | None = None,
        *,
        size: tuple[int, int] | None = None,
        cell: int | None = None,
        grid: bool = False,
        theme: Literal["dark", "light"] = "dark",
        caption: bool = True,
        view: Sequence[SupportsIndex] | None = None,
        core: bool = False,
        every: SupportsIndex | None = None,
        fps: float | None = None,
        follow: bool = False,
        loop: bool = False,
    ) -> None: ...
    def _repr_png_(self) -> bytes: ...
    def __reduce__(self) -> tuple[Any, ...]: ...
    def __bool__(self) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Census:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(cls, text: str) -> Census: ...
    @staticmethod
    def load(path: str | PathLike[str]) -> Census: ...
    @staticmethod
    def of_soups(
        soups: Iterable[Pattern], *, threads: int | None = None, max_memory: int | None = None
    ) -> Census: ...
    def save(self, path: str | PathLike[str]) -> None: ...
    @property
    def soups(self) -> int: ...
    @property
    def searched(self) -> list[tuple[str, range]]: ...
    @property
    def counts(self) -> dict[str, int]: ...
    @property
    def samples(self) -> dict[str, str]: ...
    def soup(self, seed: str) -> Pattern: ...
    def _repr_png_(self) -> bytes: ...
    def __add__(self, other: Census, /) -> Census: ...
    def __radd__(self, zero: int, /) -> Census: ...
    def __reduce__(self) -> tuple[Any, ...]: ...
    def __eq__(self, other: object, /) -> bool: ...

@final
class Seeking:
    def __iter__(self) -> Seeking: ...
    def __next__(self) -> Pattern: ...
    @property
    def partial(self) -> Pattern | None: ...

@final
class Finds:
    def __iter__(self) -> Finds: ...
    def __next__(self) -> Pattern: ...

@final
class Gallery:
    def save(self, path: str | PathLike[str]) -> None: ...
    def to_pattern(self) -> Pattern: ...
    def _repr_png_(self) -> bytes: ...

@final
class RuleTexts:
    def __iter__(self) -> RuleTexts: ...
    def __next__(self) -> str: ...

def load(
    path: str | PathLike[str],
    rule: str | None = None,
    *,
    marks: bool = True,
    index: SupportsIndex | None = None,
) -> Pattern: ...
def load_all(
    path: str | PathLike[str], rule: str | None = None, *, marks: bool = True
) -> Finds: ...
def gallery(
    objects: Census | Iterable[Pattern],
    *,
    limit: SupportsIndex | None = None,
    theme: Literal["dark", "light"] = "dark",
) -> Gallery: ...
def start_collide(
    objects: Sequence[Pattern],
    within: int,
    make: Pattern | None,
    allowed: tuple[float | None, int | None, int | None],
) -> Finds: ...
def find_synthesis(
    pattern: Pattern,
    max_ships: int,
    ship: Pattern | None,
    within: int,
    allowed: tuple[float | None, int | None, int | None],
) -> Pattern | None: ...
def start_catalyze(
    pattern: Pattern,
    catalysts: Sequence[Pattern],
    count: int,
    within: int,
    recovery: int | None,
    make: Pattern | None,
    allowed: tuple[float | None, int | None, int | None],
) -> Finds: ...
def canonical_rule(text: str) -> str: ...
def rules_near(rule: str, distance: SupportsIndex) -> RuleTexts: ...
def rules_between(least: str, greatest: str) -> RuleTexts: ...
def soup(
    width: SupportsIndex,
    height: SupportsIndex,
    density: float = 0.5,
    seed: SupportsIndex | None = None,
    rule: str | None = None,
    *,
    states: SupportsIndex | None = None,
) -> Pattern: ...
def census(
    root: str,
    soups: SupportsIndex,
    start: SupportsIndex | None = None,
    *,
    rule: str = "B3/S23",
    symmetry: str = "C1",
    size: tuple[int, int] | None = None,
    density: float = 0.5,
    threads: int | None = None,
    max_memory: int | None = None,
) -> Census: ...
def from_state_array(
    states: NDArray[np.uint8], width: int, rule: str | None, marks: bool
) -> Pattern: ...
def from_cell_array(
    places: NDArray[np.int64], states: NDArray[np.uint8], rule: str | None, marks: bool
) -> Pattern: ...
def step_in_place(
    states: NDArray[np.uint8],
    size: tuple[int, int],
    generations: SupportsIndex,
    rule: str,
    wrap: bool,
    threads: int | None,
) -> None: ...
def start_ships(
    speed: str,
    width: int | None,
    symmetry: str | None,
    extend: Pattern | None,
    rule: str | None,
    state: str | PathLike[str] | None,
    share: tuple[int, int],
    timeout: float | None,
    threads: int | None,
    max_memory: int | None,
) -> Seeking: ...
def start_search(
    size: tuple[int | None, int | None],
    template: str | None,
    period: int,
    movement: tuple[int, int],
    symmetry: str,
    containing: Pattern | None,
    max_population: int | None,
    rule: str | None,
    timeout: float | None,
    threads: int | None,
    max_memory: int | None,
) -> Seeking: ...
