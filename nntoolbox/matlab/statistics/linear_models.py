"""The linear model, which is the baseline that a network is compared with."""

import itertools
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import choice, named_options, quiet, text_rows, to_switch
from nntoolbox.matlab.base.distributions import fcdf, finv, tcdf
from nntoolbox.matlab.language.members import with_methods
from nntoolbox.matlab.statistics.groups import groups_of
from nntoolbox.matlab.statistics.inputs import (
    among_missing,
    as_column,
    check_rows,
    complete_rows,
    height,
    mask_of,
    real_matrix,
    real_vector,
    significance,
)
from nntoolbox.matlab.statistics.objects import Result, Results, as_result
from nntoolbox.matlab.statistics.regression import intervals, least_squares
from nntoolbox.matlab.statistics.terms import Term, in_order, terms_of
from nntoolbox.matlab.tables.parts import chosen_names, table_of, with_row_names
from nntoolbox.matlab.values import (
    Matrix,
    Table,
    cell_of,
    class_of,
    first_outputs,
    is_array,
    normalized,
    type_of,
    value_type,
)

_OPTIONS = ("Intercept", "Weights", "Exclude", "VarNames", "ResponseVar", "PredictorVars", "CategoricalVars")


@with_methods("predict coefCI coefTest")
class LinearModel(Result):
    """`Terms` has the power of each predictor in each term, and `Levels` the categories of those that have some."""

    __matlab_class__ = "LinearModel"
    __hidden__ = ("Terms", "Levels")


@value_type(LinearModel)
class LinearModels(Results):
    def lines(self, value: Result) -> list[str]:
        lines = ["Linear regression model:", f"    {value.Formula}", "", "Estimated Coefficients:"]
        lines += [*type_of(value.Coefficients).lines(value.Coefficients), ""]
        lines += [
            f"Number of observations: {value.NumObservations:.0f}, Error degrees of freedom: {value.DFE:.0f}",
            f"Root Mean Squared Error: {value.RMSE:.3g}",
        ]
        if not np.isnan((test := value.ModelFitVsNullModel).Fstat):
            lines.append(
                f"R-squared: {value.Rsquared.Ordinary:.3g},  Adjusted R-Squared: {value.Rsquared.Adjusted:.3g}"
            )
            lines.append(f"F-statistic vs. constant model: {test.Fstat:.3g}, p-value = {test.Pvalue:.3g}")
        return lines

    labelled_lines = lines


def _factors(name: str, value: Any, levels: list[str], power: int) -> list[tuple[str, Matrix]]:
    """A variable's power, or a column of 0 and 1 for each of its categories but the first."""
    if not levels:
        return [(name if power == 1 else f"{name}^{power}", real_vector(value, f"The variable {name}") ** power)]
    groups = groups_of(value, f"The variable {name}")
    codes = np.array([levels.index(own) if own in levels else np.nan for own in groups.names] + [np.nan])[groups.codes]
    return [(f"{name}_{level}", (codes == k) + 0 * codes) for k, level in enumerate(levels) if k]


def _design(
    variables: dict[str, Any], levels: Sequence[list[str]], terms: Sequence[Term], count: int
) -> dict[str, Any]:
    """The column of each coefficient, under its name."""
    named, columns = list(variables.items()), {}
    for term in terms:
        factors = [_factors(*named[k], levels[k], power) for k, power in Counter(term).items()]
        for parts in itertools.product(*factors):
            name = ":".join(name for name, _ in parts) or "(Intercept)"
            columns[name] = np.prod([np.ones(count), *(values for _, values in parts)], axis=0)
    return columns


def _variables(data: Sequence[Any], names: Any) -> Table:
    """All the variables. The response is the last, unless it is named."""
    if isinstance(data[0], Table):
        if names is not None:
            raise ArgumentError("fitlm: a table has its own names, so VarNames cannot be given.")
        return table_of([*vars(data[0]), *["y"] * len(data[1:])], [*vars(data[0]).values(), *data[1:]])
    X, y = real_matrix(data[0], "fitlm: X"), real_vector(data[1], "fitlm: y")
    X = X.T if X.shape == (1, len(y)) else X
    check_rows("fitlm", X=len(X), y=len(y))
    usual = [*(f"x{k + 1}" for k in range(X.shape[1])), "y"]
    return table_of(usual if names is None else text_rows(names, "fitlm: VarNames"), [*map(as_column, (*X.T, y))])


def _split_arguments(args: Sequence[Any]) -> tuple[Sequence[Any], Any, dict[str, Any]]:
    """The data, the model and the named options."""
    is_table = bool(args) and isinstance(args[0], Table)
    has_y = not is_table or (len(args) > 1 and is_array(args[1]) and np.shape(args[1]) == (height(args[0]), 1))
    data, rest = args[: 1 + has_y], list(args[1 + has_y :])
    if len(data) <= has_y:
        raise ArgumentError("fitlm: expected a table, or X and y.")
    if is_table and len(rest) % 2 and isinstance(rest[0], str) and rest[0] in vars(data[0]):
        rest.insert(0, "ResponseVar")
    model = rest.pop(0) if len(rest) % 2 else "linear"
    return data, model, named_options("fitlm", rest, **dict.fromkeys(_OPTIONS))


def _roles(table: Table, model: Any, options: dict[str, Any]) -> tuple[str, set[Term]]:
    """The response and the terms."""
    names, is_formula = list(vars(table)), isinstance(model, str) and "~" in model
    if is_formula and any(options[name] is not None for name in ("ResponseVar", "PredictorVars", "Intercept")):
        raise ArgumentError("fitlm: a formula says itself what the response, the predictors and the intercept are.")
    chosen = model.partition("~")[0].strip() if is_formula else options["ResponseVar"]
    response, *more = names[-1:] if chosen is None else chosen_names(table, chosen)
    predictors = [names.index(name) for name in chosen_names(table, options["PredictorVars"]) if name != response]
    terms = terms_of(model, names, predictors)
    if more or any(names.index(response) in term for term in terms):
        raise ArgumentError("fitlm: there is one response, and it cannot be among the terms.")
    has_constant = options["Intercept"] is None or to_switch(options["Intercept"], "fitlm: Intercept")
    return response, terms if has_constant else terms - {()}


def _levels(name: str, value: Any, is_categorical: bool, is_used: Matrix) -> list[str]:
    if not is_categorical and is_array(value) and class_of(value) not in ("logical", "char"):
        return []
    groups = groups_of(value, f"fitlm: the variable {name}")
    return [groups.names[k] for k in np.unique(groups.codes[is_used]) if k >= 0]


def _formula(response: str, names: list[str], terms: list[Term]) -> str:
    """Two variables and their product are written as a*b."""
    crossed = [term for term in terms if len(set(term)) == len(term) == 2 and {term[:1], term[1:]} <= set(terms)]
    words = [
        ("*" if term in crossed else ":").join(names[k] + f"^{n}" * (n > 1) for k, n in Counter(term).items()) or "1"
        for term in terms
        if not (len(term) == 1 and any(term[0] in pair for pair in crossed))
    ]
    return f"{response} ~ {' + '.join(words)}"


def _table(**columns: Any) -> Table:
    return table_of(list(columns), [as_column(column) for column in columns.values()])


def _fitted(columns: dict[str, Any], y: Matrix, weights: Matrix, is_used: Matrix) -> dict[str, Any]:
    """The properties that the fit gives."""
    design, w, n = np.column_stack(list(columns.values())), weights[is_used], int(is_used.sum())
    fit = least_squares("fitlm", design[is_used] * as_column(np.sqrt(w)), y[is_used] * np.sqrt(w))
    fitted, df = design @ fit.coefficients, np.float64(n - fit.rank)
    residuals, centre = (y - fitted)[is_used], np.average(y[is_used], weights=w)
    sse, sst = w @ residuals**2, w @ (y[is_used] - centre) ** 2
    mse = sse / df if df else np.nan
    errors, ratio = np.sqrt(mse * fit.inverse.diagonal()), np.nan
    if "(Intercept)" in columns and fit.rank > 1:
        ratio = (sst - sse) / (fit.rank - 1) / mse
    t, pearson = fit.coefficients / errors, residuals * np.sqrt(w / mse)
    standard, p = pearson / np.sqrt(1 - fit.leverage), 2 * tcdf(-np.abs(t), df)
    kinds = {"Raw": residuals, "Pearson": pearson, "Studentized": standard * np.sqrt((df - 1) / (df - standard**2))}
    cook = standard**2 * fit.leverage / (1 - fit.leverage) / fit.rank
    likelihood = -n / 2 * (np.log(2 * np.pi * sse / n) + 1) + np.log(w).sum() / 2
    aic, bic = (float(price * fit.rank - 2 * likelihood) for price in (2, np.log(n)))
    aicc = float(aic + 2 * fit.rank * (fit.rank + 1) / (df - 1))
    found = {
        "Coefficients": with_row_names(
            _table(Estimate=fit.coefficients, SE=errors, tStat=t, pValue=p), cell_of(columns)
        ),
        "CoefficientNames": cell_of(columns),
        "CoefficientCovariance": mse * fit.inverse,
        "NumCoefficients": float(len(columns)),
        "NumEstimatedCoefficients": float(fit.rank),
        "NumObservations": float(n),
        "DFE": df,
        "SSE": sse,
        "SST": sst,
        "SSR": w @ (fitted[is_used] - centre) ** 2,
        "MSE": mse,
        "RMSE": np.sqrt(mse),
        "Rsquared": Struct(Ordinary=float(1 - sse / sst), Adjusted=float(1 - mse * (n - 1) / sst)),
        "LogLikelihood": likelihood,
        "ModelCriterion": Struct(AIC=aic, AICc=aicc, BIC=bic, CAIC=bic + fit.rank),
        "ModelFitVsNullModel": Struct(Fstat=float(ratio), Pvalue=fcdf(ratio, fit.rank - 1, df, "upper")),
        "Fitted": as_column(fitted),
        "Residuals": _table(**{k: among_missing(x, is_used) for k, x in (kinds | {"Standardized": standard}).items()}),
        "Diagnostics": _table(
            Leverage=among_missing(fit.leverage, is_used), CooksDistance=among_missing(cook, is_used)
        ),
    }
    return {name: normalized(value) for name, value in found.items()}


@base_function("mdl")
@quiet
def fitlm(*args: Any) -> LinearModel:
    """``fitlm(X, y, model)`` or ``fitlm(table, model)``: a linear model by least squares.

    The model is ``"linear"``, ``"interactions"``, ``"quadratic"`` and the like, a formula such as ``"y ~ a*b + c^2"``,
    or a matrix of terms. The options are ``"Intercept"``, ``"Weights"``, ``"Exclude"``, ``"VarNames"``,
    ``"ResponseVar"``, ``"PredictorVars"`` and ``"CategoricalVars"``.
    """
    data, model, options = _split_arguments(args)
    table = _variables(data, options["VarNames"])
    (response, chosen), names, count = _roles(table, model, options), list(vars(table)), height(table)
    used = sorted({k for term in chosen for k in term})
    variables, y = {names[k]: vars(table)[names[k]] for k in used}, real_vector(vars(table)[response], "fitlm: y")
    weights = np.ones(count) if options["Weights"] is None else real_vector(options["Weights"], "fitlm: Weights")
    check_rows("fitlm", y=len(y), Weights=len(weights), X=count)
    is_used = ~mask_of(options["Exclude"], count, "fitlm: Exclude") & ~np.isnan(y) & (weights != 0)
    categorical = [] if options["CategoricalVars"] is None else chosen_names(table, options["CategoricalVars"])
    levels = [_levels(name, value, name in categorical, is_used) for name, value in variables.items()]
    renumbered = {tuple(map(used.index, term)) for term in chosen}
    terms = in_order({term for term in renumbered if not any(levels[k] and term.count(k) > 1 for k in term)})
    if not (columns := _design(variables, levels, terms, count)) or not (weights >= 0).all():
        raise ArgumentError("fitlm: the model needs a term, and weights must not be negative.")
    return LinearModel(
        _fitted(columns, y, weights, is_used & complete_rows(*columns.values())),
        Formula=_formula(response, list(variables), terms),
        ResponseName=response,
        PredictorNames=cell_of(variables, (len(used), 1)),
        VariableNames=cell_of(names, (-1, 1)),
        NumPredictors=float(len(used)),
        NumVariables=float(len(names)),
        Variables=table,
        Terms=np.array([[term.count(k) for k in range(len(used))] for term in terms], float),
        Levels=cell_of(map(cell_of, levels)),
    )


def _new_design(model: LinearModel, X: Any) -> Matrix:
    names = list(model.PredictorNames)
    if not isinstance(X, Table):
        data, every = real_matrix(X, "predict: X"), [name for name in model.VariableNames if name != model.ResponseName]
        data = data.T if len(data) == len(every) == 1 else data
        if data.shape[1] not in (len(every), len(names)):
            raise SizeError(f"predict: X needs {len(every)} columns, one for each predictor, got {data.shape[1]}.")
        X = table_of(every if data.shape[1] == len(every) else names, [*map(as_column, data.T)])
    variables = {name: vars(X)[name] for name in (chosen_names(X, model.PredictorNames) if names else ())}
    terms = [tuple(np.arange(len(row)).repeat(row.astype(int)).tolist()) for row in np.atleast_2d(model.Terms)]
    return np.column_stack(list(_design(variables, [*map(list, model.Levels)], terms, height(X)).values()))


@base_function("ci")
def coefCI(mdl: Any, alpha: Any = 0.05) -> Any:
    """The confidence interval of each coefficient of a linear model."""
    model = as_result(mdl, LinearModel, "coefCI: the model")
    found = model.Coefficients
    return intervals(np.ravel(found.Estimate), np.ravel(found.SE), model.DFE, significance("coefCI", alpha))


@base_function("p F")
def coefTest(mdl: Any, *, nargout: int = 1) -> Any:
    """The F test of a linear model against a constant."""
    found = as_result(mdl, LinearModel, "coefTest: the model").ModelFitVsNullModel
    return first_outputs("coefTest", nargout, found.Pvalue, found.Fstat)


@quiet
def predicted(model: LinearModel, Xnew: Any, options: Sequence[Any]) -> tuple[Matrix, Matrix]:
    """The values and their intervals."""
    chosen = named_options("predict", options, Alpha=0.05, Prediction="curve", Simultaneous=False)
    design, alpha = (
        _new_design(model, model.Variables if Xnew is None else Xnew),
        significance("predict", chosen["Alpha"]),
    )
    is_new = choice("predict", chosen["Prediction"], ("curve", "observation")) == "observation"
    values = design @ np.ravel(model.Coefficients.Estimate)
    errors = np.sqrt((design @ np.atleast_2d(model.CoefficientCovariance) * design).sum(axis=1) + is_new * model.MSE)
    bounds = intervals(values, errors, model.DFE, alpha)
    if to_switch(chosen["Simultaneous"], "predict: Simultaneous"):  # Scheffé's
        count = model.NumEstimatedCoefficients + is_new
        bounds = as_column(values) + np.outer(errors, [-1, 1]) * np.sqrt(count * finv(1 - alpha, count, model.DFE))
    return as_column(values), bounds
