"""A census on a Dask cluster, every worker of which has game_of_life installed.

A shard depends on its root and indices alone. So when a worker is lost, Dask can search its shards
again elsewhere, and no soup is missed or counted twice. The file is saved as shards arrive, and the
same command resumes it.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

from distributed import Client, KilledWorker, as_completed

import game_of_life as life


def search(root: str, indices: range) -> life.Census:
    # Dask already runs a task on every core.
    return life.census(root, len(indices), start=indices.start, threads=1)


def start(root: str, output: Path) -> life.Census:
    """What the file holds, or else the first soup. It is saved at once, to try the path."""
    first = search(root, range(1))
    total = life.Census.load(output) if output.exists() else first
    if not any(known == root and 0 in indices for known, indices in total.searched):
        total += first
    total.save(output)
    return total


def missing(total: life.Census, root: str, soups: int, shard_size: int) -> Iterator[range]:
    """The shards of the first soups of a root that a census lacks."""
    first = 0
    for done in [*(it for known, it in total.searched if known == root), range(soups, soups)]:
        gap = range(first, min(done.start, soups))
        yield from (gap[at : at + shard_size] for at in range(0, len(gap), shard_size))
        first = done.stop


def census(client: Client, root: str, soups: int, output: Path, shard_size: int = 100_000) -> int:
    """Completes the census in a file, and returns how many shards were lost."""
    total, lost = start(root, output), 0
    gaps = missing(total, root, soups, shard_size)
    # Dask would answer a pure task that was lost before with the same failure.
    shards = [client.submit(search, root, indices, pure=False) for indices in gaps]
    for batch in as_completed(shards).batches():
        for shard in batch:
            try:
                total += shard.result()
            except KilledWorker:
                lost += 1
        total.save(output)
    return lost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root")
    parser.add_argument("soups", type=int)
    parser.add_argument("output", type=Path, help="the census file to write, or to resume")
    parser.add_argument("--scheduler", help="its address; without one, a local cluster starts")
    arguments = parser.parse_args()
    if arguments.soups < 1:
        parser.error("a census needs at least 1 soup")
    try:
        with Client(arguments.scheduler) as client:
            lost = census(client, arguments.root, arguments.soups, arguments.output)
    except (OSError, ValueError) as error:
        parser.exit(1, f"error: {error}\n")
    if lost:
        parser.exit(1, f"error: {lost} shards lost their workers; the same command resumes\n")


if __name__ == "__main__":
    main()
