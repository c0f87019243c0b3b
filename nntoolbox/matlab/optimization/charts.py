"""Plots of an optimiser's progress."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.declarations import base_function, find
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.struct import Struct


class Chart(NamedTuple):
    """`read` takes numbers from a solver's state. A trace keeps those of every step; the others show the last."""

    style: str  # "trace", "bar", "hist" or "front"
    title: str
    ylabel: str
    read: Callable[[Struct], Any]
    xlabel: str = "Iteration"
    legend: tuple[str, ...] = ()


def _run(name: str, *args: Any) -> None:
    declared = find(name)
    assert declared
    declared.function(*args)


def draw(chart: Chart, steps: list[float], samples: list[Array]) -> None:
    """Draw in the current axes."""
    last = samples[-1]
    if chart.style == "trace":
        columns = np.array([sample.ravel() for sample in samples]).T
        marks = zip(columns, ("k.", "b.", "r."), strict=False)
        _run("plot", *(part for column, mark in marks for part in (np.array(steps, float), column, mark)))
    elif chart.style == "front":
        _run("plot", last[:, 0], last[:, min(1, last.shape[1] - 1)], "rp")
    else:
        _run(chart.style, last[np.isfinite(last)] if chart.style == "hist" else last.ravel())
    _run("title", chart.title.format(*last.ravel()[:3]))
    _run("xlabel", chart.xlabel)
    _run("ylabel", chart.ylabel)
    if chart.legend:
        _run("legend", *chart.legend)


def _mean(scores: Array) -> float:
    finite = scores[np.isfinite(scores)]
    return float(finite.mean()) if finite.size else np.nan


def _mean_distance(state: Struct) -> float:
    from scipy.spatial.distance import pdist

    return _mean(pdist(state.Population))


def _trace(name: str, title: str, ylabel: str = "Function value") -> Chart:
    return Chart("trace", title + ": {:g}", ylabel, lambda state: state[name])


def _bars(name: str, title: str, xlabel: str = "Variable number") -> Chart:
    return Chart("bar", title, title, lambda state: state[name], xlabel)


def _scores(title: str, *legend: str) -> Chart:
    def read(state: Struct) -> list[float]:
        return [np.min(state.Score), _mean(state.Score), np.max(state.Score)][: len(legend)]

    return Chart("trace", title, "Fitness value", read, "Generation", legend)


def _size(value: Any) -> Any:
    return value if np.size(value) == 1 else np.linalg.norm(value)


def _plot_function(name: str, chart: Chart) -> Callable[..., None]:
    def plot_function(*args: Any) -> None:
        """A plot of an optimiser's progress, for the option ``PlotFcn``."""
        raise ArgumentError(f"{name} is drawn by a solver. Give it as the option PlotFcn, as @{name}.")

    CHARTS[name] = chart
    plot_function.__name__ = plot_function.__qualname__ = name
    return base_function("", draws=True)(plot_function)


CHARTS: dict[str, Chart] = {}
_STOPPING = _bars("used", "% of criteria met", "Iterations, time, stall iterations, stall time")

gaplotbestf = _plot_function("gaplotbestf", _scores("Best: {:g} Mean: {:g}", "Best fitness", "Mean fitness"))
gaplotrange = _plot_function("gaplotrange", _scores("Best, Worst, and Mean Scores", "Best", "Mean", "Worst"))
gaplotbestindiv = _plot_function("gaplotbestindiv", _bars("x", "Current Best Individual"))
gaplotdistance = _plot_function(
    "gaplotdistance", Chart("trace", "Average Distance Between Individuals", "Distance", _mean_distance, "Generation")
)
gaplotexpectation = _plot_function("gaplotexpectation", _bars("Expectation", "Fitness Scaling", "Individual"))
gaplotmaxconstr = _plot_function("gaplotmaxconstr", _trace("constrviolation", "Max constraint", "Max constraint"))
gaplotpareto = _plot_function(
    "gaplotpareto", Chart("front", "Pareto front", "Objective 2", lambda s: s.Score[s.Rank[:, 0] == 1], "Objective 1")
)
gaplotparetodistance = _plot_function(
    "gaplotparetodistance", _bars("Distance", "Distance of individuals", "Individual")
)
gaplotrankhist = _plot_function(
    "gaplotrankhist", Chart("hist", "Rank histogram", "Number of individuals", lambda s: s.Rank, "Rank")
)
gaplotscorediversity = _plot_function(
    "gaplotscorediversity", Chart("hist", "Score Histogram", "Number of individuals", lambda s: s.Score, "Score")
)
gaplotscores = _plot_function("gaplotscores", _bars("Score", "Fitness of Each Individual", "Individual"))
gaplotselection = _plot_function(
    "gaplotselection", Chart("hist", "Selection Function", "Number of children", lambda s: s.Selection, "Individual")
)
gaplotspread = _plot_function(
    "gaplotspread", Chart("trace", "Average Spread: {:g}", "Spread", lambda s: np.ravel(s.Spread)[-1], "Generation")
)
gaplotstopping = _plot_function("gaplotstopping", _STOPPING)
pswplotbestf = _plot_function("pswplotbestf", _trace("bestfval", "Best Function Value"))
saplotbestf = _plot_function("saplotbestf", _trace("bestfval", "Best Function Value"))
saplotbestx = _plot_function("saplotbestx", _bars("bestx", "Best point"))
saplotf = _plot_function("saplotf", _trace("fval", "Current Function Value"))
saplotx = _plot_function("saplotx", _bars("x", "Current Point"))
saplotstopping = _plot_function("saplotstopping", _STOPPING)
saplottemperature = _plot_function("saplottemperature", _bars("temperature", "Current Temperature"))
psplotbestf = _plot_function("psplotbestf", _trace("fval", "Best Function Value"))
psplotbestx = _plot_function("psplotbestx", _bars("x", "Current Best Point"))
psplotfuncount = _plot_function(
    "psplotfuncount", _trace("funccount", "Total Function Evaluations", "Function evaluations")
)
psplotmaxconstr = _plot_function("psplotmaxconstr", _trace("constrviolation", "Max constraint", "Max constraint"))
psplotmeshsize = _plot_function("psplotmeshsize", _trace("meshsize", "Current Mesh Size", "Mesh size"))
optimplotconstrviolation = _plot_function(
    "optimplotconstrviolation", _trace("constrviolation", "Maximum Constraint Violation", "Constraint violation")
)
optimplotfirstorderopt = _plot_function(
    "optimplotfirstorderopt", _trace("firstorderopt", "First-order Optimality", "First-order optimality")
)
optimplotfunccount = _plot_function(
    "optimplotfunccount", _trace("funccount", "Total Function Evaluations", "Function evaluations")
)
optimplotfval = _plot_function(
    "optimplotfval", Chart("trace", "Current Function Value: {:g}", "Function value", lambda s: _size(s.fval))
)
optimplotfvalconstr = _plot_function("optimplotfvalconstr", _trace("fval", "Best Function Value"))
optimplotresnorm = _plot_function("optimplotresnorm", _trace("resnorm", "Norm of Residuals", "Norm of residuals"))
optimplotstepsize = _plot_function("optimplotstepsize", _trace("stepsize", "Step Size", "Step size"))
optimplotx = _plot_function("optimplotx", _bars("x", "Current Point"))
