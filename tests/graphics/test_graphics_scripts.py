"""Graphics as MATLAB scripts use them."""

import matplotlib.pyplot as plt
import pytest

from nntoolbox.cli import main


@pytest.fixture
def run(tmp_path, capsys):
    def printed(source):
        (tmp_path / "lab.m").write_text(source)
        assert main(["run", str(tmp_path / "lab.m")]) == 0
        return capsys.readouterr().out.split()

    return printed


def test_properties_are_set_through_chains_and_subscripts(run):
    run("h = plot(eye(2)); h(2).LineWidth = 3; ax = gca; ax.Title.String = 'a'; ax.XLim(2) = 7; subtitle('b')")
    ax = plt.gca()
    assert (ax.lines[1].get_linewidth(), ax.get_title(), ax.get_xlim()[1]) == (3, "a\nb", 7)


def test_drawing_shows_nothing_and_a_query_shows_its_answer(run):
    assert run("figure, plot(1:2), hold on, axis([0 3 0 4]), plotperform(struct('perf', 1)); figure(1), xlim") == [
        *("ans", "=", "0", "3")
    ]


def test_view_turns_axes_and_draws_networks(run):
    assert run("surf(eye(3)), alpha(0.5), view(newlin([0 1], 1)), view(20, 30), disp(get(gca, 'View'))") == ["20", "30"]
    assert len(plt.get_fignums()) == 2


def test_the_bars_of_hist_are_a_patch(run):
    assert run("hist(1:5); disp(numel(findobj(gca, 'Type', 'patch')))") == ["1"]


def test_ezplot_takes_formulas_as_text(run):
    source = "h = ezplot('y^2 - x'); disp(max(abs(h.YData.^2 - h.XData)) < 0.01); h = ezplot('2*t', 't', [0 3]);"
    assert run(f"{source} disp(h.XData(end))") == ["1", "6"]


def test_setting_ticks_shows_nothing(run):
    assert run("xticks([0 1]), daspect([1 1 1]), view(2), clim([0 1]), xtickangle(45)") == []
