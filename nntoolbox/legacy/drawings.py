"""Version 2's plots of a map and of a fitted function."""

from __future__ import annotations

from typing import Any

from numpy.typing import ArrayLike

from nntoolbox.core.arrays import as_matrix, check_samples
from nntoolbox.core.declarations import toolbox_plot
from nntoolbox.core.errors import SizeError
from nntoolbox.drawing.state import Artists
from nntoolbox.drawing.text import set_labels
from nntoolbox.plots.placement import plot_axes
from nntoolbox.plots.vectors import plotsom


@toolbox_plot()
def plotsm(W: ArrayLike, M: ArrayLike, *, ax: Any = None) -> Artists:
    """Draw a map's neurons at their weights, and join the neighbours, as `plotsom` does (version 2).

    Parameters
    ----------
    W, M : S x R and S x S matrices
        The weights, and the distances between the neurons, as `nbman` gives them.
    ax : matplotlib Axes, optional
        Where to draw.

    Returns
    -------
    h : list of artists
        What was drawn.

    Examples
    --------
    >>> h = plotsm([[0, 0], [1, 1]], nbman(2))
    """
    return plotsom(W, M, ax=ax)


@toolbox_plot()
def plotfa(P: ArrayLike, T: ArrayLike, p: ArrayLike, a: ArrayLike, *, ax: Any = None) -> Artists:
    """Draw targets as crosses, and a network's outputs as a line (version 2).

    Parameters
    ----------
    P, T : 1 x Q row and S x Q matrix
        The inputs and the targets.
    p, a : 1 x N row and S x N matrix
        Further inputs, and the network's outputs for them.
    ax : matplotlib Axes, optional
        Where to draw.

    Returns
    -------
    h : list of artists
        What was drawn.

    Examples
    --------
    >>> len(plotfa([1, 2], [3, 4], [1, 2], [3, 5]))
    2
    """
    curves = [as_matrix(each, "plotfa: an argument") for each in (P, T, p, a)]
    check_samples("plotfa", curves[0], curves[1])
    check_samples("plotfa", curves[2], curves[3], ("p", "a"))
    if len(curves[0]) != 1 or len(curves[2]) != 1:
        raise SizeError("plotfa: the inputs must be one row.")
    axes = plot_axes("plotfa", ax)
    lines = axes.plot(curves[0][0], curves[1].T, "+") + axes.plot(curves[2][0], curves[3].T, "-")
    set_labels(axes, "Function Approximation", "Input", "Output: -, Target: +")
    return Artists(lines)
