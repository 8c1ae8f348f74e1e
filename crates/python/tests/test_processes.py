import importlib.util
import multiprocessing
import os
import signal
import threading
from pathlib import Path

import dask
import numpy as np
import pytest
from distributed import Client, LocalCluster

import game_of_life as life

CHAOS = life.soup(2000, 2000, seed=1, rule="B2/S:T2000,2000")


@pytest.mark.parametrize(
    "call",
    [
        lambda: CHAOS[10**15],
        lambda: CHAOS.identify(10**15),
        lambda: life.census("k_a", 10**15),
        lambda: life.search(20, 20, 19),
        lambda: next(life.ships("c/19", width=9)),
        lambda: list(life.search_all(12, 12, period=1)),
        lambda: life.soup(60, 60, seed=1).predecessor(smallest=True),
        lambda: life.step(np.ones((200, 9, 9), int), 10**15, rule="B0/S"),
        lambda: life.step(CHAOS.to_numpy(), 10**15, rule="B2/S"),
    ],
)
def test_a_long_call_lets_other_threads_run_and_answers_ctrl_c(call):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        call()
    signal.signal(signal.SIGINT, previous)


INHERITED = []


def in_worker(start):
    return [pattern[50] for pattern in INHERITED], life.census("k_a", 20, start=start)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_go_on_from_a_pattern_whose_threads_they_lack(method):
    INHERITED[:] = [CHAOS.advance(50, threads=0)]
    with multiprocessing.get_context(method).Pool(2) as pool:
        results = pool.map_async(in_worker, [0, 20]).get(120)
    assert sum(census for _, census in results) == life.census("k_a", 40)
    assert results[0][0] == ([CHAOS[100]] if method == "fork" else [])


def test_the_dask_example_keeps_its_work_and_resumes(tmp_path):
    path = Path(__file__).parents[1] / "examples/dask_census.py"
    spec = importlib.util.spec_from_file_location("dask_census", path)
    example = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(example)
    search, is_mended, output = example.search, tmp_path / "mended", tmp_path / "census.tsv"

    def dying(root, indices):
        if 300 in indices and not is_mended.exists():
            os._exit(1)
        return search(root, indices)

    example.search = dying
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 0}),
        LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        with pytest.raises(FileNotFoundError):
            example.census(client, "k_a", 10**15, tmp_path / "missing/census.tsv")
        assert example.census(client, "k_a", 550, output, shard_size=100) > 0
        assert 100 < life.Census.load(output).soups < 550
        is_mended.touch()
        assert example.census(client, "k_a", 550, output, shard_size=70) == 0
    assert life.Census.load(output).searched == [("k_a", range(550))]
    assert output.read_text() == str(life.census("k_a", 550))


def test_an_interrupted_save_leaves_the_file_as_it_was(tmp_path):
    path = tmp_path / "large.rle.gz"
    path.write_text("before")
    large = life.soup(16000, 16000, seed=1)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        large.save(path)
    signal.signal(signal.SIGINT, previous)
    assert [(it, it.read_text()) for it in tmp_path.iterdir()] == [(path, "before")]
