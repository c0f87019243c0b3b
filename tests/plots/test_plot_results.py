"""Plots of training and its results: each shows the numbers that it was given, where a reader expects them."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import *
from nntoolbox import matlab
from nntoolbox.core.errors import ToolboxError
from nntoolbox.core.workspace import Workspace, entered


def line_named(ax, name):
    (line,) = (line for line in ax.lines if line.get_label() == name)
    return line


def legend_of(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_plotperform_marks_the_best_validation_epoch():
    tr = Struct(epoch=[0, 1, 2], perf=[4, 2, 1], vperf=[5, 3, 4], tperf=[np.nan] * 3, best_epoch=1, goal=0.001)
    (ax,) = plotperform(tr).axes
    assert ax.get_title() == "Best Validation Performance is 3 at epoch 1"
    assert legend_of(ax) == ["Train", "Validation", "Goal", "Best"]
    assert line_named(ax, "Best").get_xydata().tolist() == [[1, 3]]
    assert ax.get_yscale() == "log"
    assert ax.get_ylim()[0] <= 0.001


@pytest.mark.parametrize("plot", [plotperform, plotperf, plottrainstate])
@pytest.mark.parametrize("perf", [[0], [1, 0], [1, 1e150, 1e300, np.inf, np.nan], [np.nan]])
def test_a_record_that_ends_at_once_in_zero_or_in_overflow_is_drawn(plot, perf):
    figure = plot(Struct(epoch=np.arange(len(perf)), perf=perf, gradient=perf))
    figure.draw_without_rendering()
    assert np.isfinite(figure.axes[0].get_ylim()).all()


def test_plottrainstate_has_a_panel_for_each_of_the_trainers_states():
    net = feedforwardnet(2)
    net.trainParam.epochs = 3
    _, tr = train(net, rand(1, 30), rand(1, 30))
    panels = plottrainstate(tr).axes
    assert [ax.get_ylabel() for ax in panels] == ["gradient", "mu", "val_fail"]
    assert_array_equal(panels[1].lines[0].get_ydata(), tr.mu)


@pytest.mark.evidence("method", "plotregression", "postreg")
def test_regression_plots_agree_with_polyfit():
    t = rand(1, 30)
    y = 2 * t - 1 + 0.1 * randn(1, 30)
    slope, offset = np.polyfit(t[0], y[0], 1)
    assert_allclose(postreg(y, t), [slope, offset, np.corrcoef(t, y)[0, 1]])
    full, empty = plotregression(t, y, "All", [], [], "Test").axes
    x, fitted = line_named(full, "Fit").get_data()
    assert_allclose(fitted, slope * x + offset)
    assert empty.texts[0].get_text() == "No samples"


def test_postreg_can_leave_out_the_plot():
    assert postreg([3, 5, 7], [1, 2, 3], "hide") == (2, 1, 1)
    assert not plt.get_fignums()


@pytest.mark.evidence("method", "plotfit")
def test_plotfit_shows_the_networks_function_and_errors():
    upper_and_lower = plt.subplots(2)[1]
    plotfit(newlind([0, 1], [1, 3]), [0, 1, 2], [1, 3, 6], ax=upper_and_lower)
    x, y = line_named(upper_and_lower[0], "Fit").get_data()
    assert_allclose(y, 2 * x + 1)
    assert_allclose(upper_and_lower[1].lines[1].get_ydata(), [0, 0, 1], atol=1e-12)


def test_plotfit_of_several_inputs_explains_itself():
    assert "single input" in plotfit(newlind(np.eye(2), [1, 2]), np.eye(2), [1, 2]).axes[0].texts[0].get_text()


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=20), st.integers(1, 30))
def test_the_error_histogram_counts_every_error(errors, bins):
    steps = ploterrhist(errors, "A", [*errors, np.nan], "B", "bins", bins).axes[0].patches
    assert steps[-1].get_data().values.sum() == 2 * len(errors)


@pytest.mark.evidence("method", "plotconfusion")
def test_confusion_has_a_column_per_target_and_a_row_per_output():
    (ax,) = plotconfusion(ind2vec([1, 1, 1, 2]), ind2vec([1, 2, 2, 2])).axes
    cells = {text.get_position(): text.get_text() for text in ax.texts}
    assert (cells[0, 1], cells[1, 0]) == ("2\n50.0%", "0\n0.0%")
    assert (cells[0, 2], cells[2, 0], cells[2, 2]) == ("33.3%", "100.0%", "50.0%")


def test_class_numbers_are_not_silently_taken_as_two_classes():
    assert plotconfusion([1, 2, 3, 3], [1, 3, 2, 1]).axes[0].texts[-1].get_text().startswith("25.0%")
    with pytest.raises(ToolboxError, match="ind2vec"):
        plotroc([1, 2, 3], [1, 2, 3])


@pytest.mark.evidence("method", "plotroc")
def test_the_area_under_the_roc_is_the_share_of_pairs_in_the_right_order():
    t = rand(1, 40)[0] > 0.5
    y = (0.3 * t + 0.7 * rand(1, 40)[0]).round(1)
    pairs = np.sign(y[t][:, None] - y[~t])
    assert legend_of(plotroc(t, y).axes[0]) == [f"Class 1 (AUC {(pairs.mean() + 1) / 2:.3f})"]


@pytest.mark.evidence("method", "plotinerrcorr")
def test_correlations_agree_with_numpys():
    x, e = randn(2, 50)
    heights = [bar.get_height() for bar in plotinerrcorr(con2seq(x), con2seq(e)).axes[0].patches]
    assert_allclose(heights, np.correlate(e, x, "full")[29:70] / (50 - abs(np.arange(-20, 21))))


def test_plotresponse_takes_masked_groups_and_an_output_index():
    nan, y = np.nan, con2seq([[0, 0, 0], [4, 5, 6]])
    first, second = con2seq([[0, 0, nan], [1, 2, nan]]), con2seq([[nan, nan, 0], [nan, nan, 3]])
    ax = plotresponse(first, "Training", second, "Test", y, "outputIndex", 2).gca()
    assert line_named(ax, "Test Targets").get_xydata().tolist() == [[3, 3]]
    assert line_named(ax, "Response").get_ydata().tolist() == [4, 5, 6]


def test_a_report_never_draws_over_another_plot_and_reuses_its_own_figure():
    line, tr = matlab.plot([1, 2]), Struct(perf=[2, 1])
    matlab.hold("on")
    figure = plotperform(tr)
    assert line.Parent.Children == line
    assert plotperform(tr) is figure
    assert len(plt.get_fignums()) == 2


def test_a_report_fills_an_empty_subplot():
    panel = matlab.subplot(1, 2, 2)
    plotperform(Struct(perf=[2, 1]))
    assert panel.artist.get_xlabel() == "1 Epoch"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plotperform(newlin([0, 1], 1)), "training record"),
        (lambda: plotperform(Struct(perf=[1]), ax=3), "matplotlib axes"),
        (lambda: plotregression([1, 2]), "the targets and the outputs"),
        (lambda: plotregression([1, 2], [[1], [2]]), "Transpose"),
        (lambda: postreg([[1], [2]], [[1], [2]]), r"pass A\.T"),
        (lambda: plotconfusion(np.ones((150, 3)), np.ones((150, 3))), "samples are in rows"),
        (lambda: plotresponse(Cell([1, 2]), Cell([1])), "2 and 1 steps"),
        (lambda: ploterrcorr(Cell([1, 2]), outputIndex=2), "from 1 to 1"),
        (lambda: ploterrcorr(Cell([1, 2]), "lags", 2), "'outputIndex'"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_no_figure(call, message):
    with pytest.raises(ToolboxError, match=message):
        call()
    assert not plt.get_fignums()


def test_every_concurrent_series_counts_in_a_correlation():
    bars = ploterrcorr(Cell([[[1, 3]], [[1, 5]]])).axes[0].patches
    assert [bar.get_height() for bar in bars] == [(1 + 15) / 2, (1 + 9 + 1 + 25) / 4, (1 + 15) / 2]


def test_a_script_is_told_how_to_transpose_in_its_own_syntax():
    with entered(Workspace(is_script=True)), pytest.raises(ToolboxError, match="pass A' and T'"):
        postreg([[1], [2]], [[1], [2]])
