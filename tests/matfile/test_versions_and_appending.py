"""`save`'s flags. SciPy, mat-io and the bytes that "MAT-File Format" specifies are the witnesses."""

import sys
import warnings

import numpy as np
import pytest
import scipy.io
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st
from test_mat_values import assert_identical, containers, leaves, names

from nntoolbox import Cell, Struct, configure, fitnet, release
from nntoolbox.core.arrays import INT64
from nntoolbox.core.errors import FileFormatError, ToolboxError
from nntoolbox.core.workspace import current
from nntoolbox.matfile import elements, load, save, save_as
from nntoolbox.matlab.values import field_names, no_structs

with warnings.catch_warnings(action="ignore"):  # mat-io sets an option that pandas deprecates
    import matio

HEADER = b"MATLAB 5.0 MAT-file".ljust(116) + bytes(8) + b"\0\1IM"
VERSIONS = ["4", "6", "7", "7.3"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "lab.mat"


def test_appending_keeps_the_bytes_of_what_cannot_be_loaded(path):
    kept = [
        elements.sparse(scipy.sparse.eye_array(3), "S"),
        elements._array(elements.ArrayClass.FUNCTION, (1, 1), [elements.structs([], [], (1, 1))], "f"),
        elements.structs(["n"], [elements.numbers(np.eye(1))], (1, 1), "o", "polynom"),
        elements.cells([elements.numbers(np.eye(1))] * 2, (1, 1, 2), "c"),
    ]
    path.write_bytes(HEADER + b"".join(kept) + elements.numbers(np.eye(2), "z"))
    save_as(path, {"z": 1.0, "new": "text"}, append=True)
    assert path.read_bytes()[128:].startswith(b"".join(kept))
    assert [name for name, _, _ in scipy.io.whosmat(path)] == ["S", "f", "o", "c", "z", "new"]
    assert load(path, "z", "new") == {"z": 1, "new": "text"}


@pytest.mark.parametrize("version", ["v7", "v7.3"])
def test_appending_keeps_matlabs_objects(path, version):
    words = np.array([["one", "two"]], dtype=np.dtypes.StringDType())
    matio.save_to_mat(path, {"x": np.eye(9), "words": words, "c": np.array([[1.0, "a"]], object)}, version=version)
    save_as(path, {"x": 2.0, "d": Cell(["b"])}, append=True)
    assert matio.load_from_mat(path)["words"].tolist() == [["one", "two"]]
    assert load(path) == {"x": 2, "words": Cell(["one", "two"]), "c": Cell([1, "a"]), "d": Cell(["b"])}


@pytest.mark.parametrize("version", VERSIONS[1:])
def test_appending_keeps_the_other_variables_python_types(path, version):
    save_as(path, {"sizes": [3, 1], "n": 3}, version=version)
    save_as(path, {"n": 2.5, "row": (1, 2)}, append=True)
    assert_identical(dict(sorted(load(path).items())), {"n": 2.5, "row": (1, 2), "sizes": [3, 1]})


def test_appending_does_not_revive_notes_that_another_program_outdated(path):
    save(path, n=3)
    scipy.io.savemat(path, {"n": 2.5, "nntoolbox_types": scipy.io.loadmat(path)["nntoolbox_types"]})
    save_as(path, {"z": 1.0}, append=True)
    assert load(path) == {"n": 2.5, "z": 1}


@pytest.mark.parametrize(("version", "major"), [("4", 0), ("6", 1), ("7", 1), ("7.3", 2)])
def test_a_file_has_the_version_asked_for_and_keeps_it(path, version, major):
    variables = {"a": np.eye(2), "b": 1 + 2j, "c": "café", "d": np.array([["a", "b"], ["c", "d"]]), "e": ""}
    save_as(path, variables | {"f": scipy.sparse.eye_array(2), "g": 0.0}, version=version, append=True)
    save_as(path, {"g": np.empty((0, 3))}, append=True)
    assert scipy.io.matlab.matfile_version(path)[0] == major
    assert_identical(dict(load(path, python_types=False)), variables | {"f": np.eye(2), "g": np.empty((0, 3))})


def test_version_6_has_neither_compression_nor_unicode(path):
    save_as(path, {"t": "abc"}, version="6")
    assert path.read_bytes()[128] == 14
    assert path.read_bytes().endswith(b"\4\0\0\0\6\0\0\0a\0b\0c\0\0\0")
    assert scipy.io.loadmat(path)["t"].item() == "abc"
    save_as(path, {"t": "abc"}, compress=False)
    assert path.read_bytes()[128] == 14


@settings(max_examples=60)
@given(st.dictionaries(names, st.recursive(leaves, containers, max_leaves=8), min_size=1, max_size=3))
def test_version_7_3_gives_back_what_version_7_does(path, variables):
    try:
        save_as(path, variables, version="7.3")
    except FileFormatError as error:
        assert "beyond 16 bits" in str(error) or "text of more than two dimensions" in str(error)
    else:
        assert_identical(dict(sorted(load(path).items())), dict(sorted(variables.items())))


@pytest.mark.parametrize("version", VERSIONS[1:])
def test_a_network_in_each_version(path, version):
    net = configure(fitnet(2), [1, 2, 3], [1, 2, 4])
    save_as(path, {"net": net}, version=version)
    assert load(path)["net"](2.5) == net(2.5)


@pytest.mark.parametrize(
    ("version", "value", "cause"),
    [
        *(
            ("4", x, "cannot hold x")
            for x in (Cell([1]), Struct(a=1), np.ones((2, 2, 2)), np.int8(1), "Сеть", fitnet())
        ),
        ("6", "😀", "cannot hold the character"),
        ("5", 1, "must be one of"),
    ],
)
def test_what_a_version_cannot_hold_is_refused(path, version, value, cause):
    with pytest.raises(ToolboxError, match=cause):
        save_as(path, {"x": value}, version=version)
    assert not path.exists()


def test_version_7_3_needs_its_extra(path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matio", None)
    with pytest.raises(FileFormatError, match="pip install mat-io"):
        save_as(path, {"x": 1}, version="7.3")


@pytest.mark.parametrize(
    ("content", "version", "cause"),
    [
        (b"1 2 3\n", "7", "numbers as text"),
        (HEADER + elements.numbers(np.eye(2), "x")[:-8], "7", "cut short"),
        (HEADER[:124] + b"\1\0MI", "7", "big-endian"),
        (HEADER, "4", "not of version 4"),
    ],
)
def test_a_refused_append_changes_nothing(path, content, version, cause):
    path.write_bytes(content)
    with pytest.raises(FileFormatError, match=f"save: .*lab.mat.*{cause}"):
        save_as(path, {"z": 1}, version=version, append=True)
    assert path.read_bytes() == content


def test_scripts_get_int64_with_its_mark_and_every_digit(path):
    big = np.array([[2**62 + 1]], INT64)
    save(path, n=big, s=Struct(c=Cell.from_objects(np.fromiter([big], object)[None])), own=np.arange(4).reshape(2, 2))
    saved = load(path, python_types=False)
    for found in (saved["n"], saved["s"].c[0]):
        assert (found.item(), found.dtype.metadata) == (2**62 + 1, INT64.metadata)
    assert ("own", (2, 2), "int64") in scipy.io.whosmat(path)
    assert load(path)["own"].dtype.metadata is None


def test_a_script_notes_no_python_types_but_still_a_networks_release(path):
    with release("R13"):
        net = fitnet()
    current().is_script = True
    save_as(path, {"z": 1, "s": Struct(row=[1, 2], one=np.ones((1, 1), np.int8))})
    assert [name for name, _, _ in scipy.io.whosmat(path)] == ["z", "s"]
    save_as(path, {"nets": ["old", net]}, append=True)
    assert load(path)["nets"][1].version == 4


@pytest.mark.parametrize("version", VERSIONS[1:])
def test_an_empty_struct_array_keeps_its_fields(path, version):
    save_as(path, {"s": Struct(runs=no_structs(["b", "a"], (0, 3)))}, version=version)
    runs = load(path)["s"].runs
    assert (runs.shape, field_names(runs)) == ((0, 3), ["b", "a"])


def test_scipy_agrees_on_the_fields_of_an_empty_struct_array(path):
    scipy.io.savemat(path, {"s": np.empty((0, 1), [("b", object), ("a", object)])})
    save(path, s=load(path)["s"])
    assert scipy.io.loadmat(path)["s"].dtype.names == ("b", "a")
