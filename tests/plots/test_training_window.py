"""The training window, as far as it needs no screen."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.backend_bases import MouseEvent
from numpy.testing import assert_allclose

from nntoolbox import *
from nntoolbox import Struct, plotperf, plotperform, plottrainstate
from nntoolbox.core.errors import ToolboxError, ToolboxWarning
from nntoolbox.core.workspace import Workspace, current, entered
from nntoolbox.drawing.screen import Screen
from nntoolbox.plots import training_window as window
from nntoolbox.plots.dashboard import STOP, stopping_rules
from nntoolbox.plots.training_plots import plot_names, training_plots
from nntoolbox.training import loop
from nntoolbox.training.watching import Trainings


@pytest.fixture(autouse=True)
def workspace():
    with entered(Workspace()) as made:
        yield made
    made.close()
    plt.close("all")


@pytest.fixture
def screen(monkeypatch):
    """Windows are made and filled as on a screen, but never rendered."""
    monkeypatch.setattr(window, "shows_windows", lambda: True)
    monkeypatch.setattr(Screen, "show", lambda self, figure: None)
    return current()[Screen]


def fitted(**parameters):
    x = np.linspace(0, 3, 40)[None]
    net = fitnet(2)
    for name, value in ({"epochs": 4} | parameters).items():
        net.trainParam[name] = value
    return x, np.sin(2 * x), *train(net, x, np.sin(2 * x))


def click(figure, caption):
    (ax,) = (ax for ax in figure.axes if [text.get_text() for text in ax.texts] == [caption])
    for name in ("button_press_event", "button_release_event"):
        figure.canvas.callbacks.process(name, MouseEvent(name, figure.canvas, *ax.transAxes.transform((0.5, 0.5)), 1))


@pytest.mark.evidence("method", "nntraintool")
def test_each_panel_has_its_own_samples_whatever_happens_after_training():
    x, t, net, tr = fitted()
    expected = [np.c_[t[0, own], net(x)[0, own]] for own in (tr.trainInd, tr.valInd, tr.testInd, slice(None))]
    x[:], t[:], net.b[1] = 0, 0, 5
    for change in ("tansig", "logsig"):
        for panel, points in zip(nntraintool("plotregression").axes, expected, strict=True):
            assert_allclose(panel.lines[0].get_xydata(), points)
        net.layers[0].transferFcn = change
    counts = [
        sum((p.get_data()[0] - p.get_data()[2]).sum() for p in ax.patches) for ax in nntraintool("ploterrhist").axes
    ]
    assert counts == [28, 6, 6, 40]
    with pytest.raises(ToolboxError, match="changed since"):
        nntraintool("plotfit")


def test_confusion_has_a_panel_for_each_set():
    x = rand(1, 40)
    t = np.vstack([x > 0.5, x <= 0.5])
    net, tr = train(patternnet(2), x, t)
    right = net(x).argmax(axis=0) == t.argmax(axis=0)
    shares = [f"{right[own].mean():.1%}" for own in (tr.trainInd, tr.valInd, tr.testInd, slice(None))]
    assert [ax.texts[-1].get_text() for ax in nntraintool("plotconfusion").axes] == shares


@pytest.mark.parametrize("kind", ["series", "map"])
def test_every_plot_of_a_network_is_drawn_aside(kind):
    if kind == "map":
        net, data = selforgmap([2, 2]), [rand(2, 10)]
    else:
        net = narxnet([1, 2], [1, 2], 2)
        x, xi, ai, t = preparets(net, con2seq(rand(1, 30)), [], con2seq(rand(1, 30)))
        data = [x, t, xi, ai]
    net.trainParam.epochs = 2
    train(net, *data)
    assert [name for name, _ in training_plots()] == list(net.plotFcns)
    assert not plt.get_fignums()


def test_the_last_trainings_plots_are_saved_with_their_options(tmp_path):
    net = newlin([[0, 1]], 1)
    net.trainParam.epochs, net.plotFcns = 2, ["ploterrhist", "plotmine"]
    net.plotParams[0].bins = 3
    with pytest.warns(ToolboxWarning, match="plotmine is left out"), window.training_window(tmp_path, "lab"):
        fitted()
        train(net, [0, 1], [1, 2])
        fitted(showWindow=False)
    assert [file.name for file in tmp_path.iterdir()] == ["lab-ploterrhist.png"]
    assert "3 Bins" in nntraintool("ploterrhist").axes[0].get_title()


def test_progress_toward_each_rule():
    limits = Struct(epochs=8, time=np.inf, goal=1e-4, max_fail=4)
    history = {"epoch": [0, 1, 2], "time": [0, 1, 2], "perf": [1, 0.5, 0.1], "vperf": [1, 2, 3], "val_fail": [0, 1, 2]}
    rules = stopping_rules({"trainParam": limits, "stop": "", **history})
    assert [rule.share for rule in rules] == [0.25, 0, 0.25, 0.5]
    assert [rule.caption for rule in stopping_rules(vars(fitted()[3])) if rule.is_met] == ["Epoch"]


def test_one_window_serves_every_training_and_is_never_a_figure(screen):
    own = plt.figure()
    fitted()
    figure = nntraintool()
    tr = fitted(epochs=2)[3]
    assert nntraintool() is figure
    assert_allclose(figure.axes[0].lines[0].get_ydata(), tr.perf)
    for _ in range(2):
        click(figure, "Regression")
    assert [len(aside.axes) for aside in screen.asides[1:]] == [4]
    assert (plt.get_fignums(), plt.gcf(), own.axes) == ([1], own, [])
    nntraintool("close")
    assert not screen.asides


def test_the_stop_button_ends_training_with_the_best_network(screen, monkeypatch):
    monkeypatch.setattr(loop, "_LOOK_AFTER_SECONDS", 0)
    figure = nntraintool()
    monkeypatch.setattr(Screen, "answer_events", lambda self: click(figure, "Stop Training"))
    x, t, net, tr = fitted(epochs=1000)
    assert (tr.stop, tr.num_epochs) == ("User stop.", 0)
    assert_allclose(mse(t[:, tr.valInd] - net(x)[:, tr.valInd]), tr.best_vperf)
    assert fitted(showWindow=False)[3].stop == "Maximum epoch reached."


def test_short_trainings_draw_nothing_until_there_is_time(screen):
    with window.training_window():
        fitted()
        fitted()
        assert not screen.asides
    assert len(screen.asides[0].axes) == 2 + len([*plot_names(current()[Trainings].last), STOP])


def test_a_training_that_ends_at_once_shows_its_one_point():
    fitted(goal=1e9)
    curve = nntraintool().axes[0]
    assert (curve.get_xlim(), curve.lines[0].get_marker()) == ((0, 1), ".")


def test_bad_commands_are_refused():
    with pytest.raises(ToolboxError, match="no training"):
        nntraintool("plotperform")
    with pytest.raises(ToolboxError, match="plotregression"):
        nntraintool("plotregresion")


def test_the_test_samples_keep_their_colour_without_validation():
    x, net = np.linspace(0, 3, 40), fitnet(2)
    net.divideParam.valRatio, net.trainParam.epochs = 0, 2
    train(net, x, np.sin(x))
    (curve,) = (line for line in nntraintool("plotperform").axes[0].lines if line.get_label() == "Test")
    assert nntraintool("plotregression").axes[1].lines[1].get_color() == curve.get_color()
    assert nntraintool("ploterrhist").axes[1].patches[0].get_facecolor()[:3] == curve.get_color()


def test_a_title_tells_an_error_that_is_too_large_to_draw():
    tr = Struct(epoch=[0, 1], perf=[1, 2e305], gradient=[1, np.inf], best_epoch=1)
    titles = [plot(tr).axes[0].get_title() for plot in (plotperform, plotperf, plottrainstate)]
    assert titles == [
        "Best Training Performance is 2e+305 at epoch 1",
        "Performance is 2e+305",
        "Gradient = Inf, at epoch 1",
    ]
