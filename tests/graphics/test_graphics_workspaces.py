"""Two runs share no graphics, and neither touches the figures of the Python code around them."""

import matplotlib.pyplot as plt
import pytest

from nntoolbox import matlab as g
from nntoolbox.core.errors import ToolboxWarning
from nntoolbox.core.workspace import Workspace, entered
from nntoolbox.translator import run


@pytest.fixture
def variables_of(tmp_path):
    def variables(source, **options):
        (tmp_path / "lab.m").write_text(source)
        return run(tmp_path / "lab.m", **options)

    return variables


def test_a_second_run_starts_with_no_figures(variables_of):
    source = "before = numel(get(0, 'Children')); hold on; h = plot(1:3) + 0; n = gcf + 0; k = numel(get(gca, 'Chi'));"
    first, second = variables_of(source), variables_of(source)
    assert first == second
    assert (second["before"], second["n"], second["k"]) == (0, 1, 1)


def test_a_run_leaves_pythons_figures_alone(variables_of, tmp_path):
    figure, ax = plt.subplots()
    ax.plot([5, 6])
    variables_of("figure(1); clf; plot(1:3); close all; figure(1); plot(1:2)", figures=tmp_path / "saved")
    assert plt.gcf() is figure
    assert [line.get_ydata().tolist() for line in ax.lines] == [[5, 6]]
    assert len(list((tmp_path / "saved").iterdir())) == 2


def test_pythons_current_figure_is_still_current_after_a_run(variables_of):
    figure = plt.figure()
    variables_of("plot(1:3)")
    assert plt.gcf() is figure


def test_a_handle_that_a_run_returns_keeps_its_meaning(variables_of):
    own = g.plot([7, 8])
    assert variables_of("h = plot([1 2]);")["h"].YData.tolist() == [[1, 2]]
    assert own.YData.tolist() == [[7, 8]]


def test_each_workspace_gets_its_own_warning():
    for _ in range(2):
        with entered(Workspace()), pytest.warns(ToolboxWarning, match="camlight"):
            g.camlight()


def test_a_waitbar_is_not_inherited(variables_of):
    own = g.waitbar(0.25, "outer")
    variables_of("close(waitbar(0.9));")
    assert g.ishandle(own)


@pytest.mark.parametrize(
    "save",
    [lambda name: g.saveas(1, name), lambda name: g.print("-dsvg", name), lambda name: g.exportgraphics(1, name)],
)
def test_a_figure_that_fails_to_draw_leaves_the_old_file(save, tmp_path):
    (path := tmp_path / "a.svg").write_text("old")
    g.plot([1, 2]).artist.axes.text(0, 0, r"$\nosuchcommand$", in_layout=False)
    with pytest.raises(ValueError, match="nosuchcommand"):
        save(str(path))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
