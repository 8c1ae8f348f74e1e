"""Rules as values."""

from __future__ import annotations

from collections.abc import Iterator
from typing import SupportsIndex, final

from . import _core


@final
class Rule(str):
    """A rule in its canonical form. It is a string, so it goes wherever a rule's text does.

    The text is a notation, a name or the path of a .rule file. A path stays as it is.
    """

    __slots__ = ()

    def __new__(cls, text: str = "B3/S23") -> Rule:
        canonical = _core.canonical_rule(text)
        is_path = text.partition(":")[0].lower().endswith(".rule")
        return super().__new__(cls, text if is_path else canonical)

    def neighbours(self, distance: SupportsIndex = 1) -> Iterator[Rule]:
        """The rules that differ from it in 1 to distance isotropic transitions, nearest first."""
        return map(Rule, _core.rules_near(self, distance))

    @staticmethod
    def between(least: str, greatest: str) -> Iterator[Rule]:
        """Each rule with all the transitions of least and none that greatest lacks.

        identify(stats=True) gives such a pair as min_rule and max_rule.
        """
        return map(Rule, _core.rules_between(least, greatest))

    def __repr__(self) -> str:
        return f"Rule({str(self)!r})"
