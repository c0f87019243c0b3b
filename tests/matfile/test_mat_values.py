"""Numbers, text, cells and structs through MAT-files."""

import struct

import numpy as np
import pytest
import scipy.io
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from nntoolbox import Cell, Struct, StructArray, cell
from nntoolbox.matfile import elements, load, save
from nntoolbox.processing.processes import removeconstantrows


def mixes_ints_and_floats(items):
    """Such a list is one matrix of doubles, so its ints come back as equal floats."""
    return {type(number) for item in items for number in (item if type(item) is list else [item])} == {int, float}


def assert_identical(got, want):
    assert type(got) is type(want)
    if isinstance(want, np.ndarray | np.generic):
        np.testing.assert_array_equal(got, want, strict=True)
    elif isinstance(want, Struct | dict):
        assert list(got) == list(want)
        for name in want:
            assert_identical(got[name], want[name])
    elif isinstance(want, list | tuple) and mixes_ints_and_floats(want):
        np.testing.assert_equal(got, want)
    elif isinstance(want, Cell | list | tuple):
        assert getattr(got, "shape", None) == getattr(want, "shape", None)
        for left, right in zip(got, want, strict=True):
            assert_identical(left, right)
    else:
        assert got == want or (got != got and want != want)


names = st.from_regex(r"[A-Za-z][A-Za-z0-9_]{0,62}", fullmatch=True)
shapes = arrays.array_shapes(min_dims=0, max_dims=3, min_side=0, max_side=3)
dtypes = st.sampled_from(["f8", "f4", "f2", "?", "i1", "u2", "i4", "i8", "u8", "c8", "c16"])
leaves = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-(2**63), 2**64 - 1),
    st.floats(),
    st.complex_numbers(allow_nan=False),
    st.text(),
    arrays.arrays(dtypes, shapes),
    # Valid Unicode only: save refuses a lone surrogate.
    *(arrays.arrays(f"U{n}", shapes, elements=st.text(max_size=n).map(lambda text: text.rstrip("\0"))) for n in (1, 3)),
    st.builds(range, st.integers(0, 4)),
    st.builds(np.float32, st.integers(0, 4)),
)


def cell_of(items):
    return Cell.from_objects(np.fromiter(items, object, len(items)).reshape(-1, 2 - len(items) % 2))


def containers(inner):
    fields = st.dictionaries(names, inner, max_size=3)
    lists = st.lists(inner, max_size=4)
    in_cells = st.lists(inner.filter(lambda item: not isinstance(item, bool | float | complex)), max_size=4)
    struct_arrays = lists.map(lambda items: StructArray([Struct(x=item, y=1.0) for item in items]))
    return st.one_of(fields, fields.map(Struct), lists, lists.map(tuple), in_cells.map(cell_of), struct_arrays)


@given(st.dictionaries(names, st.recursive(leaves, containers, max_leaves=8), max_size=4))
def test_whatever_python_saved_comes_back_exactly(tmp_path, variables):
    save(tmp_path / "a.mat", **variables)
    assert_identical(dict(load(tmp_path / "a.mat")), variables)


def test_scripts_get_matlabs_view(tmp_path):
    save(tmp_path / "a", n=3, row=[1, 2], flat=np.arange(2.0), one=np.ones((1, 1)), s={"names": ["a", "b"]}, no=None)
    expected = {
        "n": 3.0,
        "row": np.array([[1.0, 2.0]]),
        "flat": np.array([[0.0, 1.0]]),
        "one": 1.0,
        "s": Struct(names=Cell(["a", "b"])),
        "no": np.empty((0, 0)),
    }
    assert_identical(dict(load(tmp_path / "a", python_types=False)), expected)


@pytest.mark.evidence("method", "load")
@pytest.mark.parametrize("options", [{"format": "4"}, {"format": "5"}, {"do_compression": True}])
def test_files_of_other_programs(tmp_path, options):
    matrix = np.arange(6.0).reshape(2, 3)
    variables = {"m": matrix, "x": 2.5, "z": 1 + 2j, "t": "text", "rows": ["ab", "cd"]}
    scipy.io.savemat(tmp_path / "a.mat", variables | {"s": scipy.sparse.csc_array(matrix)}, **options)
    expected = variables | {"rows": np.array([["a", "b"], ["c", "d"]]), "s": matrix}
    assert_identical(dict(load(tmp_path / "a.mat")), expected)


@pytest.mark.parametrize(("order", "mark"), [("<", b"\0\1IM"), (">", b"\1\0MI")])
def test_doubles_stored_as_small_integers_in_either_byte_order(tmp_path, order, mark):
    def variable(name, flags, *parts):
        body = struct.pack(order + "10I8s", 6, 8, flags, 0, 5, 8, 1, 2, 1, 1, name)
        body += b"".join(struct.pack(order + "2I2H4x", 4, 4, *part) for part in parts)
        return struct.pack(order + "2I", 14, len(body)) + body

    content = variable(b"x", 6, (1, 300)) + variable(b"z", 0x806, (1, 2), (3, 4)) + variable(b"t", 4, (0x414, 0x430))
    (tmp_path / "a.mat").write_bytes(b"MATLAB 5.0 MAT-file".ljust(124) + mark + content)
    expected = {"x": np.array([[1.0, 300]]), "z": np.array([[1 + 3j, 2 + 4j]]), "t": "Да"}
    assert_identical(dict(load(tmp_path / "a.mat")), expected)


@pytest.mark.filterwarnings("ignore:.*infer_string")
def test_version_7_3_gives_the_same_values(tmp_path):
    import matio

    inner = np.array([[np.eye(2), "b", {"n": 1.0}]], dtype=object)
    variables = {"m": np.arange(6.0).reshape(2, 3), "x": 2.5, "on": True, "t": "Сеть", "none": np.empty((0, 0))}
    matio.save_to_mat(tmp_path / "a.mat", variables | {"s": {"c": inner, "w": scipy.sparse.csc_array(np.eye(2))}})
    expected = variables | {"s": Struct(c=Cell([np.eye(2), "b", Struct(n=1.0)]), w=np.eye(2))}
    assert_identical(dict(load(tmp_path / "a.mat")), dict(sorted(expected.items())))


def test_text_with_a_surrogate_pair_as_matlab_saves_it(tmp_path):
    data = elements._array(elements.ArrayClass.CHAR, (1, 3), [elements._data(17, "a😀".encode("utf-16-le"))], "t")
    (tmp_path / "a.mat").write_bytes(b"MATLAB 5.0 MAT-file".ljust(124) + b"\0\1IM" + data)
    assert load(tmp_path / "a.mat")["t"] == "a😀"


@pytest.mark.evidence("method", "save")
def test_scipy_sees_matlabs_types_and_no_other_variable(tmp_path):
    save(tmp_path / "a.mat", P=np.eye(2), c=Cell([[1, 2], "x"]), s=Struct(on=True, name="Сеть"))
    assert scipy.io.whosmat(tmp_path / "a.mat") == [
        ("P", (2, 2), "double"),
        ("c", (1, 2), "cell"),
        ("s", (1, 1), "struct"),
    ]
    assert scipy.io.loadmat(tmp_path / "a.mat", simplify_cells=True)["s"] == {"on": 1, "name": "Сеть"}


def test_row_indices_count_from_one_in_the_file_only_in_the_toolboxs_structs(tmp_path):
    _, ps = removeconstantrows([[1, 2], [7, 7], [3, 4]])
    save(tmp_path / "a.mat", ps=ps, mine=Struct(ps))
    raw = scipy.io.loadmat(tmp_path / "a.mat", simplify_cells=True)
    assert raw["ps"]["keep"].tolist() == [1, 3]
    assert raw["mine"]["keep"].tolist() == [0, 2]
    assert_identical(dict(load(tmp_path / "a.mat")), {"ps": ps, "mine": Struct(ps)})
    scipy.io.savemat(tmp_path / "b.mat", {"ps": raw["ps"]})
    assert load(tmp_path / "b.mat")["ps"].keep.tolist() == [0, 2]


def test_a_sequence_comes_back_as_one_array(tmp_path):
    sequence = Cell.from_signals([np.arange(rows * 120.0).reshape(rows, 40, 3) for rows in (2, 1)])
    save(tmp_path / "a.mat", X=sequence)
    assert scipy.io.loadmat(tmp_path / "a.mat")["X"][0, 1].tolist() == [[3, 4, 5], [123, 124, 125]]
    loaded = load(tmp_path / "a.mat")["X"]
    assert loaded == sequence
    assert loaded[0].base is loaded[4].base


@pytest.mark.parametrize("kind", [scipy.sparse.csr_matrix, scipy.sparse.coo_array])
def test_sparse_matrices(tmp_path, kind):
    save(tmp_path / "a.mat", s=kind(np.eye(3, dtype=int)))
    loaded = load(tmp_path / "a.mat")["s"]
    assert type(loaded) is kind
    assert_identical(loaded.toarray(), np.eye(3, dtype=int))


@pytest.mark.parametrize("shape", [(0, 0), (0, 5), (3, 0)])
def test_empty_cells_keep_their_shape(tmp_path, shape):
    save(tmp_path / "a.mat", c=cell(*shape))
    assert load(tmp_path / "a.mat")["c"].shape == shape


def test_choosing_variables(tmp_path):
    save(tmp_path / "a.mat", P1=1, P2=2, T=3, path=4)
    assert load(tmp_path / "a.mat", "P*", "path") == {"P1": 1, "P2": 2, "path": 4}
    with pytest.raises(ValueError, match=r"no variable 't'. Did you mean 'T'"):
        load(tmp_path / "a.mat", "t")
    with pytest.raises(KeyError, match="It holds: P1, P2, T, path"):
        load(tmp_path / "a.mat")["net"]
