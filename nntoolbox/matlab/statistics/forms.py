"""The plain forms of the statistical functions, on NumPy, SciPy and scikit-learn."""

from collections.abc import Sequence

from nntoolbox.core.source import ATOM, COMPARISON, PRODUCT, SUM, quoted
from nntoolbox.plain.arrays.arguments import (
    arithmetic,
    has_nan,
    integer,
    is_logical,
    is_never_a_row,
    is_skipped,
    never_a_vector,
    one_dimensional,
    plane,
    reusable,
    scalar,
    taken,
    word,
)
from nntoolbox.plain.calls import Call, PlainForm, Written
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, as_int, broadcast, call, from_zero, infix
from nntoolbox.plain.seen import VECTORS, Held


def _complete(*values: Expr) -> list[Expr]:
    """MATLAB leaves NaN out, where the libraries pass it on."""
    if has_nan(*values):
        raise NotPlain
    return [arithmetic(value) for value in values]


def _vectors(*values: Expr) -> list[Expr]:
    return [one_dimensional(value) for value in _complete(*values)]


def _options(pairs: Sequence[Expr], *names: str) -> dict[str, Expr]:
    if len(pairs) % 2:
        raise NotPlain
    return {word(name, *names): value for name, value in zip(pairs[::2], pairs[1::2], strict=True)}


def _first(given: Call, *outputs: Expr) -> Written:
    return list(outputs[: given.wanted]) if given.wanted > 1 else outputs[0]


def _stats(given: Call, function: str, *arguments: Expr | str) -> Expr:
    return call(f"{given.imported('scipy', 'stats')}.{function}", *arguments)


def _always(value: Expr, dimension: int | None = None) -> int:
    """A length that was always the same."""
    if not (value.seen and value.seen.shape):
        raise NotPlain
    return max(value.seen.shape) if dimension is None else value.seen.shape[dimension]


def mean_error(template: str) -> PlainForm:
    def form(given: Call) -> Expr:
        (forecast, actual), held = broadcast(*map(arithmetic, taken(given, 2)))
        if held is Held.MATRIX and "{axis}" in template and not is_never_a_row(forecast):
            raise NotPlain
        actual = reusable(given, actual, "actual") if "{actual}" in template else actual
        axis = ", axis=0" if held is Held.MATRIX and "{axis}" in template else ""
        difference = infix(forecast, "-", actual, SUM, held, Numbers.FLOAT).text
        text = template.format(difference=difference, actual=actual.at(), axis=axis)
        return Expr(text, Held.ROW if axis else Held.NUMBER, PRODUCT if text[0].isdigit() else ATOM)

    return form


def grp2idx(given: Call) -> Expr:
    (values,) = _vectors(*taken(given, 1))
    return Expr(f"np.unique({values.text}, return_inverse=True)[1] + 1", Held.COLUMN, SUM, Numbers.INT)


def dummyvar(given: Call) -> Expr:
    if is_logical(*taken(given, 1)):
        raise NotPlain
    classes = reusable(given, as_int(*_vectors(*taken(given, 1))), "classes")
    return Expr(f"np.eye({classes.at()}.max())[{from_zero(classes).text}]", Held.MATRIX)


def crosstab(given: Call) -> Written:
    table = _stats(given, "contingency.crosstab", *_vectors(*taken(given, 2, outputs=3)))
    counts = table.then(".count", Held.MATRIX, Numbers.INT)
    if given.wanted < 2:
        return counts
    counts = given.named(counts, "counts")
    test = given.named(_stats(given, "chi2_contingency", counts, "correction=False"), "independence")
    return _first(given, counts, test.then(".statistic", Held.NUMBER), test.then(".pvalue", Held.NUMBER))


def datasample(given: Call) -> Expr:
    data, count, *rest = taken(given, 2, 4)
    replace = _options(rest, "replace").get("replace")
    if data.held not in VECTORS and not is_never_a_row(plane(data)):
        raise NotPlain
    if replace is not None and replace.text not in ("False", "0"):
        raise NotPlain
    data, count = reusable(given, data, "data"), integer(count)
    if replace is None:
        return data.then(f"[{given.imported('nntoolbox', 'randi')}(len({data.text}), {count.text}, 1).ravel() - 1]")
    return data.then(f"[{given.imported('nntoolbox', 'randperm')}(len({data.text}))[:{count.text}] - 1]")


def pca(given: Call) -> Written:
    """scikit-learn has MATLAB's rule for signs. With no more rows than columns it keeps a component of no variance."""
    (data,) = _complete(never_a_vector(plane(*taken(given, 1, outputs=6))))
    if _always(data, 0) <= _always(data, 1):
        raise NotPlain
    data = reusable(given, data, "data")
    fitted = call(given.imported("sklearn.decomposition", "PCA"), 'svd_solver="full"').then(f".fit({data.text})")
    model = given.named(fitted, "components")
    scores, variances = (
        model.then(f".transform({data.text})", Held.MATRIX),
        model.then(".explained_variance_", Held.COLUMN),
    )
    return _first(
        given,
        model.then(".components_.T", Held.MATRIX),
        scores,
        variances,
        Expr(f"({scores.text} ** 2 / {variances.text}).sum(axis=1)", Held.COLUMN),
        Expr(f"100 * {model.text}.explained_variance_ratio_", Held.COLUMN, PRODUCT),
        model.then(".mean_", Held.ROW),
    )


def regress(given: Call) -> Expr:
    y, design = _complete(*taken(given, 2))
    return call("np.linalg.lstsq", plane(design), one_dimensional(y)).then("[0]", Held.COLUMN)


def knnsearch(given: Call) -> Written:
    known, wanted, *rest = taken(given, 2, 4, outputs=2)
    count, (known, wanted) = _options(rest, "k").get("k"), map(plane, _complete(known, wanted))
    distances = given.named(
        call(given.imported("scipy.spatial.distance", "cdist"), wanted, known, held=Held.MATRIX), "gaps"
    )
    first, held = ("[:, 0]", Held.COLUMN) if count is None else (f"[:, :{integer(count).text}]", Held.MATRIX)
    places = Expr(f'np.argsort({distances.text}, kind="stable"){first} + 1', held, SUM, Numbers.INT)
    return _first(given, places, call("np.sort", distances).then(first, held))


def silhouette(given: Call) -> Expr:
    points, clusters, *rest = taken(given, 2, 3)
    metric = word(rest[0], "euclidean", "sqeuclidean", "cityblock", "cosine", "correlation") if rest else "sqeuclidean"
    if not given.wanted:
        raise NotPlain
    arguments: list[Expr | str] = [plane(*_complete(points)), *_vectors(clusters), f"metric={quoted(metric)}"]
    return call(given.imported("sklearn.metrics", "silhouette_samples"), *arguments, held=Held.COLUMN)


def perfcurve(given: Call) -> Written:
    labels, scores, positive = taken(given, 3, outputs=4)
    labels, scores = _vectors(labels, scores)
    is_positive = infix(labels, "==", scalar(positive), COMPARISON, labels.held, Numbers.BOOL)
    curve = call(given.imported("sklearn.metrics", "roc_curve"), is_positive, scores, "drop_intermediate=False")
    curve = given.named(curve, "curve")
    x, y, thresholds = (curve.then(f"[{k}]", Held.COLUMN) for k in range(3))
    # scikit-learn's first threshold is infinite, where MATLAB repeats the second.
    thresholds = call("np.minimum", thresholds, thresholds.then("[1]"), held=Held.COLUMN)
    return _first(given, x, y, thresholds, call("np.trapezoid", y, x, held=Held.NUMBER))


def _tested(given: Call, function: str, arguments: Sequence[Expr | str], options: dict[str, Expr]) -> tuple[Expr, Expr]:
    """The p-value and the verdict."""
    sides = {"both": "two-sided", "right": "greater", "left": "less"}
    tail = [f"alternative={quoted(sides[word(options['tail'], *sides)])}"] if "tail" in options else []
    p = _stats(given, function, *arguments, *tail).then(".pvalue", Held.NUMBER)
    p = given.named(p, "pvalue") if given.wanted > 1 else p
    alpha = scalar(options["alpha"]).at(SUM) if "alpha" in options else "0.05"
    return p, Expr(f"{p.text} <= {alpha}", Held.NUMBER, COMPARISON, Numbers.BOOL)


def _verdict_first(given: Call, p: Expr, verdict: Expr) -> Written:
    return _first(given, call("int", verdict, held=Held.NUMBER, numbers=Numbers.INT), p)


def ttest(given: Call) -> Written:
    x, *rest = taken(given, 1, 6, outputs=2)
    y = rest.pop(0) if len(rest) % 2 else Expr("0", Held.NUMBER)
    name, samples = ("ttest_1samp", [*_vectors(x), y]) if y.held is Held.NUMBER else ("ttest_rel", _vectors(x, y))
    return _verdict_first(given, *_tested(given, name, samples, _options(rest, "alpha", "tail")))


def ttest2(given: Call) -> Written:
    x, y, *rest = taken(given, 2, 8, outputs=2)
    options = _options(rest, "alpha", "tail", "vartype")
    is_welch = "vartype" in options and word(options["vartype"], "equal", "unequal") == "unequal"
    return _verdict_first(
        given, *_tested(given, "ttest_ind", [*_vectors(x, y), *["equal_var=False"] * is_welch], options)
    )


def ranksum(given: Call) -> Written:
    x, y, *rest = taken(given, 2, 6, outputs=2)
    if _always(x) + _always(y) < 20:  # SciPy's exact method takes no account of ties.
        raise NotPlain
    arguments: list[Expr | str] = [*_vectors(x, y), 'method="asymptotic"']
    return _first(given, *_tested(given, "mannwhitneyu", arguments, _options(rest, "alpha", "tail")))


def signrank(given: Call) -> Written:
    samples = _vectors(*taken(given, 1, 2, outputs=2))
    if min(map(_always, given.arguments)) <= 15:
        raise NotPlain
    return _first(given, *_tested(given, "wilcoxon", [*samples, 'method="asymptotic"'], {}))


def between_columns(function: str) -> PlainForm:
    """For a call that draws nothing."""

    def form(given: Call) -> Expr:
        data, groups, display = taken(given, 3)
        if word(display, "off") and not (is_skipped(groups) or groups.literal == 1):
            raise NotPlain
        columns = never_a_vector(plane(*_complete(data))).then(".T")
        return _stats(given, function, f"*{columns.text}").then(".pvalue", Held.NUMBER)

    return form


def vartest2(given: Call) -> Written:
    x, y = (reusable(given, one, "sample") for one in _vectors(*taken(given, 2, outputs=2)))
    ratio = f"np.var({x.text}, ddof=1) / np.var({y.text}, ddof=1)"
    below = given.named(_stats(given, "f.cdf", ratio, f"len({x.text}) - 1", f"len({y.text}) - 1"), "below")
    p = Expr(f"2 * min({below.text}, 1 - {below.text})", Held.NUMBER, PRODUCT)
    return _verdict_first(given, p, Expr(f"{p.text} <= 0.05", Held.NUMBER, COMPARISON, Numbers.BOOL))


def kstest(given: Call) -> Written:
    return _first(given, *_tested(given, "kstest", [*_vectors(*taken(given, 1, outputs=2)), '"norm"'], {})[::-1])


def autocorr(given: Call) -> Expr:
    series, *rest = taken(given, 2, 3)
    lags = integer(rest[0] if len(rest) == 1 else _options(rest, "numlags")["numlags"])
    if not given.wanted:
        raise NotPlain
    series = reusable(given, _vectors(series)[0], "series")
    x = given.named(Expr(f"{series.text} - np.mean({series.text})", series.held, SUM), "centred").text
    products = f'np.correlate({x}, {x}, "full")[len({x}) - 1 :][: {lags.at(SUM)} + 1]'
    return Expr(f"{products} / ({x} @ {x})", series.held, PRODUCT)
