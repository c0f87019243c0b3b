"""Ports as notebooks. The oracles are markdown-it for prose, and for figures a run that ends cells like Jupyter."""

import ast
import html
import re
import sys
import textwrap

import matplotlib.pyplot as plt
import nbformat
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from nntoolbox.porting.notebook import notebook

IMPORTS = """
import matplotlib.pyplot as plt
from nntoolbox import newp, plotconfusion, ploterrhist, plotpv, plotregression, postreg, view
from nntoolbox.matlab import close, figure, hold, plot
"""


def cells(source, kind=None):
    made = nbformat.reads(notebook(textwrap.dedent(source).lstrip("\n")), 4)
    nbformat.validate(made)
    return [cell.source for cell in made.cells if kind in (None, cell.cell_type)]


def test_each_section_is_a_cell_under_its_title_and_prose():
    source = '''
        """Lab 1."""

        import numpy as np

        # %% Data
        # Two samples.
        #
        # No more.

        # The inputs
        x = np.ones(2)
        # %% Only words
        # %%
        y = x + 1
    '''
    assert cells(source) == [
        "Lab 1.",
        "import numpy as np",
        "## Data\n\nTwo samples.\n\nNo more.",
        "# The inputs\nx = np.ones(2)",
        "## Only words",
        "y = x + 1",
    ]


@pytest.mark.parametrize(
    "code",
    [
        'x = """\n# %% text\n"""',
        "x = [\n# %% list\n1]",
        "for i in []:\n    x = 1\n# %% block\n    y = 2",
        "if x:\n    pass\n# %% branch\nelse:\n    pass",
        "@cache\n# %% decorated\ndef f():\n    pass",
        "x = 1  # %% beside\n# %%%%%%\ny = 2",
        "x = '\f\u2028# %% no line of its own'",
    ],
)
def test_only_a_title_between_top_level_statements_splits(code):
    assert cells(code) == [code]


@pytest.mark.parametrize(
    "source", ["", '"""Only words."""', '"""Words."""\n# %% A\nx = 1', '# %% A\n"""Words."""\nx = 1']
)
def test_no_cell_is_empty_or_repeated(source):
    found = cells(source)
    assert all(found) and "".join(found).count("Words") == source.count("Words")
    assert "".join(found).count("## A") == source.count("%% A")


@pytest.mark.parametrize(
    ("last", "expected"),
    [
        ("plt.title('Ошибка')  # why", "plt.title('Ошибка');  # why"),
        ("plotregression(\n    t, y\n)\n# done", "plotregression(\n    t, y\n);\n# done"),
        ("f(x);", "f(x);"),
        ("print(x)", "print(x)"),
        ("plt.show()", "plt.show()"),
        ("x = f(x)", "x = f(x)"),
    ],
)
def test_a_last_expression_shows_nothing(last, expected):
    assert cells(f"{IMPORTS}# %%\n{last}")[-1] == expected


def test_the_same_port_gives_the_same_file():
    assert notebook("# %% A\nx = 1\n") == notebook("# %% A\nx = 1\n")


def test_without_nbformat_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "nbformat", None)
    with pytest.raises(ImportError, match="pip install nbformat"):
        notebook("x = 1")


def rendered(*comments):
    (text,) = cells("# %%\n" + "".join(f"# {line}\n" for line in comments))
    return MarkdownIt().enable(["table", "strikethrough"]).render(text).strip()


PIECES = [*"\\`~#&<>[]()!-+=:.1 a", "<b>", "&lt;", "1. ", "---", "a*b*c", "a_b_c", "a|b", "5$", r"\begin{x}", "](x)"]


@settings(max_examples=300)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), min_size=1, max_size=3))
@example(["It costs $5 or $6", "==="])
@example(["y = a .* b .* c; z = x(1)' * w * 2", "if a || b | c"])
def test_text_stays_text(lines):
    lines = ["Text", *filter(None, map(str.strip, lines))]
    page = rendered(*lines)
    assert not re.search(r"[$\\](?!</span>)", page)
    shown = re.sub(r"^<p>|</p>$|<br />|</?span>", "", page)
    assert "<" not in shown and html.unescape(shown).split("\n") == lines


@pytest.mark.parametrize(
    ("comments", "expected"),
    [
        (["*Bold*, _slanted_ and |x_1|."], "<p><strong>Bold</strong>, <em>slanted</em> and <code>x_1</code>.</p>"),
        (["So $e^x$ and $$a+b$$"], "<p>So $e^x$ and $$a+b$$</p>"),
        (["* one", "* two"], "<ul><li>one</li><li>two</li></ul>"),
        (["# one", "# two"], "<ol><li>one</li><li>two</li></ol>"),
        (["  a  <b>", "   ```"], '<pre><code class="language-text">a  &lt;b&gt; ```</code></pre>'),
        (["<https://example.com/a_b the data>"], '<p><a href="https://example.com/a_b">the data</a></p>'),
        (["At https://example.com/a_b."], '<p>At <a href="https://example.com/a_b">https://example.com/a_b</a>.</p>'),
    ],
)
def test_publishing_markup_is_translated(comments, expected):
    assert rendered(*comments).replace("\n", "") == expected


def pictures(codes):
    """What is in each figure that is shown, when each piece of code ends by showing and closing them all."""
    namespace, shown = {}, []
    for code in codes:
        exec(code, namespace)
        for number in plt.get_fignums():
            axes = plt.figure(number).axes
            shown.append([(x.get_title(), [len(line.get_xdata()) for line in x.lines]) for x in axes])
        plt.close("all")
    return sorted(shown)


A, B, C = "plt.plot([1])", "plt.plot([1, 2])", "plt.plot([1, 2, 3])"
# The sections of a port, and how many cells they make.
DRAWINGS = [
    ([A, B], 1),
    ([A, "x = 1", "plt.title('late')", "y = 2"], 2),
    ([A, f"plt.figure(); {B}"], 2),
    (["plt.figure()", A], 1),
    (["plt.subplot(1, 2, 1)", "ploterrhist([1, 2, 3])"], 1),
    ([A, "fig, ax = plt.subplots(); ax.plot([1, 2])", "ax.set_title('late')"], 2),
    (["ax = plt.gca()", f"plt.figure(); {A}", "ax.plot([1, 2])"], 1),
    (["h = plt.plot([1])", "h = 2", "print(h)"], 3),
    (["axes = []\naxes.append(plt.gca())", "for ax in axes:\n    ax.plot([1])"], 1),
    ([f"plt.figure(1); {A}", f"plt.figure(2); {B}"], 2),
    ([f"plt.figure(1); {A}", f"plt.figure(2); {B}", f"plt.figure(1); {C}"], 1),
    ([A, f"plt.figure(2); {B}"], 2),
    ([A, f"plt.figure(1); {B}"], 1),
    ([A, f"plt.figure(); {B}; plt.figure(2); {C}"], 1),
    ([f"for i in range(3):\n    plt.figure(); {A}", f"plt.figure(3); {B}"], 1),
    ([f"plt.figure(2); {A}", f"k = 2; plt.figure(k); {B}"], 1),
    ([A, f"if False:\n    plt.figure()\n{B}"], 1),
    ([A, f"if True:\n    plt.figure(); {B}"], 2),
    ([A, f"plt.figure(); {B}; plt.close()", C], 1),
    ([f"def more():\n    {B}\n{A}", "more()"], 1),
    ([f"def other():\n    plt.figure(); {B}\n{A}", "other()"], 2),
    ([A, "plt.rcParams.update({}); plt.get_cmap('gray')"], 2),
    (["figure(); plot([1]); hold('on')", "plot([1, 2])", "figure('Name', 'x'); plot([1, 2, 3])"], 2),
    ([A, "plotregression([1, 2, 3], [1, 2, 4])", "plotconfusion([0, 1], [0, 1])"], 3),
    (["plt.figure()", "plotconfusion([0, 1], [0, 1])", "plt.title('late')"], 1),
    (["plotpv([[0, 1], [0, 1]], [[0, 1]])", A], 1),
    ([A, "view(newp([[0, 1]], 1))"], 2),
    (["m, b, r = postreg([1, 2, 3], [1, 2, 4])", "print(r)"], 2),
]


def port_of(sections):
    return IMPORTS + "".join(f"# %% Part\n{code}\n" for code in sections)


@pytest.mark.parametrize(("sections", "count"), DRAWINGS)
def test_cells_show_the_figures_of_the_script(sections, count):
    source = port_of(sections)
    codes = cells(source, "code")
    assert len(codes) - 1 == count
    assert ast.dump(ast.parse("\n".join(codes))) == ast.dump(ast.parse(source))
    assert pictures(codes) == pictures([source])


@pytest.mark.parametrize("erase", ["plt.clf()", "plt.figure(1); plt.clf()", "plt.close('all')", "close('all')"])
def test_a_figure_that_the_next_section_erases_is_shown_first(erase):
    codes = cells(port_of([f"plt.figure(1); {A}", f"{erase}; {B}"]), "code")
    assert pictures(codes) == [[("", [1])], [("", [2])]]


def test_a_function_of_another_file_may_go_on_drawing():
    assert len(cells(port_of([f"from helpers import mark\n{A}", "mark()"]), "code")) == 2
