"""Time the Python package and its peers turn about, and print a line for each piece of work.

It needs game_of_life, built for release, and numpy. Without lifelib, only our own times are shown
for the rows that lifelib is the peer of.
"""

import contextlib
import itertools
import subprocess
import sys
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import game_of_life as life

Work = Callable[[], Any]

GLIDER = "bo$2bo$3o!"
OBJECTS = ["glider", "lwss", "beehive", "toad", "eater"]
ROUNDS = 5


def race(row: str, ours: Work, peer: str, theirs: Work | None) -> None:
    timers = [timeit.Timer(work) for work in (ours, theirs) if work]
    calls = [timer.autorange()[0] for timer in timers]
    rounds = [[it.timeit(n) / n for it, n in zip(timers, calls)] for _ in range(ROUNDS)]
    best = [min(times) * 1e6 for times in zip(*rounds)]
    versus = f", {peer} {best[1]:,.1f} µs, {best[1] / best[0]:.1f}x" if theirs else ""
    print(f"python {row}: {best[0]:,.1f} µs{versus}", flush=True)


def first_use() -> None:
    def seconds(code: str) -> float:
        command = [sys.executable, "-c", code]
        return min(timeit.repeat(lambda: subprocess.run(command, check=True), number=1))

    used = seconds("import game_of_life; game_of_life.Pattern('glider')[1]")
    print(f"python first use: {used:.3f} s, of which Python starts in {seconds('pass'):.3f} s")


def lifelib_patterns() -> Any:
    try:
        import lifelib  # type: ignore[import-not-found, import-untyped, unused-ignore]
    except ImportError:
        return None
    with contextlib.redirect_stdout(sys.stderr):
        return lifelib.load_rules("b3s23").lifetree(n_layers=1).pattern


def small_patterns(pattern: Any) -> None:
    def row(name: str, ours: Work, theirs: Work) -> None:
        race(name, ours, "lifelib", theirs if pattern else None)

    glider = life.Pattern(GLIDER)
    other = glider.move(9, -4)
    peer = pattern and pattern(GLIDER)
    peer_other = pattern and peer.shift(9, -4)
    row("glider[1]", lambda: glider[1], lambda: peer[1])
    row("join", lambda: glider | other, lambda: peer | peer_other)
    row("move", lambda: glider.move(3, -4), lambda: peer.shift(3, -4))
    row("turn", lambda: glider.rotate(90), lambda: peer("rcw"))

    # Each soup runs once, since lifelib would remember its future.
    soups = [life.soup(16, 16, seed=seed) for seed in range(2000)]
    contenders = [soups] + ([[pattern(soup.to_text()) for soup in soups]] if pattern else [])
    times, totals = [], set()
    for each in contenders:
        start = timeit.default_timer()
        later = [soup[1000] for soup in each]
        times.append((timeit.default_timer() - start) / len(each) * 1e6)
        totals.add(sum(soup.population for soup in later))
    if len(totals) > 1:
        sys.exit(f"the soups' populations do not agree: {totals}")
    versus = f", lifelib {times[1]:,.1f} µs, {times[1] / times[0]:.1f}x" if pattern else ""
    print(f"python soup[1000]: {times[0]:,.1f} µs{versus}")

    texts = [life.Pattern(name).to_text().split("\n")[-2] for name in OBJECTS]
    ours = itertools.cycle([life.Pattern(text) for text in texts])
    theirs = itertools.cycle([pattern(text) for text in texts] if pattern else [])
    row("apgcode", lambda: next(ours).identify().apgcode, lambda: next(theirs).apgcode)


def rolled(boards: NDArray[np.uint8], generations: int) -> NDArray[np.uint8]:
    for _ in range(generations):
        rows = boards + np.roll(boards, 1, -1) + np.roll(boards, -1, -1)
        nine = rows + np.roll(rows, 1, -2) + np.roll(rows, -1, -2)
        boards = ((nine == 3) | (nine == 4) & (boards == 1)).view(np.uint8)
    return boards


def tori(count: int, side: int) -> None:
    boards = np.random.default_rng(1).integers(0, 2, (count, side, side), np.uint8)
    if not np.array_equal(life.step(boards, 100), rolled(boards, 100)):
        sys.exit("the boards do not agree")
    row = f"step {count:,} tori of {side}x{side}"
    race(row, lambda: life.step(boards, 100), "numpy", lambda: rolled(boards, 100))


if __name__ == "__main__":
    first_use()
    small_patterns(lifelib_patterns())
    for count, side in [(10_000, 32), (50_000, 8), (10_000, 20), (1000, 65)]:
        tori(count, side)
