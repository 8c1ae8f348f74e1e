"""Conway's Game of Life and its relatives: run, turn, join, identify and count patterns.

x grows rightwards and y downwards. Bad input raises ValueError or OSError.

>>> import game_of_life as life
>>> life.Pattern("bo$2bo$3o!")[400].bounds
Bounds(x=100, y=100, width=3, height=3)
"""

from ._arrays import from_cells, from_numpy, step
from ._construction import catalyze, collide, synthesize
from ._core import Census, Gallery, Pattern, census, gallery, load, load_all, soup
from ._results import Bounds, Emitter, Identity, Object
from ._rule import Rule
from ._search import search, search_all, ships

__all__ = [
    "Bounds",
    "Census",
    "Emitter",
    "Gallery",
    "Identity",
    "Object",
    "Pattern",
    "Rule",
    "catalyze",
    "census",
    "collide",
    "from_cells",
    "from_numpy",
    "gallery",
    "load",
    "load_all",
    "search",
    "search_all",
    "ships",
    "soup",
    "step",
    "synthesize",
]
