"""Which groups differ, after an analysis of variance."""

from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.struct import fields_of
from nntoolbox.drawing.canvas import next_axes
from nntoolbox.matlab.base.arguments import choice, quiet, text_rows, to_switch
from nntoolbox.matlab.graphics.handles import handle_of, set_properties
from nntoolbox.matlab.statistics.inputs import old_or_named, significance
from nntoolbox.matlab.statistics.sketches import draw_line
from nntoolbox.matlab.values import Matrix, cell_of, empty, first_outputs

_METHODS = ("tukey-kramer", "hsd", "lsd", "bonferroni", "dunn-sidak", "scheffe")


def _estimates(stats: dict[str, Any]) -> tuple[Matrix, Matrix, float]:
    """Each group's mean or mean rank, the variances that add up to a difference's, and the degrees of freedom."""
    if (source := stats.get("source")) not in ("anova1", "kruskalwallis", "friedman"):
        raise ArgumentError("multcompare takes the third output of anova1, kruskalwallis or friedman.")
    sizes = np.ravel(stats["n"])
    if source == "anova1":
        return np.ravel(stats["means"]), stats["s"] ** 2 / sizes, stats["df"]
    ranks, n = np.ravel(stats["meanranks"]), sizes.sum()
    variance = stats["sigma"] ** 2 if source == "friedman" else (n * (n + 1) - stats["sumt"] / (n - 1)) / 12
    return ranks, np.full(len(ranks), variance) / sizes, np.inf


def _corrected(method: str, t: Matrix, groups: int, df: float, alpha: float) -> tuple[Any, Any]:
    """The critical value of t, and the p-values."""
    from scipy import stats

    if method in ("tukey-kramer", "hsd"):
        ranges = stats.studentized_range(groups, df)
        return ranges.isf(alpha) / np.sqrt(2), ranges.sf(np.sqrt(2) * t)
    if method == "scheffe":
        law = stats.f(groups - 1, df, scale=groups - 1) if df < np.inf else stats.chi2(groups - 1)
        return np.sqrt(law.isf(alpha)), law.sf(t**2)
    p, count = 2 * stats.t.sf(t, df), 1 if method == "lsd" else len(t)
    if method == "dunn-sidak":
        return stats.t.isf((1 - (1 - alpha) ** (1 / count)) / 2, df), -np.expm1(count * np.log1p(-p))
    return stats.t.isf(alpha / count / 2, df), np.minimum(count * p, 1)


def _draw(means: Matrix, reaches: Matrix, names: list[str]) -> Any:
    ax, places = next_axes(), np.arange(1.0, len(means) + 1)
    for place, mean, reach in zip(places, means, reaches, strict=True):
        draw_line(ax, [mean - reach, mean + reach], [place, place], "b")
    draw_line(ax, means, places, "b", marker="o")
    ticks = {"YDir": "reverse", "YLim": [0.5, len(means) + 0.5], "YTick": places, "YTickLabel": cell_of(names)}
    set_properties("multcompare", [ax], ticks.items())
    return handle_of(ax.figure)


@base_function("c m h gnames", draws=True)
@quiet
def multcompare(stats: Any, *args: Any, nargout: int = 1) -> Any:
    """For each pair of groups: their numbers, their difference within its interval, and its p-value.

    Then each group's estimate and its standard error. The options are ``"Alpha"``, ``"Display"`` and ``"CType"`` or
    ``"CriticalValueType"``: tukey-kramer, lsd, bonferroni, dunn-sidak or scheffe.
    """
    options = old_or_named("multcompare", args, Alpha=0.05, Display="on", CType=_METHODS[0], CriticalValueType=None)
    method = choice("multcompare", options["CriticalValueType"] or options["CType"], _METHODS)
    means, variances, df = _estimates(fields := dict(fields_of(stats, "multcompare: stats")))
    if len(means) < 2:
        raise ArgumentError("multcompare needs at least two groups.")
    first, second = np.triu_indices(len(means), 1)
    gaps, errors = means[first] - means[second], np.sqrt(variances[first] + variances[second])
    critical, p = _corrected(method, abs(gaps) / errors, len(means), df, significance("multcompare", options["Alpha"]))
    pairs = np.column_stack([first + 1, second + 1, gaps - critical * errors, gaps, gaps + critical * errors, p])
    names = text_rows(fields.get("gnames", cell_of(str(k + 1) for k in range(len(means)))), "multcompare")
    is_drawn = to_switch(options["Display"], "multcompare: Display")
    window = _draw(means, critical * np.sqrt(variances / 2), names) if is_drawn else empty()
    estimates = np.column_stack([means, np.sqrt(variances)])
    return first_outputs("multcompare", nargout, pairs, estimates, window, cell_of(names, (-1, 1)))
