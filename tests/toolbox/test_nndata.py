"""The data functions, the derivatives of processing, pruning, and designs from data with NaN."""

import numpy as np
import pytest
from scipy import signal

import nntoolbox
from nntoolbox import *
from nntoolbox.core.errors import ToolboxError, ToolboxWarning
from nntoolbox.translator import run

# Indexed (element, sample, signal, step).
BLOCK = np.random.default_rng(0).normal(size=(2, 3, 4, 5))
AXES = {"elements": 0, "samples": 1, "signals": 2, "timesteps": 3}


def cells(block):
    return Cell.from_rows([[block[:, :, i, j] for j in range(block.shape[3])] for i in range(block.shape[2])])


@pytest.mark.evidence("method", "get{name}", "set{name}", "cat{name}", "num{name}")
@pytest.mark.parametrize("name", AXES)
def test_each_dimension_is_an_axis_of_a_block(name):
    get, put, cat, count = (getattr(nntoolbox, verb + name) for verb in ("get", "set", "cat", "num"))
    axis, x = AXES[name], cells(BLOCK)
    assert get(x, [1, 0]) == cells(BLOCK.take([1, 0], axis))
    assert cat(x, cells(-BLOCK)) == cells(np.concatenate([BLOCK, -BLOCK], axis))
    assert np.all(count(x) == BLOCK.shape[axis])
    changed = BLOCK.copy()
    changed.swapaxes(0, axis)[1] *= -1
    assert put(x, 1, cells(-BLOCK.take([1], axis))) == cells(changed)
    assert x == cells(BLOCK)
    with pytest.raises(ToolboxError, match="there is no"):
        get(x, 5)


@pytest.mark.evidence(
    "method", "nnsize", "nndata", "cellmat", "extendts", "tapdelay", "nncell2mat", "numnan", "numfinite"
)
def test_sizes_and_steps():
    x = cells(BLOCK)
    assert nnsize(x, nargout=4)[1:] == (3, 5, 4)
    assert nndata([2] * 4, 3, 5, 7) == cellmat(4, 5, 2, 3, 7) == cells(np.full(BLOCK.shape, 7.0))
    longer = extendts(x, 6, np.nan)
    assert longer == cells(np.pad(BLOCK, [(0, 0)] * 3 + [(0, 1)], constant_values=np.nan))
    assert (numnan(longer), numfinite(longer), extendts(longer, 5)) == (24, 120, x)
    np.testing.assert_array_equal(tapdelay(x, 1, 4, [0, 3]), np.vstack([BLOCK[:, :, 1, 4], BLOCK[:, :, 1, 1]]))
    whole, heights, widths = nncell2mat(x, nargout=3)
    np.testing.assert_array_equal(whole, BLOCK.transpose(2, 0, 3, 1).reshape(8, 15))
    assert (heights.tolist(), widths.tolist()) == ([[2] * 4], [[3] * 5])


@pytest.mark.evidence("method", "nncorr")
def test_nncorr_is_scipys_correlation():
    a, b = BLOCK[:, 0, 0], BLOCK[:, 1, 0]
    full = signal.correlate(a[0], b[1])
    np.testing.assert_allclose(nncorr(con2seq(a), con2seq(b))[0, 1], [full])
    np.testing.assert_allclose(nncorr(a[0], b[1], 1, "unbiased"), [full[3:6] / [4, 5, 4]])
    np.testing.assert_allclose(nncorr(a[0], b[1], 5, "biased"), [np.pad(full, 1) / 5])
    assert nncorr(a[0], a[0], 0, "coeff").item() == pytest.approx(1)


@pytest.mark.evidence("method", "quant", "pnormc")
def test_quant_and_pnormc():
    assert quant([0.25, -0.25, 0.74, 1.3], 0.5).tolist() == [[0.5, -0.5, 0.5, 1.5]]
    np.testing.assert_allclose(np.linalg.norm(pnormc(BLOCK[0, 0], 9), axis=0), 9)


@pytest.mark.parametrize(
    "process", [mapminmax, mapstd, processpca, fixunknowns, removeconstantrows, removerows, lvqoutputs]
)
def test_the_derivatives_of_processing_match_differences(process):
    x = BLOCK[0, 0].copy()
    x[2], x[1, 0] = 3, np.nan if process is fixunknowns else 0
    y, ps = process(x, [1]) if process is removerows else process(x)
    for request, direction, at in ("dy_dx", "apply", x), ("dx_dy", "reverse", y):
        found = process(request, x, y, ps)
        for sample in range(5):
            moved = process(direction, at[:, [sample]] + np.c_[np.zeros(len(at)), 1e-6 * np.eye(len(at))], ps)
            np.testing.assert_allclose(found[sample], np.nan_to_num(moved[:, 1:] - moved[:, :1]) / 1e-6, atol=1e-6)
    np.testing.assert_array_equal(process("dx", x, [], ps)[:, :, 3], process("dy_dx", x, y, ps)[3])


@pytest.mark.evidence("method", "prune", "prunedata")
def test_pruning_keeps_what_the_other_parts_compute():
    net = network(2, 3, 1, [[1, 1], [1, 1], [0, 0]], [[0, 0, 0], [0, 0, 0], [1, 1, 0]], [1, 0, 1])
    net.inputs[1].size, net.layers[1].size, net.layers[2].size = 4, 2, 3
    net = setwb(net, np.arange(net.numWeightElements))
    pruned, *gone = prune(net, nargout=4)
    assert [numbers.tolist() for numbers in gone] == [[[1]]] * 3
    x = prunedata(*gone, Cell.from_rows([[np.empty((0, 5))], [BLOCK[0, 0]]]))
    np.testing.assert_allclose(pruned(x)[0], net.LW[2, 1] @ (net.IW[1, 1] @ BLOCK[0, 0] + net.b[1]) + net.b[2])


@pytest.mark.evidence("method", "newdtdnn")
def test_newdtdnn_delays_every_layer():
    net, x = newdtdnn([[-1, 1]], [1, 1], [[0, 1], [0, 2]], ["tansig", "purelin"]), BLOCK[0, 0, 0]
    hidden = np.tanh(signal.lfilter(net.IW[0, 0][0], 1, x) + net.b[0].item())
    expected = signal.lfilter(np.insert(net.LW[1, 0], 1, 0), 1, hidden) + net.b[1]
    np.testing.assert_allclose(cell2mat(net(con2seq(x))), expected)


@pytest.mark.parametrize("design", [newgrnn, newpnn, newrbe, newrb, solvelin])
def test_a_design_leaves_out_samples_with_nan(design):
    P, T = BLOCK[0, 0, :2].copy(), ind2vec([1, 2, 1, 2, 2])
    P[1, :2] = np.nan
    with pytest.warns(ToolboxWarning, match="2 of the 5 samples hold NaN.* Row 1 of P"):
        found = design(P, T)
    expected = design(P[:, 2:], T[:, 2:])
    np.testing.assert_array_equal(*(x if design is solvelin else getwb(x) for x in (found, expected)))
    with pytest.raises(ToolboxError, match="every sample holds NaN"):
        design(P[:, :2], T[:, :2])


def test_slips_that_matlab_runs_through_get_a_warning():
    with pytest.warns(ToolboxWarning, match="first is taken for the errors"):
        assert mse([1, 3], [[1], [2], [3]]) == 5
    with pytest.warns(ToolboxWarning, match="divided as one sample"):
        assert sum(part.size for part in dividerand(0.7, 0.15, 0.15, nargout=3)) == 1


def test_a_narx_network_with_no_external_input_is_pruned_to_a_nar():
    net = narxnet([1, 2], [1, 2], 2)
    data = Xs, _, _, Ts = preparets(net, nndata(0, 1, 20), [], nndata(1, 1, 20))
    net, *gone = prune(configure(net, Xs, Ts), nargout=4)
    Xs, Xi, Ai, Ts = prunedata(net, *gone, *data, nargout=4)
    assert (train(net, Xs, Ts, Xi, Ai).numInputs, net.input.feedbackOutput) == (1, 2)


@pytest.mark.evidence("method", "noloop")
def test_without_its_loop_a_narx_network_is_a_time_delay_network():
    x, t = con2seq(BLOCK[0, 0]), con2seq(BLOCK[0, 1])
    net = configure(noloop(narxnet()), x, t)
    assert net(x) == setwb(configure(timedelaynet(), x, t), getwb(net))(x)


def test_a_new_signal_keeps_its_own_number_of_elements():
    assert setsignals(Cell([[1, 2], [3, 4]]), 0, Cell([5, 6])) == Cell([5, 6])
    assert setsignals(Cell([5, 6]), 0, Cell([[1, 2], [3, 4]])) == Cell([[1, 2], [3, 4]])
    with pytest.raises(ToolboxError, match="must have the size of the signals"):
        setsignals(Cell([5, 6]), 0, Cell([1, 2, 3]))


def test_a_script_prunes_a_network_and_its_data(tmp_path):
    (tmp_path / "lab.m").write_text("""
        net = newlin([0 1], 1); net.numInputs = 2; net.IW{1} = 3;
        [small, pi, pl, po] = prune(net);
        y = cell2mat(small(prunedata(net, pi, pl, po, {2; zeros(0, 1)})));
        small = prune(net);
    """)
    found = run(tmp_path / "lab.m")
    assert (found["y"], found["pi"], found["small"].numInputs) == (6, 2, 1)


def test_a_closed_loops_input_has_no_signals_but_keeps_its_steps():
    none = cell(0, 4)
    made = gettimesteps(none, [0, 1]), cattimesteps(none, none), extendts(none, 9), nndata([], 1, 3), cellmat(0, 5)
    assert [each.shape for each in made] == [(0, 2), (0, 8), (0, 9), (0, 3), (0, 5)]
    for same in (
        catsamples(none, none),
        catsignals(none, none),
        getsamples(none, 0),
        getsignals(cells(BLOCK)[:, :4], []),
    ):
        assert same.shape == (0, 4)
