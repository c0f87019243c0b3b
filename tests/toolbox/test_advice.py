"""What errors, warnings and help tell a user must be true, and readable in the user's language."""

import inspect
import re

import numpy as np
import pandas as pd
import pytest

import nntoolbox
from nntoolbox import *
from nntoolbox.translator import run


def test_no_signature_spells_out_the_types_behind_an_alias():
    functions = (getattr(nntoolbox, name) for name in nntoolbox.__all__)
    assert [f.__name__ for f in functions if inspect.isfunction(f) and "numpy._" in str(inspect.signature(f))] == []


def test_rows_of_different_lengths_are_not_told_to_transpose():
    with pytest.raises(ValueError, match=r"one column per sample\.$"):
        train(fitnet(2), [1, 2, 3], [1, 2])


@pytest.mark.filterwarnings("error")
def test_a_division_by_masks_is_not_taken_for_stale_indices():
    net, x = fitnet(2), np.arange(10.0)
    net.divideFcn = "divideind"
    net.divideParam = Struct(trainInd=x < 7, valInd=x >= 7)
    _, tr = train(net, x, x)
    assert tr.valInd.tolist() == [7, 8, 9]


@pytest.mark.filterwarnings("error")
def test_a_weights_initialiser_that_its_layer_overrules_is_pointed_out_once():
    net = newff([[0, 1]], [3, 1])
    net.inputWeights[0, 0].initFcn = "rands"
    with pytest.warns(UserWarning, match=r"net.layers\[0\].initFcn is initnw.*rands.*'initwb'"):
        warned = init(net)
    init(warned)
    net.layers[0].initFcn = "initwb"
    rng(0)
    assert init(net).IW[0, 0][0, 0] == pytest.approx(2 * 0.8147236863931789 - 1)


def test_cell_refuses_an_empty_size_among_others():
    # MATLAB: "Size inputs must be scalar."
    with pytest.raises(ValueError, match="one number for each dimension"):
        cell(2, [])
    assert cell(2, 3, 1).shape == (2, 3)


def test_tonndata_takes_a_frame_whose_samples_are_said_to_be_rows():
    frame = pd.DataFrame({"a": [1, 2, 3], "b": [4, 5, 6]})
    assert tonndata(frame, False) == Cell([[1, 4], [2, 5], [3, 6]])
    with pytest.raises(ValueError, match="named columns"):
        tonndata(frame)


def test_a_frame_with_missing_values_is_told_how_to_mark_them():
    with pytest.raises(TypeError, match=r"na_value=np\.nan"):
        minmax(pd.DataFrame({"a": [1, None], "b": [2, 3]}, dtype="Float64").T)


def test_an_output_is_not_overwritten_by_the_next_call():
    for net in (configure(fitnet(2), [0, 1], [3, 9]), newlind([0, 1], [3, 9])):
        first = net([0.2])
        kept = first.item()
        net([0.9])
        assert first.item() == kept


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("dividerand(9, -1, 1, 1)", "got [-1 1 1]."),
        ("maxlinlr([1 2], [3 4])", "got [3 4]."),
        ("regression([1 2], [1 2], [3 4])", "got [3 4]."),
        ("mse([1 2], [1 2], 'normalization', [3 4])", "got [3 4]."),
        ("net = fitnet(2); net.layers{1}.transferFcn = @(n) n;", "your anonymous function"),
    ],
)
def test_a_script_sees_a_wrong_value_as_it_wrote_it(tmp_path, line, shown):
    (script := tmp_path / "wrong.m").write_text(line)
    with pytest.raises(Exception, match=re.escape(shown)):
        run(script)
