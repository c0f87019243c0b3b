"""Programs that change what they drew and ask about it."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

import nntoolbox.matlab as g
from nntoolbox.core.errors import ToolboxError
from nntoolbox.drawing.screen import Screen
from nntoolbox.translator import run

LINES = Path(__file__).with_name("queries.txt").read_text().splitlines()[1:]
PRINTING = """
function q(varargin)
for k=1:numel(varargin)
  v=varargin{k};
  if iscell(v), fprintf('{'); q(v{:}); fprintf('} ');
  elseif ischar(v), fprintf('%s ',v);
  elseif isempty(v), fprintf('[] ');
  else fprintf('%s ',mat2str(double(v),3)); end
end
end
"""


@pytest.fixture
def script(tmp_path):
    def variables(source):
        (tmp_path / "lab.m").write_text(source)
        return run(tmp_path / "lab.m")

    yield variables
    plt.close("all")


def test_the_answers_are_octaves_or_matlabs(script, capsys):
    script("".join(f"clf; {program}; fprintf('\\n');\n" for program in LINES[::2]) + PRINTING)
    printed = [line.strip() for line in capsys.readouterr().out.splitlines()]
    assert printed == [line.strip().removeprefix("MATLAB: ") for line in LINES[1::2]]


def test_bars_hide_while_their_data_do_not_fit():
    h = g.bar([10, 20], [1, 2])
    h.YData = [4, 5, 6]
    assert not h.artist.get_visible()
    h.XData = [1, 2, 3]
    assert h.artist.get_visible()
    assert [path.vertices[:, 1].max() for path in h.artist.get_paths()] == [4, 5, 6]


def test_uistack_reorders():
    first, second, third = g.plot(np.eye(3)).ravel()
    g.uistack(first, "up")
    assert g.get(g.gca(), "Children").ravel().tolist() == [third, first, second]


def test_frames_become_a_gif_and_a_movie(script, tmp_path):
    found = script("""
        colors = 'rb';
        for k = 1:2
            fill([0 1 1 0], [0 0 1 1], colors(k)); M(k) = getframe(gcf);
            [X, map] = rgb2ind(frame2im(M(k)), 256);
            if k == 1, imwrite(X, map, 'a.gif', 'gif', 'LoopCount', Inf);
            else, imwrite(X, map, 'a.gif', 'WriteMode', 'append'); end
        end
        whole = size(M(1).cdata); clf; movie(M, [1 2 1]); F = getframe; middle = F.cdata(150, 200, :);
    """)
    assert found["whole"].tolist() == [[420, 560, 3]]  # MATLAB's usual window
    assert found["middle"].ravel().tolist() == [255, 0, 0]
    with Image.open(tmp_path / "a.gif") as gif:
        gif.seek(1)
        assert gif.convert("RGB").getpixel((280, 200)) == (0, 0, 255)


def test_rgb2ind_keeps_few_colours_and_finds_the_nearest_of_many():
    image = np.random.default_rng(0).integers(0, 256, (20, 20, 3), np.uint8)
    X, table = g.rgb2ind(image[:5, :5], 25, nargout=2)
    assert_allclose(table[X] * 255, image[:5, :5])
    for wanted, most in ((8, 8), (0.5, 27)):
        X, table = g.rgb2ind(image, wanted, "nodither", nargout=2)
        assert len(table) <= most
        assert_array_equal(X, np.square(image[:, :, None] / 255 - table).sum(axis=3).argmin(axis=2))
    assert g.rgb2ind(np.full((20, 20, 3), 0.25), [[0, 0, 0], [1, 1, 1]]).mean() == pytest.approx(0.25, abs=0.03)
    with pytest.raises(ToolboxError, match="m x n x 3"):
        g.rgb2ind(np.eye(3), 8)


def test_a_pause_draws_each_frame_on_a_screen_with_no_terminal(script, monkeypatch):
    frames = []
    monkeypatch.setattr(Screen, "windows", lambda self: [plt.gcf()])
    monkeypatch.setattr(Screen, "show", lambda self, figure: frames.append(figure.gca().lines[0].get_ydata()[0]))
    assert script("for k = 1:3, plot(k); tic; pause(0.02); waited = toc; end")["waited"] >= 0.02
    assert frames == [1, 2, 3]
