import shutil
from pathlib import Path

import numpy as np
import pytest

from core import InputError, read_credal

X = np.array([[-9.376, 1.25], [2.5, 3.0], [0.125, 4.5]])
Y = np.array([[0, 5 / 7, 0, 2 / 7 + 2e-15], [0, 0, 1, 0], [0, 0, 0, 1]])


@pytest.fixture
def folder(tmp_path):
    data = tmp_path / "dogs" / "data"
    data.mkdir(parents=True)
    np.savetxt(data / "X.csv", X, delimiter=";")
    np.savetxt(data / "y.csv", Y, delimiter=";")
    (data / "y_true.csv").write_text("0\n1\n1\n")
    (data / "classes.csv").write_text("1;Shetland Sheep Dog\n0;Welsh Corgi\n")
    return data


def test_a_folder_its_parent_and_a_zip_read_alike(folder, tmp_path):
    (folder / "X_512.csv").write_text("1;2\n")
    for path in (folder, folder.parent, shutil.make_archive(tmp_path / "all", "zip", tmp_path, "dogs")):
        data = read_credal(path)
        assert data.X.to_numpy().tolist() == X.tolist()
        assert data.labels.frame == ("Welsh Corgi", "Shetland Sheep Dog")
        assert data.labels.bel(["Welsh Corgi"]) == pytest.approx([5 / 7, 0, 0])
        assert list(data.y) == ["Welsh Corgi", *["Shetland Sheep Dog"] * 2]
        assert data.notes[0] == "The features are “X.csv” (in Python, features=). Left out: “X_512.csv”."


def test_names_and_true_classes_are_optional(folder):
    (folder / "y_true.csv").unlink()
    (folder / "classes.csv").unlink()
    data = read_credal(folder)
    assert (data.labels.frame, data.y) == (("0", "1"), None)


def test_a_gap_gets_the_median(folder):
    (folder / "X.csv").write_text("1,5;2\n;3\n4;5\n")
    with pytest.warns(UserWarning, match=r"X\.csv: Each gap .* line 2"):
        data = read_credal(folder)
    assert data.X.to_numpy().tolist() == [[1.5, 2], [2.75, 3], [4, 5]]
    assert data.items == list(data.X.index) == list(data.y.index) == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("y.csv", None, "no y.csv"),
        ("X.csv", None, "no X.csv"),
        ("y.csv", "0;1;0\n" * 3, r"y.csv: .*2\^M"),
        ("y.csv", "0;1;0;0\n" * 2, "X.csv: There are 3 rows, but y.csv has 2"),
        ("y.csv", "0;1;0;0\n0;0.5;0;0\n0;1;0;0\n", "y.csv: On line 2 the masses sum to 0.5"),
        ("y_true.csv", "1\n2\n1\n", "y_true.csv: On line 2.*from 0 to 1"),
        ("classes.csv", "0;a\n", "classes.csv: y.csv has 2 classes"),
        ("classes.csv", "0;a\n0;b\n", "classes.csv: On line 2"),
    ],
)
def test_a_refusal_names_the_file(folder, name, text, message):
    (folder / name).write_text(text) if text else (folder / name).unlink()
    with pytest.raises(ValueError, match=message):
        read_credal(folder)


@pytest.mark.parametrize("zipped", [False, True])
def test_one_of_several_datasets_is_chosen_by_its_folder(folder, tmp_path, zipped):
    shutil.copytree(folder.parent, tmp_path / "all" / "dogs")
    birds = shutil.copytree(folder.parent, tmp_path / "all" / "birds")
    (birds / "data" / "classes.csv").write_text("0;tit\n1;owl\n")
    path = shutil.make_archive(tmp_path / "main", "zip", tmp_path, "all") if zipped else tmp_path / "all"
    with pytest.raises(InputError, match=r"several datasets: “birds”.*“dogs”.*dataset="):
        read_credal(path)
    with pytest.raises(InputError, match="no dataset “cats”"):
        read_credal(path, dataset="cats")
    data = read_credal(path, dataset="birds")
    assert (data.name, data.labels.frame) == ("birds", ("tit", "owl"))


def test_other_features_are_chosen_by_their_file(folder):
    (folder / "X_512.csv").write_text("1;2;3\n4;5;6\n9;7;8\n")
    assert read_credal(folder, features="X_512.csv").X.to_numpy().tolist() == [[1, 2, 3], [4, 5, 6], [9, 7, 8]]
    with pytest.raises(InputError, match=r"no features “y\.csv”"):
        read_credal(folder, features="y.csv")
    (folder / "X.csv").rename(folder / "X_2.csv")
    with pytest.raises(InputError, match="Choose one"):
        read_credal(folder)


def test_the_template_called_classes_is_not_a_list_of_classes(folder):
    shutil.copy(Path(__file__).parents[3] / "dashboard" / "templates" / "classes.csv", folder)
    data = read_credal(folder)
    assert data.labels.frame == ("0", "1")
    assert "Left out “classes.csv”: it is a table" in data.notes[0]


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_class_names_are_read_in_the_given_encoding(folder):
    (folder / "classes.csv").write_text("0;кошка\n1;собака\n", encoding="cp1251")
    assert any(note.startswith("Warning: classes.csv: The file is not in UTF-8") for note in read_credal(folder).notes)
    assert read_credal(folder, encoding="cp1251").labels.frame == ("кошка", "собака")
