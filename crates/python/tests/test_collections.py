import itertools
import pickle

import pytest

import game_of_life as life

PNG = b"\x89PNG"


def test_a_file_of_many_patterns_is_read_one_by_one(tmp_path):
    path = tmp_path / "many.rle"
    path.write_text("x = 3, y = 1\n3o!\nx = 2, y = 2, rule = B36/S23\n2o$2o!\n")
    assert [(it.population, it.rule) for it in life.load_all(path)] == [
        (3, "B3/S23"),
        (4, "B36/S23"),
    ]
    assert life.load(path, index=1).rule == "B36/S23"
    with pytest.raises(ValueError, match="the last is 1"):
        life.load(path, index=2)
    with pytest.raises(FileNotFoundError):
        life.load_all(tmp_path / "missing.rle")


def test_a_census_is_a_sheet_and_no_pattern(tmp_path):
    census = life.census("k_reference", 3)
    assert census._repr_png_().startswith(PNG)
    census.save(tmp_path / "census.tsv")
    with pytest.raises(ValueError, match="Census.load"):
        life.load(tmp_path / "census.tsv")
    life.gallery(census).save(tmp_path / "all.rle")
    assert life.load(tmp_path / "all.rle")[1000].identify().kind == "settles"


def test_a_gallery_takes_only_its_limit_from_an_endless_stream(tmp_path):
    gallery = life.gallery(itertools.repeat(life.Pattern("long boat")), limit=3, theme="light")
    assert gallery.to_pattern().identify().parts == {"xs7_25ac": 3}
    gallery.save(tmp_path / "boats.svg")
    assert (tmp_path / "boats.svg").read_text().count("long boat") == 3


def test_names_take_spaces_or_hyphens():
    assert life.Pattern("Gosper glider gun") == life.Pattern("gosper-glider-gun")
    assert life.Pattern("long-boat").identify().name == "long boat"


def test_rules_are_text_with_neighbours():
    rule = life.Rule("23/3")
    assert rule == "B3/S23" and pickle.loads(pickle.dumps(rule)) == rule
    assert len(set(rule.neighbours())) == 102
    glider = life.Pattern("glider")
    stats = glider.identify(stats=True)
    for near in itertools.islice(life.Rule.between(stats.min_rule, stats.max_rule), 50):
        assert glider.with_rule(near).identify().apgcode == "xq4_153"
    with pytest.raises(ValueError, match="isotropic"):
        life.Rule("WireWorld").neighbours()


def test_orientations_come_once_each():
    counts = [len(life.Pattern(name).orientations()) for name in ["block", "boat", "glider"]]
    assert counts == [1, 4, 8]


def test_render_writes_each_kind_of_picture(tmp_path):
    glider = life.Pattern("glider")
    glider.render(tmp_path / "a.png", 4, size=(64, 48), theme="light", grid=True)
    glider.render(tmp_path / "a.gif", loop=True, fps=5)
    assert (tmp_path / "a.png").read_bytes()[16:24] == bytes([0, 0, 0, 64, 0, 0, 0, 48])
    assert (tmp_path / "a.gif").read_bytes().startswith(b"GIF89a")
    with pytest.raises(ValueError, match="picture format"):
        glider.render(tmp_path / "a.bmp")


def test_a_census_counts_any_iterable_of_soups():
    census = life.Census.of_soups(life.Pattern(text) for text in ["3o!", "4o!", "3o!"])
    assert census.counts == {"xp2_7": 2, "xs6_696": 1}
    assert census.samples["xs6_696"] == "1"
    with pytest.raises(ValueError, match="not a seed"):
        census.soup("1")
    with pytest.raises(TypeError):
        life.Census.of_soups([life.Pattern("3o!"), 5])
