"""Cells are values, and a data frame's named columns are never samples."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from nntoolbox import *
from nntoolbox.core.errors import SizeError
from nntoolbox.core.sequences import map_stacked

DERIVED = {
    "slice": lambda C: C[:3],
    "list": lambda C: C[[0, 1, 1]],
    "block": lambda C: C[:, :],
    "transpose": lambda C: C.T,
    "join": lambda C: C + Cell(["x"]),
    "stack": lambda C: Cell.concatenate([C, C], axis=0),
    "alone": lambda C: Cell.concatenate([C]),
}
ORIGINALS = {
    "mixed": lambda: Cell([np.ones((2, 1)), Struct(w=np.ones(2)), Cell([1, "a"]), "x"]),
    "sequence": lambda: con2seq(np.ones((2, 4))),
    "rows": lambda: num2cell(np.ones((2, 4))),
    "nested": lambda: Cell([np.ones((1, 1, 2)), np.ones((1, 1), complex), newlin([[0, 1]], 1).IW, "x"]),
}


def spoil(value):
    if isinstance(value, np.ndarray):
        value += 10
    elif isinstance(value, Cell | Struct):
        for item in vars(value).values() if isinstance(value, Struct) else value:
            spoil(item)


@pytest.mark.parametrize("make", ORIGINALS.values(), ids=ORIGINALS)
@pytest.mark.parametrize("derive", DERIVED.values(), ids=DERIVED)
def test_what_is_made_from_a_cell_shares_nothing_with_it(make, derive):
    original = make()
    if original.shape[0] > 1 and derive is DERIVED["join"]:
        original = original[0, :]
    before = original.copy()
    spoil(derive(original))
    assert original == before


def test_no_two_cells_hold_the_same_thing():
    C = cell(1, 3)
    assert C[0] is not C[1]
    C[:2] = Cell([Struct(n=1)])
    C[0].n = 2
    assert C[1].n == 1
    twice = Cell([1, "x"])[[0, 0]]
    twice[0][0, 0] = 5
    assert twice[1] == 1


def test_a_sequence_of_columns_stays_one_array():
    steps = Cell([[1, 2], [3, 4], [5, 6]])
    assert (steps[1:] + Cell([[7, 8]])).packed_signals[0].shape == (2, 3, 1)


def test_a_slice_of_a_networks_parts_still_reaches_the_network():
    net = feedforwardnet([2, 2])
    for layer in net.layers[:-1]:
        layer.transferFcn = "logsig"
    net.input.processParams[1:][0].ymin = 0
    assert [layer.transferFcn for layer in net.layers] == ["logsig", "logsig", "purelin"]
    assert net.input.processParams[1].ymin == 0


def test_a_transposed_struct_array_is_one():
    assert type(StructArray([Struct(n=1), Struct(n=2)]).T) is StructArray


@pytest.mark.parametrize(
    ("dim", "shape", "last"),
    # From Octave 7.3.
    [(1, (1, 3), [[3], [6]]), (2, (2, 1), [[4, 5, 6]]), (3, (2, 3), [[6]]), ([1, 2], (1, 1), [[1, 2, 3], [4, 5, 6]])],
)
def test_num2cell_keeps_the_dimensions_named(dim, shape, last):
    C = num2cell([[1, 2, 3], [4, 5, 6]], dim)
    assert (C.shape, C[-1].tolist()) == (shape, last)


def test_a_function_of_all_rows_of_a_sequence():
    data = Cell.concatenate([con2seq([[1, 2], [3, 4]]), con2seq([5, 6])], axis=0)
    expected = Cell.from_rows([[[1, 4], [2, 6]], [9, 12]])
    assert map_stacked(lambda x: x.cumsum(axis=0), data, "x") == expected
    with pytest.raises(SizeError, match="each row"):
        map_stacked(lambda x: x[:2], data, "x")


SQUARE = np.array([[1.0, 5, 2], [2, 3, 7], [4, 1, 3]])
ENTRIES = {
    "call": lambda x: newlind(SQUARE, [1, 2, 3])(x),
    "sim": lambda x: sim(newrbe(SQUARE, [1, 2, 3]), x),
    "train": lambda x: getwb(train(linearlayer(), x, [1, 2, 3])),
    "targets": lambda x: getwb(newlind(SQUARE, x)),
    "adapt": lambda x: getwb(adapt(linearlayer(), x, [1, 2, 3])),
    "configure": lambda x: configure(fitnet(2), x, [1, 2, 3]).input.range,
    "mapminmax": lambda x: mapminmax(x)[0],
    "minmax": minmax,
    "mse": lambda x: mse(fitnet(), x, SQUARE),
    "softmax": softmax,
    "vec2ind": vec2ind,
    "con2seq": lambda x: con2seq(x)[0],
    "Cell": lambda x: Cell([x])[0],
}


@pytest.mark.parametrize("entry", ENTRIES.values(), ids=ENTRIES)
@pytest.mark.parametrize("columns", [["age", "mass", "height"], [0, 1, "target"]])
def test_a_frames_named_columns_are_not_samples(entry, columns):
    frame = pd.DataFrame(SQUARE.T, columns=columns)
    with pytest.raises(ValueError, match=r"named columns.*frame\.T"):
        entry(frame)
    assert_array_equal(entry(frame.T), entry(SQUARE.T.copy().T))


def test_a_time_index_is_not_a_name():
    frame = pd.DataFrame(SQUARE.T, pd.date_range("2020", periods=3), ["a", "b", "c"])
    assert_array_equal(minmax(frame.T), minmax(SQUARE))
