"""Cut, foreign, damaged and oversized files, and saves that fail."""

import json
import os
import struct
import sys
import tracemalloc
import warnings
import zlib
from contextlib import suppress

import h5py
import numpy as np
import pytest
import scipy.io
import scipy.sparse
from hypothesis import given, settings
from hypothesis import strategies as st

from nntoolbox import Cell, Struct, StructArray
from nntoolbox.core.errors import FileFormatError, ToolboxError
from nntoolbox.matfile import elements, limits, load, notes, save
from nntoolbox.matfile.encoding import Location, encode

with warnings.catch_warnings(action="ignore"):  # mat-io sets an option that pandas deprecates
    import matio

HEADER = b"MATLAB 5.0 MAT-file".ljust(124) + b"\0\1IM"
GOOD = elements.numbers(np.eye(2), "good")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "lab.mat"


def compressed(data):
    packed = zlib.compress(data)
    return elements.tag(elements.COMPRESSED, len(packed)) + packed


def assert_refused_in_little_memory(path, cause):
    tracemalloc.start()
    try:
        with pytest.raises(FileFormatError, match=f"lab.mat.*{cause}"):
            load(path)["x"]
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "it is empty"),
        (b"MATLAB 5.0 MAT-file", "cut short"),
        (b"<!DOCTYPE html>" * 20, "not a MAT-file; it starts with b'<!DOCTYPE"),
        (b"PK\3\4" + bytes(200), "not a MAT-file"),
        (b"cos\nsystem\n(S'exit 1'\ntR.", "not a MAT-file"),
        (b"\0\0\0\x18ftypmp42" + bytes(200), "not a MAT-file; it starts"),
        (struct.pack("<5i", 0, 2**31 - 1, 2**31 - 1, 0, 2) + b"x\0" + bytes(80), "damaged one of MATLAB 4"),
        (bytes(4000), "not a MAT-file"),
        ("1 2 3".encode("utf-16-le"), "not a MAT-file"),
        (b"  1.0e+00  2.0e+00\n", "numbers as text"),
        (b"# Created by Octave 7.3.0\n", "save -v7"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM" + bytes(900), "damaged"),
        (b"MATLAB 5.0 MAT-file, nntoolbox format 3".ljust(124) + b"\0\1IM", "format 3.*Upgrade"),
    ],
)
def test_foreign_files(path, content, cause):
    path.write_bytes(content)
    assert_refused_in_little_memory(path, cause)


def test_a_saved_file_cut_anywhere_is_refused(path):
    save(path, P=np.eye(2), sizes=[1, 2], title="Lab")
    whole = path.read_bytes()
    for length in range(6, len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(FileFormatError, match="lab.mat: it is cut short"):
            load(path)


def test_a_changed_bit_never_gives_other_numbers(path):
    save(path, P=np.pi * np.eye(3))
    whole = path.read_bytes()
    for position in range(128, len(whole)):
        path.write_bytes(whole[:position] + bytes([whole[position] ^ 16]) + whole[position + 1 :])
        with suppress(FileFormatError):
            assert np.array_equal(load(path)["P"], np.pi * np.eye(3))


def nested(depth):
    data = elements.cells([], (0, 0))
    for _ in range(depth):
        data = elements.cells([data], (1, 1))
    return elements.cells([data], (1, 1), "x")


def resized(data, shape):
    return data[:32] + struct.pack("<2i", *shape) + data[40:]


HUGE = (2**31 - 1, 2**31 - 1)


@pytest.mark.parametrize(
    ("variable", "cause"),
    [
        (resized(elements.numbers(np.eye(2), "x"), HUGE), "limit of 2 GB"),
        (elements.characters("", HUGE, "x"), "limit of 2 GB"),
        (elements.sparse(scipy.sparse.csc_array((2**31 - 1, 9)), "x"), "limit of 2 GB"),
        (compressed(elements.tag(elements.MATRIX, 2**32 - 8) + elements.numbers(np.eye(2), "x")[8:]), "limit of 2 GB"),
        (compressed(elements.numbers(np.eye(2), "x") + bytes(50_000_000)), "not as long as it claims"),
        (elements.cells([], HUGE, "x"), "5,000,000 cells"),
        (elements.structs([], [], HUGE, "x"), "5,000,000 cells"),
        (elements.structs([], [], (1, 10**6), "x"), "1,000,000 structs without a field"),
        (elements.cells([], (2**31 - 1, 0), "x"), "5,000,000 cells"),
        (nested(2000), "nested more than 60"),
    ],
    ids=["numbers", "text", "sparse", "claimed", "unclaimed", "cell", "struct", "fieldless", "hollow", "deep"],
)
def test_oversized_variables(path, variable, cause):
    path.write_bytes(HEADER + variable + GOOD)
    assert_refused_in_little_memory(path, cause)
    assert load(path, "good")["good"].shape == (2, 2)


def test_a_type_code_that_would_crash_scipy_spoils_only_its_variable(path):
    data = bytearray(elements.numbers(np.eye(2), "x"))
    data[48] = 200
    path.write_bytes(HEADER + data + GOOD)
    assert_refused_in_little_memory(path, "damaged")
    assert load(path)["good"].shape == (2, 2)


def test_damage_late_in_a_long_sequence(path):
    data = bytearray(elements.sequence([np.ones((1, 100, 1))], "x"))
    data[-16] = 200
    path.write_bytes(HEADER + data)
    assert_refused_in_little_memory(path, "impossible type")


def test_sparse_rows_outside_the_matrix(path):
    path.write_bytes(HEADER + resized(elements.sparse(scipy.sparse.eye_array(90), "x"), (2, 90)))
    assert_refused_in_little_memory(path, "damaged")


MIXTURE = Struct(
    c=Cell(["x", [1, 2]]), s=scipy.sparse.eye_array(2), z=1j, t="Сеть", a=StructArray([Struct(n=1), Struct(n=True)])
)


@settings(max_examples=300)
@given(st.dictionaries(st.integers(0, 10_000), st.integers(0, 255), min_size=1, max_size=3))
def test_damage_gives_values_or_our_error(path, changes):
    data = bytearray(encode(MIXTURE, Location("x", "x"))[0])
    for position, byte in changes.items():
        data[position % len(data)] = byte
    path.write_bytes(HEADER + data)
    try:
        assert len(load(path)) <= 1
    except FileFormatError as error:
        assert "lab.mat" in str(error)


@pytest.mark.parametrize(("dtype", "cause"), [("a8", "names the type a8"), ("<U500000000", "limit of 2 GB")])
def test_damaged_notes(path, dtype, cause):
    text = json.dumps({"x": {"type": "array", "dtype": dtype, "shape": [4]}})
    noted = elements.characters(text, (1, len(text)), notes.NOTES)
    path.write_bytes(notes.header(2) + elements.numbers(np.eye(2), "x") + noted)
    assert_refused_in_little_memory(path, cause)


def test_a_function_handle_raises_only_when_used(path):
    handle = elements._array(elements.ArrayClass.FUNCTION, (1, 1), [elements.structs([], [], (1, 1))], "")
    path.write_bytes(HEADER + elements.structs(["f", "n"], [handle, elements.numbers(np.eye(1))], (1, 1), "s"))
    s = load(path)["s"]
    assert s.n == 1
    for use in (lambda: s.f(1), lambda: np.sin(s.f), lambda: save(path, s=s)):
        with pytest.raises(FileFormatError, match=r"s\.f in .*lab.mat: it is a function handle"):
            use()


@pytest.mark.parametrize("version", ["v7", "v7.3"])
def test_objects_need_mat_io_and_say_so(path, version, monkeypatch):
    words = np.array([["one", "two"]], dtype=np.dtypes.StringDType())
    matio.save_to_mat(path, {"x": words, "good": np.eye(2)}, version=version)
    assert load(path)["x"] == Cell(["one", "two"])
    monkeypatch.setitem(sys.modules, "matio", None)
    assert_refused_in_little_memory(path, "pip install mat-io")
    assert version == "v7.3" or load(path)["good"].shape == (2, 2)


def refer_to_itself(file):
    cell = file.create_dataset("x", (1, 1), h5py.ref_dtype)
    cell[0, 0] = cell.ref


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.create_dataset("x", (10**6, 10**6), "f8", chunks=(10, 10)), "limit of 2 GB"),
        (lambda file: file.create_dataset("x", (1, 1), "f8", external=[("other.bin", 0, 8)]), "another file"),
        (lambda file: file.update(x=h5py.ExternalLink("other.h5", "x")), "another file"),
        (refer_to_itself, "contain themselves"),
    ],
)
def test_bad_hdf5(path, spoil, cause):
    matio.save_to_mat(path, {"good": np.eye(2)}, version="v7.3")
    with h5py.File(path, "a") as file:
        spoil(file)
    assert_refused_in_little_memory(path, cause)


def test_cut_hdf5(path):
    matio.save_to_mat(path, {"x": np.eye(20)}, version="v7.3")
    path.write_bytes(path.read_bytes()[:-100])
    assert_refused_in_little_memory(path, "cut short")


def circular():
    items = ["a"]
    items.append(items)
    return items


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"s": Struct(f=np.sin)}, r"s\.f is a function \(sin\)"),
        ({"s": [1, {2}]}, r"s\[1\] is of type set"),
        ({"d": np.array(["2020"], "M8[Y]")}, "datetime64"),
        ({"n": 10**30}, "beyond 64 bits"),
        ({"t": "\ud800"}, "t holds text that is not valid Unicode"),
        ({"_x": 1}, "'_x' cannot name a variable"),
        ({"s": {"a b": 1}}, "'a b' cannot name a field of s"),
        ({"s": StructArray([Struct(a=1), Struct(b=1)])}, "same fields"),
        ({"c": circular()}, "contain themselves"),
        ({"x": np.broadcast_to(0.0, (10**6, 10**6))}, "limit of 2 GB"),
    ],
)
def test_a_refused_save_leaves_the_old_file(path, variables, cause):
    save(path, old=1)
    with pytest.raises(ToolboxError, match=cause):
        save(path, P=np.eye(2), **variables)
    assert load(path) == {"old": 1}
    assert os.listdir(path.parent) == ["lab.mat"]


def test_save_refuses_what_load_would(path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1000)
    with pytest.raises(FileFormatError, match="cannot write .*lab.mat.*limit"):
        save(path, a=np.eye(9), b=np.eye(9))


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_an_interrupted_save_leaves_the_old_file(path, monkeypatch, failure):
    def fail(descriptor):
        raise failure

    save(path, old=1)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(type(failure)):
        save(path, new=2)
    assert load(path) == {"old": 1}
    assert os.listdir(path.parent) == ["lab.mat"]


def test_saving_keeps_links_and_permissions(path):
    save(path, old=1)
    path.chmod(0o600)
    path.with_name("link.mat").symlink_to(path)
    save(path.with_name("link.mat"), new=2)
    assert load(path) == {"new": 2}
    assert path.stat().st_mode & 0o777 == 0o600


def test_errors_name_the_users_path(tmp_path):
    with pytest.raises(FileNotFoundError, match="missing/lab.mat'"):
        save(tmp_path / "missing" / "lab.mat", x=1)
    with pytest.raises(TypeError, match="with its name"):
        save(tmp_path / "lab.mat", np.eye(2))
