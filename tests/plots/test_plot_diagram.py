"""The diagram of a network."""

from itertools import pairwise

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from nntoolbox import *
from nntoolbox import matlab
from nntoolbox.plots.diagram_layout import blocks_of, wires_of


@st.composite
def wirings(draw):
    inputs, layers = draw(st.integers(1, 3)), draw(st.integers(1, 4))
    shapes = (layers, 1), (layers, inputs), (layers, layers), (1, layers)
    return network(inputs, layers, *(draw(arrays(bool, shape)) for shape in shapes))


@given(wirings())
def test_every_connection_has_a_wire_and_none_crosses_a_block(net):
    blocks = blocks_of(net)
    wires = wires_of(blocks)
    assert len(wires) == net.inputConnect.sum() + net.layerConnect.sum() + net.outputConnect.sum()
    x, y = np.vstack([[np.inf, np.inf], *(np.linspace(*ends, 30) for wire in wires for ends in pairwise(wire))]).T
    for block in blocks.values():
        assert not (
            (x > block.left + 1e-9) & (x < block.right - 1e-9) & (abs(y - block.middle) < block.height / 2)
        ).any()


def test_the_diagram_names_sizes_functions_and_delays():
    texts = {text.get_text() for text in view(narxnet([0, 1, 2], [1, 3], 7)).axes[0].texts}
    assert {"7 tansig", "0:2", "1,3"} <= texts


def test_the_diagram_stays_out_of_a_scripts_way():
    matlab.figure(1)
    diagram = matlab.view(feedforwardnet(3))
    matlab.plot([1, 2])
    assert matlab.gcf() == 1 != diagram
    assert matlab.view(feedforwardnet(3)) == diagram
    assert matlab.view(feedforwardnet(4)) != diagram


def test_view_draws_in_given_axes():
    figure, ax = plt.subplots()
    assert view(perceptron(), ax=ax) is figure
    assert ax.patches


def test_view_of_a_number_points_to_the_other_view():
    with pytest.raises(TypeError, match=r"nntoolbox\.matlab\.view"):
        view(3)


def test_gensim_says_that_there_is_no_simulink(capsys):
    assert gensim(newlin([0, 1], 1), -1).axes[0].patches
    assert "no Simulink" in capsys.readouterr().out
