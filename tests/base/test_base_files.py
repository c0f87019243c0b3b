"""Data files as people save them give the right numbers, or an error that names the cause."""

from pathlib import Path

import numpy as np
import pytest
from base_helpers import in_empty_folder, script  # noqa: F401

from nntoolbox import Cell, matlab
from nntoolbox.core.errors import ToolboxError, ToolboxWarning
from nntoolbox.matlab.files.paths import delete_file
from nntoolbox.matlab.files.storage import load_variables, save_variables

NUMBERS = [[1.5, -2, 300], [4, 5.25, 6]]
CLEAN = "1.5,-2,3e2\n4,5.25,6\n"
READERS = ["load", "dlmread", "csvread", "importdata", "readmatrix", "xlsread"]
FORMS = {
    "commas": CLEAN.encode(),
    "semicolons": CLEAN.replace(",", ";").encode(),
    "tabs": CLEAN.replace(",", "\t").encode(),
    "aligned": b"  1.5   -2\t3e2 \n  4   5.25\t\t6\n",
    "comma and blank": CLEAN.replace(",", ", ").encode(),
    "Windows": CLEAN.replace("\n", "\r\n").encode() + b"\x1a",
    "old Mac": CLEAN.replace("\n", "\r").encode(),
    "no last line end": CLEAN.strip().encode(),
    "blank lines at the ends": f"\n{CLEAN}\n\n".encode(),
    "closing commas": CLEAN.replace("\n", ",\n").encode(),
    "closing semicolons": b"1.5 -2 3e2;\n4 5.25 6;\n",
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
}


def saved(content, name="data.txt"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_numbers(reader, form):
    assert getattr(matlab, reader)(saved(FORMS[form])).tolist() == NUMBERS


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("text", ["1,5;2\n3;4,25\n", "1,5\t2,5\n3,5\t4,5\n", "1,5 2,5\n3,5 4,5\n"])
def test_decimal_commas_are_refused(reader, text):
    with pytest.raises(ToolboxError, match=r"line 1 .*decimal comma"):
        getattr(matlab, reader)(saved(text))


@pytest.mark.parametrize("reader", READERS[1:])
def test_quoted_and_full_width_numbers(reader):
    assert getattr(matlab, reader)(saved('"1.5","-2"\n"３．５","4"\n')).tolist() == [[1.5, -2], [3.5, 4]]


def test_importdata_ends_at_closing_text():
    with pytest.warns(ToolboxWarning, match="line 4"):
        assert matlab.importdata(saved(f"{CLEAN}\n>> \n")).tolist() == NUMBERS


def test_one_bad_cell_does_not_make_a_column_of_labels():
    with pytest.raises(ToolboxError, match=r"line 2 .*'oops'"):
        matlab.importdata(saved("a,b,c\noops,2,3\n4,5,6\n7,8,9\n"))


def test_decimal_commas_can_be_asked_for():
    assert matlab.readmatrix(saved("a;b\n1,5;2\n3;4,25\n"), "DecimalSeparator", ",").tolist() == [[1.5, 2], [3, 4.25]]


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("cell", ["−3", "$3", "1'000"])
def test_numbers_in_another_spelling_are_refused(reader, cell):
    with pytest.raises(ToolboxError, match=r"line 2 .*plainly"):
        getattr(matlab, reader)(saved(f"1,2\n{cell},4\n"))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_title_rows(encoding):
    name = saved(f"Результаты измерений за 2019 год\n\nвысота,ширина,длина\n{CLEAN}".encode(encoding))
    imported = matlab.importdata(name)
    assert list(imported.colheaders) == ["высота", "ширина", "длина"]
    for numbers in (imported.data, matlab.readmatrix(name), matlab.xlsread(name), matlab.csvread(name, 3, 0)):
        assert numbers.tolist() == NUMBERS
    for reader in (matlab.load, matlab.csvread, matlab.dlmread):
        with pytest.raises(ToolboxError, match=r"line 1 .*not a number"):
            reader(name)


def test_text_columns():
    labelled = matlab.importdata(saved("a,1,2\nb,3,4\n"))
    assert (labelled.data.tolist(), list(labelled.rowheaders)) == ([[1, 2], [3, 4]], ["a", "b"])
    name = saved("1,2,setosa\n3,4,virginica\n")
    assert list(matlab.importdata(name)) == ["1,2,setosa", "3,4,virginica"]
    np.testing.assert_equal(matlab.readmatrix(name), [[1, 2, np.nan], [3, 4, np.nan]])


@pytest.mark.parametrize("mark", ",;\t")
def test_empty_cells(mark):
    name = saved("1,,3\n4,5,6\n,8,9\n".replace(",", mark))
    assert matlab.dlmread(name).tolist() == [[1, 0, 3], [4, 5, 6], [0, 8, 9]]
    for reader in (matlab.readmatrix, matlab.importdata, matlab.xlsread):
        np.testing.assert_equal(reader(name), [[1, np.nan, 3], [4, 5, 6], [np.nan, 8, 9]])
    with pytest.raises(ToolboxError, match=r"empty cell|line 2 .* has 3 numbers"):
        matlab.load(name)


def test_load_takes_comments_and_names_the_variable_after_the_file():
    assert load_variables(saved("% note\n1D1 2 % rest\n", "1st-set.dat"))["X1st_set"].tolist() == [[10, 2]]


def test_scanning_says_where_it_stopped():
    with pytest.warns(ToolboxWarning, match=r"line 2 .*'x 4'"):
        assert matlab.fscanf(matlab.fopen(saved("1 2\nx 4")), "%f").tolist() == [[1], [2]]
    with pytest.warns(ToolboxWarning, match="line 1"):
        matlab.textscan(matlab.fopen(saved("1;2\n")), "%f %f")
    with pytest.raises(ToolboxError, match="line 1 .* does not fit"):
        matlab.textread(saved("a b\n1 2\n"), "%f %f", nargout=2)


def test_lines_and_numbers_from_one_open_file():
    fid = matlab.fopen(saved("Größe\r\n1 2\r\n3 4\r\n".encode("utf-8-sig")), "rt")
    assert matlab.fgetl(fid) == "Größe"
    assert matlab.textscan(fid, "%f %f")[1].tolist() == [[2], [4]]
    assert matlab.feof(fid)


def test_failed_fopen_is_explained_where_it_is_used():
    with pytest.raises(ToolboxError, match=r"no file 'absent\.txt'"):
        matlab.fgetl(matlab.fopen("absent.txt"))


def test_windows_names():
    Path("Data").mkdir()
    saved(CLEAN, "Data/Set.TXT")
    assert matlab.load(".\\data\\set.txt").tolist() == NUMBERS
    assert matlab.dir("DATA\\*.txt", nargout=1).name == "Set.TXT"
    with pytest.raises(FileNotFoundError, match=r"'here\.txt' is here"):
        matlab.load("Users\\me\\" + saved(CLEAN, "here.txt"))


def test_added_folders_are_searched():
    matlab.mkdir("sets", "one")
    saved(CLEAN, "sets/one/a.txt")
    matlab.addpath(matlab.genpath("sets"))
    assert matlab.load("a.txt").tolist() == NUMBERS


def test_delete_takes_only_what_is_named():
    for name in ("a1.txt", "a2.txt", "a[1].txt", "b.txt"):
        saved("", name)
    delete_file("a[1].txt")
    delete_file("*2.txt")
    assert sorted(path.name for path in Path().iterdir()) == ["a1.txt", "b.txt"]


def test_save_and_load_in_a_script():
    found = script(
        "x = [1 2]; y1 = 'text'; y2 = {1, 'a'}; s.k = 3; save one x y*; z = true; save one z -append;"
        "save('two.mat', '-struct', 's'); clear; load one; load('TWO');"
    )
    assert set(found) == {"x", "y1", "y2", "z", "k"}
    assert (found["x"].tolist(), found["y1"], found["y2"][1], found["z"], found["k"]) == (
        [[1, 2]],
        "text",
        "a",
        True,
        3,
    )


def test_irises_load_by_both_of_their_names_unless_a_file_has_it():
    found = script("load iris_dataset; load fisheriris.mat")
    assert found["meas"][0].tolist() == found["irisInputs"][:, 0].tolist() == [5.1, 3.5, 1.4, 0.2]
    assert (found["species"][50], found["irisTargets"][:, 50].tolist()) == ("versicolor", [0, 1, 0])
    matlab.save("fisheriris", own=1)
    assert list(matlab.load("fisheriris")) == ["own"]


def test_save_by_hand_and_as_text():
    matlab.save("kept", x=[1, 2])
    matlab.save("kept.txt", "-ascii", x=[1, -0.5])
    assert matlab.load("kept").x.tolist() == [[1, 2]]
    assert Path("kept.txt").read_text() == "   1.0000000e+00  -5.0000000e-01\n"


def test_failed_save_leaves_the_old_file():
    saved("old", "kept.txt")
    with pytest.raises(ToolboxError, match="no variable 'y'"):
        save_variables({"x": 1.0}, "kept.txt", "y", "-ascii")
    with pytest.raises(ToolboxError, match="cell"):
        save_variables({"x": 1.0, "c": Cell([1])}, "kept.txt", "-ascii")
    assert Path("kept.txt").read_text() == "old"


def test_workspace_is_saved_without_its_functions():
    with pytest.warns(ToolboxWarning, match="f is left out"):
        save_variables({"x": 1.0, "f": abs})
    assert load_variables() == {"x": 1.0}


def test_written_text():
    matlab.csvwrite("a.csv", [1 / 3, 123456])
    matlab.writematrix([1 / 3, 2], "b", "Delimiter", "semi")
    assert (Path("a.csv").read_text(), Path("b.txt").read_text()) == ("0.33333,1.2346e+05\n", "0.333333333333333;2\n")


def test_text_that_comes_late_in_a_large_file_is_decoded(tmp_path):
    text = "1 2 3\n" * 50_000 + "итого\n"
    (tmp_path / "late.txt").write_bytes(text.encode())
    assert matlab.fileread(str(tmp_path / "late.txt")) == text
