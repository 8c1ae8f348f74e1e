"""Answers. Their fields are the keys of the program's JSON, and None where one does not apply."""

from dataclasses import dataclass, fields
from typing import NamedTuple

from ._core import Pattern


class Bounds(NamedTuple):
    """A rectangle, from its top-left cell."""

    x: int
    y: int
    width: int
    height: int


@dataclass(kw_only=True)
class Emitter:
    """A "gun", "puffer" or "rake", with its true period and the apgcodes that a period leaves."""

    kind: str
    period: int
    dx: int
    dy: int
    output: dict[str, int]


@dataclass(kw_only=True)
class Object:
    """One of a pattern's objects. What has not settled is of the kind "unknown"."""

    kind: str
    apgcode: str | None = None
    name: str | None = None
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    bounds: Bounds
    pattern: Pattern


@dataclass(kw_only=True, repr=False)
class Identity:
    """What a pattern is.

    The kind is "still-life", "oscillator", "spaceship", "settles", "dies", "linear-growth",
    "quadratic-growth" or "unknown". The fields from mod on need stats=True.
    """

    kind: str
    rule: str
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    apgcode: str | None = None
    name: str | None = None
    min_population: int | None = None
    max_population: int | None = None
    growth: int | None = None
    max_growth: int | None = None
    emitter: Emitter | None = None
    lifespan: int | None = None
    final_population: int | None = None
    ash: dict[str, int] | None = None
    parts: dict[str, int] | None = None
    generations: int | None = None
    proved: bool | None = None
    mod: int | None = None
    heat: float | None = None
    volatility: float | None = None
    strict_volatility: float | None = None
    rotor: int | None = None
    stator: int | None = None
    envelope: Bounds | None = None
    symmetry: str | None = None
    min_rule: str | None = None
    max_rule: str | None = None

    def __repr__(self) -> str:
        values = ((field.name, getattr(self, field.name)) for field in fields(self))
        known = (f"{name}={value!r}" for name, value in values if value is not None)
        return f"Identity({', '.join(known)})"
