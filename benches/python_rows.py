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

import game_of_life as life
import numpy as np
from numpy.typing import NDArray

Work = Callable[[], Any]
Step = Callable[[Any], Any]

GLIDER = "bo$2bo$3o!"
OBJECTS = ["glider", "lwss", "beehive", "toad", "eater"]
ROUNDS = 3


def report(row: str, peer: str, seconds: list[float]) -> None:
    ours, *others = (each * 1e6 for each in seconds)
    versus = "".join(f", {peer} {theirs:,.1f} µs, {theirs / ours:.1f}x" for theirs in others)
    print(f"python {row}: {ours:,.1f} µs{versus}", flush=True)


def race(row: str, ours: Work, peer: str, theirs: Work | None) -> None:
    timers = [timeit.Timer(work) for work in (ours, theirs) if work]
    counted = [(timer, timer.autorange()[0]) for timer in timers]
    rounds = [[timer.timeit(calls) / calls for timer, calls in counted] for _ in range(ROUNDS)]
    report(row, peer, [min(times) for times in zip(*rounds, strict=True)])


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


def apgcodes(pattern: Any) -> None:
    """Both sides remember the objects that they have met, so new ones have a row of their own."""
    ours = itertools.cycle([life.Pattern(name) for name in OBJECTS])
    theirs = itertools.cycle([pattern(rle(life.Pattern(it))) for it in OBJECTS] if pattern else [])
    peer = pattern and (lambda: next(theirs).apgcode)
    race("apgcode of a common object", lambda: next(ours).identify().apgcode, "lifelib", peer)

    finds = life.search_all(6, 6, period=1, threads=1)
    singles = list(itertools.islice((it for it in finds if len(it.objects()) == 1), 300))
    works = lambda it: it.identify().apgcode, lambda it: it.apgcode
    once_each("apgcode of a new object", singles, pattern, works, answer=str)


def soups(pattern: Any) -> None:
    """Each runs once, since lifelib would remember its future."""
    each, work = [life.soup(16, 16, seed=seed) for seed in range(2000)], lambda it: it[1000]
    once_each("soup[1000]", each, pattern, (work, work), answer=lambda it: it.population)


def rle(pattern: life.Pattern) -> str:
    return "".join(line for line in pattern.to_text().splitlines() if line[0] not in "#x")


def once_each(
    row: str, ours: list[life.Pattern], pattern: Any, works: tuple[Step, Step], answer: Step
) -> None:
    sides = [ours, [pattern(rle(it)) for it in ours]] if pattern else [ours]
    seconds, answers = [], []
    for side, work in zip(sides, works, strict=False):
        start = timeit.default_timer()
        results = [work(it) for it in side]
        seconds.append((timeit.default_timer() - start) / len(side))
        answers.append([answer(it) for it in results])
    if answers[0] != answers[-1]:
        sys.exit(f"{row}: the answers do not agree")
    report(row, "lifelib", seconds)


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
    peer_pattern = lifelib_patterns()
    for rows in [small_patterns, soups, apgcodes]:
        rows(peer_pattern)
    for count, side in [(10_000, 32), (50_000, 8), (10_000, 20), (1000, 65)]:
        tori(count, side)
