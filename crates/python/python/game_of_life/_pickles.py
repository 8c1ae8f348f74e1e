"""What pickles call. They are stored, so these names and versions stay for good."""

from ._core import Census, Pattern


def _check(version: int) -> None:
    if version != 1:
        raise ValueError(f"this pickle is of version {version}; use a newer game_of_life")


def pattern(version: int, macrocell: str) -> Pattern:
    _check(version)
    return Pattern(macrocell)


def census(version: int, tsv: str) -> Census:
    _check(version)
    return Census(tsv)
