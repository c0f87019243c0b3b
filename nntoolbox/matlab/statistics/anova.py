"""Whether several groups differ: the analysis of variance, of values or of their ranks."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, given, is_skipped
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import quiet, to_switch
from nntoolbox.matlab.base.distributions import chi2cdf, fcdf
from nntoolbox.matlab.base.ranks import midranks, tie_sum
from nntoolbox.matlab.graphics.windows import figure
from nntoolbox.matlab.statistics import forms
from nntoolbox.matlab.statistics.boxes import boxplot, grouped_values
from nntoolbox.matlab.statistics.groups import Groups
from nntoolbox.matlab.statistics.inputs import observations
from nntoolbox.matlab.statistics.sketches import table_figure
from nntoolbox.matlab.values import Matrix, cell_of, empty, first_outputs, is_vector, normalized


def _table(statistic: str, test: Sequence[Any], sources: dict[str, tuple[Any, int]]) -> Any:
    """`sources` has each one's sum of squares and degrees of freedom. The first is the one that is tested."""
    rows: list[list[Any]] = [[name, ss, df, np.float64(ss) / df] for name, (ss, df) in sources.items()]
    rows[0] += test
    rows.append(["Total", *np.sum(list(sources.values()), axis=0)])
    rows = [["Source", "SS", "df", "MS", statistic, f"Prob>{statistic}"]] + [
        [row[0], *map(float, row[1:])] for row in rows
    ]
    return cell_of([row[k] if k < len(row) else empty() for k in range(6) for row in rows], (-1, 6))


def _one_way(values: Matrix, groups: Groups, source: str) -> tuple[Matrix, dict[str, tuple[Any, int]]]:
    means = np.bincount(groups.codes, values) / groups.sizes
    between, within = groups.sizes @ (means - values.mean()) ** 2, ((values - means[groups.codes]) ** 2).sum()
    return means, {source: (between, len(means) - 1), "Error": (within, len(values) - len(means))}


def _show(function: str, displayopt: Any, title: str, table: Any, *boxes: Any) -> None:
    if to_switch(given(displayopt, "on"), f"{function}: displayopt"):
        table_figure(title, table)
        if boxes:
            figure()
            boxplot(*(data for data in boxes if not is_skipped(data)), "Notch", "on")


def _about(groups: Groups, source: str) -> dict[str, Any]:
    return {"gnames": cell_of(groups.names, (-1, 1)), "n": normalized(groups.sizes), "source": source}


def _source(y: Any, group: Any) -> str:
    return "Groups" if is_vector(y) or not is_skipped(group) else "Columns"


@base_function("p tbl stats", draws=True, plain=forms.between_columns("f_oneway"))
@quiet
def anova1(y: Any, group: Any = None, displayopt: Any = "on", *, nargout: int = 1) -> Any:
    """Whether the means of columns or groups differ. It draws its table and a box plot, unless ``"off"`` follows."""
    values, groups = grouped_values("anova1", y, group, keep_empty=False)
    means, sources = _one_way(values, groups, _source(y, group))
    (between, df1), (within, df2) = sources.values()
    ratio = between / df1 / (within / df2)
    table = _table("F", (ratio, p := fcdf(ratio, df1, df2, "upper")), sources)
    _show("anova1", displayopt, "ANOVA Table", table, y, group)
    stats = Struct(_about(groups, "anova1"), means=normalized(means), df=float(df2), s=float(np.sqrt(within / df2)))
    return first_outputs("anova1", nargout, p, table, stats)


@base_function("p tbl stats", draws=True, plain=forms.between_columns("kruskal"))
@quiet
def kruskalwallis(x: Any, group: Any = None, displayopt: Any = "on", *, nargout: int = 1) -> Any:
    """As `anova1`, on the ranks of the values."""
    values, groups = grouped_values("kruskalwallis", x, group, keep_empty=False)
    means, sources = _one_way(midranks(values), groups, _source(x, group))
    (between, df), (within, _) = sources.values()
    chi2 = (len(values) - 1) * between / (between + within) if between else 0.0
    table = _table("Chi-sq", (chi2, p := chi2cdf(chi2, df, "upper")), sources)
    _show("kruskalwallis", displayopt, "Kruskal-Wallis ANOVA Table", table, x, group)
    stats = Struct(_about(groups, "kruskalwallis"), meanranks=normalized(means), sumt=tie_sum(values))
    return first_outputs("kruskalwallis", nargout, p, table, stats)


@base_function("p tbl stats", draws=True, plain=forms.between_columns("friedmanchisquare"))
@quiet
def friedman(x: Any, reps: Any = 1, displayopt: Any = "on", *, nargout: int = 1) -> Any:
    """Whether columns differ, by their ranks within each block of `reps` rows. ``"off"`` leaves out the drawn table."""
    data, repeats = observations(x, "friedman: x"), as_count(given(reps, 1), "friedman: reps", 1)
    (blocks, rest), count = divmod(len(data), repeats), data.shape[1]
    if np.isnan(data).any():
        raise ArgumentError("friedman: x must not hold NaN.")
    if rest or min(blocks, count) < 2:
        raise SizeError(f"friedman: x needs at least 2 columns, and at least 2 whole blocks of {repeats} rows.")
    ranks = midranks(data.reshape(blocks, -1), 1).reshape(blocks, repeats, count)
    means, cells = ranks.mean(axis=(0, 1)), ranks.mean(axis=1, keepdims=True)
    between, total = blocks * repeats * ((means - ranks.mean()) ** 2).sum(), ((ranks - ranks.mean()) ** 2).sum()
    variance, within = total / (blocks * (count * repeats - 1)), ((ranks - cells) ** 2).sum()
    sources = {"Columns": (between, count - 1), "Error": (total - between, (blocks - 1) * (count - 1))}
    if repeats > 1:
        sources["Interaction"] = (total - between - within, sources.pop("Error")[1])
        sources["Error"] = (within, blocks * count * (repeats - 1))
    chi2 = between / variance if between else 0.0
    table = _table("Chi-sq", (chi2, p := chi2cdf(chi2, count - 1, "upper")), sources)
    _show("friedman", displayopt, "Friedman's ANOVA Table", table)
    stats = Struct(
        source="friedman", n=float(blocks), meanranks=normalized(means), sigma=float(np.sqrt(variance / repeats))
    )
    return first_outputs("friedman", nargout, p, table, stats)
