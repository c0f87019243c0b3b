"""``%%matlab``, in one notebook that a real kernel runs."""

from pathlib import Path

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

CELLS = {
    "start": "%load_ext nntoolbox\nimport numpy as np, pandas as pd\nfrom nntoolbox import rand, rng\n"
    "x = np.array([1.0, 2, 3]); alias = edited = np.zeros(2); names = ['a', 'bc']; options = {'lr': 0.5}\n"
    "frame = pd.DataFrame({'v': [1, 2], 'kind': pd.Categorical(['p', None])})\n"
    "frame['day'] = pd.to_datetime(['2020-01-02'] * 2)\n"
    "odd = pd.DataFrame([[1, 2]], columns=['a', 'a']); rng(1); first = rand(); rng(1);",
    "to_matlab": "%%matlab\nfprintf('%g ', size(x), options.lr, frame.v, isundefined(frame.kind), day(frame.day(1)))\n"
    "disp(names{2}), disp(rand == first)\nedited(2) = 5; lambda = 2; np = 1; frame.v(1) = 7;\n"
    "net = newlind(x, twice(x));\nfunction y = twice(x)\ny = 2*x;\nend",
    "to_python": "print(x.shape, alias, edited, lambda_, np.pi > 3, frame.v[0], net([4]).round())\n"
    "net.b[0] = 3; frame.loc[1, 'v'] = 8; del names",
    "back": "%matlab disp([net.b{1}, frame.v(2), exist('names'), twice(2)]), clear x",
    "cleared": "%matlab disp(exist('x'))",
    "count": "i = 5\n%matlab clear i",
    "count_again": "i = 5",
    "counted": "%matlab disp(i)",
    "labels": "letters = ['a', 'b']; grid = np.array([['ab', 'c', 'd'], ['e', 'f', 'gh']])\n"
    "%matlab disp([letters{2}, grid{2, 3}, grid{1, 2}]), rows = ['ab'; 'cd'];\n%matlab disp(rows(2, :))",
    "masked": "gaps = np.ma.array([1, 2], mask=[0, 1])\n%matlab disp(gaps)",
    "network": "net",
    "plot": "%%matlab\nh = plot(1:3); hold on",
    "python_plot": "import matplotlib.pyplot as plt\nplt.plot([1, 2]); print(len(plt.gca().lines), x.size)",
    "no_plot": "%%matlab\ny = 1;",
    "plot_again": "%%matlab\nplot(3:-1:1), disp(numel(get(gca, 'Children')))",
    "error": "%%matlab\nkept = 4;\nkept(2)",
    "after_error": "print(kept)",
}


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    notebook = new_notebook(cells=[new_code_cell(source) for source in CELLS.values()])
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("MPLBACKEND")
        patch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
        NotebookClient(notebook, allow_errors=True).execute(cwd=tmp_path_factory.mktemp("notebook"))
    return {name: cell.outputs for name, cell in zip(CELLS, notebook.cells, strict=True)}


def printed(outputs):
    return " ".join("".join(output.text for output in outputs if output.get("name") == "stdout").split())


def pictures(outputs):
    return sum("image/png" in output.get("data", ()) for output in outputs)


def test_variables_pass_both_ways(outputs):
    assert printed(outputs["to_matlab"]) == "1 3 0.5 1 2 0 1 2 bc 1"
    assert printed(outputs["to_python"]) == "(3,) [0. 0.] [[0. 5.]] 2 True 7.0 [[8.]]"
    assert [printed(outputs[name]) for name in ("back", "cleared", "masked")] == ["3 8 0 4", "0", "1 NaN"]


def test_texts_stay_apart_however_short(outputs):
    assert printed(outputs["labels"]) == "bghc cd"


def test_a_cleared_variable_comes_back_when_python_assigns_it(outputs):
    assert printed(outputs["counted"]) == "5"


def test_figures_show_when_they_change_and_outlast_their_cell(outputs):
    assert [pictures(outputs[name]) for name in ("plot", "python_plot", "no_plot", "plot_again")] == [1, 1, 0, 1]
    assert [printed(outputs[name]) for name in ("python_plot", "plot_again")] == ["1 3", "2"]


def test_a_network_displays_as_its_diagram_and_summary(outputs):
    (shown,) = outputs["network"]
    assert shown.data["text/html"].startswith("<img ")
    assert "1 purelin &lt;- inputs[0] + bias" in shown.data["text/html"]


def test_an_error_stops_the_cell_in_matlabs_words(outputs):
    (error,) = outputs["error"]
    assert error.traceback[0].startswith("Error in line 3: Index exceeds")
    assert (error.traceback[1:], printed(outputs["after_error"])) == (["  kept(2)"], "4")
