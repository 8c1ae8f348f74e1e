"""A census on a Dask cluster, every worker of which has game_of_life installed.

A shard depends on its root and indices alone. So when a worker is lost, Dask can search its shards
again elsewhere, and no soup is missed or counted twice.
"""

import argparse

from distributed import Client, as_completed

import game_of_life as life


def search(root: str, indices: range) -> life.Census:
    # Dask already runs a task on every core.
    return life.census(root, len(indices), start=indices.start, threads=1)


def census(client: Client, root: str, soups: int, shard_size: int = 100_000) -> life.Census:
    shards = [range(start, min(start + shard_size, soups)) for start in range(0, soups, shard_size)]
    finished = as_completed([client.submit(search, root, shard) for shard in shards])
    total: life.Census = next(finished).result()
    for shard in finished:
        total += shard.result()
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root")
    parser.add_argument("soups", type=int)
    parser.add_argument("output", help="the census file to write")
    parser.add_argument("--scheduler", help="its address; without one, a local cluster starts")
    arguments = parser.parse_args()
    if arguments.soups < 1:
        parser.error("a census needs at least 1 soup")
    with Client(arguments.scheduler) as client:
        census(client, arguments.root, arguments.soups).save(arguments.output)


if __name__ == "__main__":
    main()
