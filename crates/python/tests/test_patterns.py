import pickle
from pathlib import Path

import numpy as np
import pytest

import game_of_life as life

GLIDER = life.Pattern("bo$2bo$3o!")
STORED = Path(__file__).parent / "version-1.pickle"


def test_patterns_are_values_whatever_their_generation():
    same = GLIDER[4 * 10**30].move(-(10**30), -(10**30))
    assert (same, hash(same), same.generation) == (GLIDER, hash(GLIDER), 4 * 10**30)
    assert len({GLIDER, same, GLIDER.move(1, 0), life.Pattern("bo$2bo$3o!", "B36/S23")}) == 3
    assert GLIDER[np.int8(4)].bounds == (1, 1, 3, 3)


def test_an_empty_pattern_has_nothing():
    empty = life.Pattern()
    assert (bool(empty), empty.bounds, empty.objects()) == (False, None, [])
    assert (empty.cells().shape, empty.to_numpy().shape) == ((0, 2), (0, 0))
    assert empty == GLIDER - GLIDER == life.from_cells([]) == life.from_numpy(empty.to_numpy())


def test_turns_and_set_operations_agree_with_numpy():
    one, other = (life.soup(70, 9, seed=seed) for seed in (1, 2))
    a, b = one.to_numpy(), other.to_numpy()
    for pattern, array in [
        (one.rotate(90), np.rot90(a, -1)),
        (one.flip("x"), a[:, ::-1]),
        (one.flip("y"), a[::-1]),
        (one.crop(0, 0, 5, 4), a[:4, :5]),
        (one | other, a | b),
        (one & other, a & b),
        (one ^ other, a ^ b),
        (one - other, a > b),
    ]:
        assert pattern == life.from_numpy(array)


def test_states_and_marks_go_in_and_come_out(tmp_path):
    wire = life.from_cells([(-3, 2, 1), (-2, 2, 3)], "WireWorld")
    assert wire[1].cells(states=True).tolist() == [[-3, 2, 2], [-2, 2, 1]]
    wire.save(tmp_path / "wire.mc.gz")
    assert life.load(tmp_path / "wire.mc.gz") == wire == life.Pattern(wire.to_text())
    assert wire.states == {1: 1, 3: 1}
    assert list(life.soup(9, 9, seed=1, rule="WireWorld", states=3).states) == [1, 2]
    marked = life.Pattern("glider", "LifeHistory", marks=True)[8]
    assert (marked.to_numpy().max(), marked.identify().name) == (2, "glider")
    assert life.Pattern(marked.to_text()) == marked
    assert life.Pattern(marked.to_text(), marks=False).population == 5


def test_answers_have_the_keys_of_the_json():
    pulsar = life.Pattern("pulsar").identify(stats=True)
    assert (pulsar.kind, pulsar.mod, pulsar.stator, pulsar.lifespan) == ("oscillator", 3, 24, None)
    emitter = life.Pattern("puffer-train").identify(2**17).emitter
    assert (emitter.kind, emitter.period) == ("puffer", 140)
    assert life.Pattern("acorn").identify(10).generations == 10


def test_a_notebook_gets_a_picture():
    assert life.Pattern("gosper-glider-gun")[10**12]._repr_png_().startswith(b"\x89PNG")


def test_a_pattern_takes_another_rule_or_grid():
    assert GLIDER.with_rule("HighLife") == life.Pattern("bo$2bo$3o!", "B36/S23")
    assert GLIDER.with_rule("B3/S23:T10,8").identify().period == 160


def test_saving_warns_of_what_is_lost(tmp_path):
    with pytest.warns(UserWarning, match="rule"):
        life.Pattern("glider", "HighLife").save(tmp_path / "a.lif")


def test_doubtful_text_is_a_warning():
    with pytest.warns(UserWarning, match="pattern"):
        life.Pattern("x = 1, y = 1\no!\nx = 1, y = 1\no!")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: life.Pattern("x = 3, y = 3\nb?!"), "line 2"),
        (lambda: life.Pattern("o!", rule="B9"), "not a rule"),
        (lambda: life.Pattern("Gldier"), "did you mean 'glider'"),
        (lambda: life.Pattern(__file__), "load reads a file"),
        (lambda: life.Pattern("bug", rule="B3/S23:T2,2"), "11 columns"),
        (lambda: GLIDER[-1], "backwards"),
        (lambda: GLIDER.rotate(45), "multiple of 90"),
        (lambda: GLIDER.flip("z"), "axis"),
        (lambda: GLIDER.to_text("gif"), "formats"),
        (lambda: GLIDER | life.Pattern("o!", "B36/S23"), "their rules"),
        (lambda: GLIDER.move(2**62, 0).cells(), "2\\^60 from the origin"),
        (lambda: (GLIDER | GLIDER.move(10**6, 10**6)).to_numpy(), "too many"),
        (lambda: life.Pattern("gosper-glider-gun")[10**12].cells(), "too many"),
        (lambda: life.soup(-1, 3), "not from 0"),
        (lambda: life.from_numpy([[0, 2]]), "2 is not a state"),
        (lambda: life.Pattern("acorn").advance(9999, max_memory=1), "memory"),
        (lambda: life.census("k_a", 2) + life.census("k_a", 2, start=1), "overlap"),
    ],
)
def test_bad_input_is_a_value_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_other_faults_have_their_usual_types(tmp_path):
    with pytest.raises(FileNotFoundError, match="nothing.rle"):
        life.load(tmp_path / "nothing.rle")
    for call in [lambda: list(GLIDER), lambda: GLIDER[1.5], lambda: GLIDER | 1]:
        with pytest.raises(TypeError):
            call()


def samples():
    return [
        GLIDER[10**30],
        life.Pattern("glider", "LifeHistory:T9,8", marks=True)[5],
        life.from_numpy([[1, 2, 3]], "WireWorld"),
        life.census("k_a", 3, size=(9, 9)),
    ]


def test_pickles_of_today_and_of_version_1_open():
    for stored in [pickle.dumps(samples()), STORED.read_bytes()]:
        opened = pickle.loads(stored)
        assert (opened, opened[0].generation) == (samples(), 10**30)
