import errno
import pickle
from pathlib import Path

import pytest

import game_of_life as life

DYING = "@RULE Maze\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,0\n"


def test_a_pickle_of_an_earlier_release_opens_whole():
    things = pickle.loads((Path(__file__).parent / "stored/things.pickle").read_bytes())
    patterns = [things[name] for name in ("gun", "own rule", "marks")]
    assert [(it.population, it.rule) for it in patterns] == [
        (166_666_666_713, "B3/S23"),
        (79, "Parity"),
        (15, "LifeHistory"),
    ]
    assert things["census"].counts["xs4_33"] == 301


@pytest.mark.parametrize("name", ["Maze", "Mine"])
def test_a_pickle_carries_an_installed_rule(name, tmp_path, monkeypatch):
    (tmp_path / f"{name}.rule").write_text(DYING.replace("Maze", name))
    monkeypatch.setenv("LIFE_RULES", str(tmp_path))
    pattern = life.Pattern("o2b2o!", rule=name)
    stored = pickle.dumps(pattern)
    monkeypatch.delenv("LIFE_RULES")
    assert pickle.loads(stored) == pattern
    assert pickle.loads(stored)[1].population == 2


def test_an_error_of_the_system_has_its_number_and_its_file(tmp_path):
    path = str(tmp_path / "missing/file")
    for call in life.load, life.Census.load, life.Pattern("o!").save, life.census("k_a", 1).save:
        with pytest.raises(FileNotFoundError) as caught:
            call(path)
        assert (caught.value.errno, caught.value.filename) == (errno.ENOENT, path)


def test_a_census_is_replaced_only_by_one_that_has_its_soups(tmp_path):
    first, second = life.census("k_a", 1), life.census("k_b", 1)
    first.save(tmp_path / "census")
    with pytest.raises(ValueError, match="would be lost"):
        second.save(tmp_path / "census")
    (first + second).save(tmp_path / "census")
    assert life.Census.load(tmp_path / "census").searched == [("k_a", range(1)), ("k_b", range(1))]
