"""The plain forms of MATLAB's graphics, and the check that a port draws what its script drew."""

import pickle
import subprocess
import sys

import pytest
from matplotlib.figure import Figure

from nntoolbox.matlab.graphics.tex import as_mathtext
from nntoolbox.porting import port
from nntoolbox.porting.drawn import same_drawings
from nntoolbox.porting.report import emulated_lines

DATA = "close all; x = [-1 -0.5 0 0.5 1]; y = x.^2; M = [x; y; -y]; Z = x' * y; P = [0 0 1 1; 0 1 0 1];\n"
# Each statement, with a piece of what it must read like, if that matters.
LINES = {
    "net = newp([-1 1; -1 1], 1); view(net); plot(y);": "view(net)\nplt.figure()\nplt.plot(range(1, len(y) + 1), y)",
    r"title('\alpha^2 y_pred $5');": r'plt.title("α$^2$ y_pred \\$5")',
    "plot(x, y, 'r--o', x, -y, 'LineWidth', 2);": 'plt.cla()\nplt.plot(x, y, "r--o", x, -y, linewidth=2)',
    "hold on; plot(x, M); hold off;": "linewidth=2)\nplt.plot(x, M.T)",
    "legend('a', 'b', 'Location', 'NorthWest');": 'plt.legend(["a", "b"], loc="upper left")',
    "xlabel('误差'); ylabel({'two', 'lines'}); grid on; axis([-1 1 -2 2]);": 'plt.rcParams["font.sans-serif"]',
    "subplot(2, 1, 1);": "plt.clf()\nplt.subplot(2, 1, 1)",
    "for k = 1:2, subplot(2, 1, k); semilogy(x, k + y); end": "",
    "figure(5); h1 = plot(x, y); hold on; h2 = plot(x, -y); legend([h1 h2], 'up', 'down');": "plt.legend([h1, h2]",
    "set(h1, 'Color', [1 0 0]); set(gca, 'XTick', [0 1]);": "h1.set(color=(1, 0, 0))\nplt.xticks([0, 1])",
    "set(gca, 'TickDir', 'out', 'TickLength', [0 0]);": 'plt.tick_params(direction="out")',
    "h3 = plot(y, x); delete(h3);": "h3.remove()",
    "figure; stem(x, y); hold on; plot(x, x); legend('s', 'l');": "[ax.containers[0], ax.lines[2]]",
    "figure; plotpv(P, [0 0 0 1]); b = plotpc([1 1], -1.5); hold on; plotpv([2; 2], 1);": "1, ax=plt.gca())",
    "b = plotpc([1 1], -1, b); hold off; plotvec(P); plotregression(x, y); plot(x); close;": "plt.clf()",
    "figure; bar([3 1]); set(gca, 'XTickLabel', {'BP', 'RBF'});": "plt.xticks(range(1, 3))\nplt.gca().set_xticklabels(",
    "barh([2 4], [3 1]); yticklabels({'BP', 'RBF'});": "plt.yticks([2, 4])",
    "figure; hold on; semilogy(x, 2 + y);": "plt.plot(x, 2 + y)",
    "figure; semilogy(x, 3 + y); hold on; semilogy(x, 4 + y);": "plt.semilogy(x, 4 + y)",
    "figure; for k = 1:2, cla; plot(x, k * y); title('turn'); end": ":\n    plt.cla()\n    plt.plot(",
}
CHARTS = {
    "subplot(2, 3, 1); surf(x, x, Z); colormap(jet); zlabel('z'); view(30, 40);": 'subplot(2, 3, 1, projection="3d")',
    "subplot(2, 3, 2); plot(x, y); hold on; plot3(x, y, y); mesh(Z);": 'subplot(2, 3, 2, projection="3d")',
    "subplot(2, 3, 3); contour(x, x, Z, [0.1 0.1]); hold on; scatter(x, y, 20, y, 'filled');": "levels=[0.1]",
    "subplot(2, 3, 4); bar(x, y); bar(M'); legend('a'); hist(x.^3 + 0.1, 3); barh(y); area(x, y); stairs(x, y);": "",
    "subplot(2, 3, 5); imagesc(Z); colorbar; hold on; plot(2, 2, 'wo'); text(x, y, 'p');": "extent=(0.5,",
    "subplot(2, 3, 6); errorbar(x, y, y); hold on; fill([0 1 1], [0 0 1], 'r'); yline(0.5, '--');": "",
    "figure; image([-1 1], [-1 1], 1 + (Z > 0)); colormap([1 0 0; 0 0 1]);": "plt.clim(1, 3)",
    "axis([0 1 -1 1]); saveas(gcf, 'map', 'svg');": 'plt.axis([0, 1, 1, -1])\nplt.savefig("map.svg")',
}


def ported(tmp_path, statements):
    (tmp_path / "lab.m").write_text(DATA + "\n".join(statements), encoding="utf-8")
    made = port(tmp_path / "lab.m", time_limit=600)
    assert made.report.is_checked, made.report
    assert not made.report.retries
    return made.source


@pytest.mark.parametrize("statements", [LINES, CHARTS], ids=["lines", "charts"])
def test_graphics_become_matplotlib(tmp_path, statements):
    source = ported(tmp_path, statements)
    assert not emulated_lines(source), source
    assert [piece for piece in statements.values() if piece not in source] == [], source
    assert 'plt.close("all")' not in source


def test_a_small_image_lies_where_its_texts_and_ticks_expect_it(tmp_path):
    script = "imagesc(P); text(4, 2, 'a'); figure; imagesc([10 40], [-1 1], P);"
    exec(ported(tmp_path, [script]).replace("plt.show()", ""), found := {})
    images = [found["plt"].figure(number).gca().images[0] for number in (1, 2)]
    assert [list(image.get_extent()) for image in images] == [[0.5, 4.5, 2.5, 0.5], [5, 45, 2, -2]]


def test_a_plot_that_stays_exact_is_held_or_replaces_as_in_the_script(tmp_path):
    source = ported(tmp_path, ["plot(x, y); hold on; quiver(x, y, y, x); plot(x, x); hold off; pcolor(Z); plot(y)"])
    assert 'plt.plot(x, y)\nhold("on")\nquiver(' in source
    assert "plt.plot(x, x)\nplt.cla()\npcolor(Z)\nplt.cla()\n" in source


@pytest.mark.filterwarnings("ignore:Glyph")
@pytest.mark.parametrize(
    "tex", ["x^{a b}", "w_{1,1}", "e^{-5%}", "a_{'}", "x_$", "x^", r"C:\data_1", r"\beta_{\alpha}", "a_{#}"]
)
def test_matplotlib_can_set_what_tex_becomes(tex):
    figure = Figure()
    figure.text(0, 0, as_mathtext(tex))
    figure.draw_without_rendering()


SCRIPT = """
m.plot(x, y); m.title("old"); m.plot(x, 2 * y); m.hold("on"); m.plot(x, 3 * y); m.xlabel("t_1"); m.figure()
m.subplot(2, 2, 1); m.bar(x, y); m.xticklabels(x + 3)
m.subplot(2, 2, 2); m.scatter(x, y); m.subplot(2, 2, 3); m.imagesc(Z)
m.subplot(2, 2, 4); m.surf(X, Y, Z); m.clf()
"""
PORT = """
plt.plot(x, y); plt.title("old"); plt.cla(); plt.plot(x, 2 * y); plt.plot(x, 3 * y); plt.xlabel("t$_1$"); plt.figure()
plt.subplot(2, 2, 1); plt.bar(x, y); plt.xticks(x, "456")
plt.subplot(2, 2, 2); plt.scatter(x, y); plt.subplot(2, 2, 3); plt.imshow(Z)
plt.subplot(2, 2, 4, projection="3d").plot_surface(X, Y, Z); plt.clf()
"""
MISTAKES = {
    "other data in a line that was later erased": ("plt.plot(x, y)", "plt.plot(x - 1, y)"),
    "a replaced line is kept": ("plt.cla();", ""),
    "a held line is lost": ("plt.plot(x, 3", "plt.cla(); plt.plot(x, 3"),
    "another scale": ("plt.plot(x, 3", "plt.semilogy(x, 3"),
    "another title": ('"old"', '"new"'),
    "another label": ("t$_1$", "t$_2$"),
    "the same figure": ("plt.figure()", ""),
    "another panel": ("(2, 2, 1)", "(4, 2, 1)"),
    "other bars": ("bar(x, y)", "bar(x, y[::-1])"),
    "shifted names of bars": ("xticks(x,", "xticks(x - 1,"),
    "other points": ("scatter(x, y)", "scatter(y, x)"),
    "a turned image": ("imshow(Z)", "imshow(Z.T)"),
    "a turned surface": ("(X, Y, Z)", "(Y, X, Z)"),
    "not cleared": ("plt.clf()", ""),
}
# Listening changes matplotlib's classes, so it takes a process of its own.
RECORD = """
import pickle, sys, numpy as np, nntoolbox.matlab as m
from nntoolbox.porting.drawn import Drawings
x, y = np.array([1.0, 2, 3]), np.array([4.0, 6, 9])
(X, Y), Z, drawn = np.meshgrid(x, y), np.outer(x, y), []
for program in pickle.load(sys.stdin.buffer):
    drawings = Drawings()
    import matplotlib.pyplot as plt
    plt.switch_backend("agg")
    exec(program)
    drawn.append(drawings.finished())
    plt.close("all")
pickle.dump(drawn, sys.stdout.buffer)
"""


def test_the_check_catches_each_wrong_drawing():
    programs = pickle.dumps([SCRIPT, PORT, *(PORT.replace(*change) for change in MISTAKES.values())])
    done = subprocess.run([sys.executable, "-c", RECORD], input=programs, stdout=subprocess.PIPE, check=True)
    script, right, *wrong = pickle.loads(done.stdout)
    assert len(script) == 6
    assert same_drawings(script, right)
    assert [name for name, drawn in zip(MISTAKES, wrong, strict=True) if same_drawings(script, drawn)] == []
