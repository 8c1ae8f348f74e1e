"""Print lifelib's population for a pattern file after 2^EXPONENT generations of Life."""

import sys

import lifelib  # type: ignore[import-not-found, import-untyped, unused-ignore]


def population(path: str, exponent: int) -> int:
    tree = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=6000)
    return int(tree.load(path).advance(1, exponent=exponent).population)


if __name__ == "__main__":
    print("population", population(sys.argv[1], int(sys.argv[2])))
