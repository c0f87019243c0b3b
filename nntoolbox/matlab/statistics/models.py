"""What the classifiers and regression models share: their data, their folds, and how scores become classes."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.cell import duplicate
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import named_options, text_rows, to_switch
from nntoolbox.matlab.language.members import with_methods
from nntoolbox.matlab.statistics.groups import Groups, groups_of, names_in
from nntoolbox.matlab.statistics.inputs import as_column, check_rows, complete_rows, observations, real_vector, rows_of
from nntoolbox.matlab.statistics.objects import Result, Results
from nntoolbox.matlab.statistics.partitions import PARTITIONING, partition_for, test, training
from nntoolbox.matlab.statistics.terms import terms_of
from nntoolbox.matlab.tables.parts import chosen_names
from nntoolbox.matlab.values import (
    Matrix,
    Table,
    cell_of,
    is_array,
    is_cell_or_strings,
    is_char,
    normalized,
    value_type,
)


class Examples(NamedTuple):
    X: Matrix
    y: Matrix  # the response, or the class from 0
    classes: Any  # a row for each, or None in a regression
    predictors: list[str]
    response: str

    def only(self, chosen: Matrix) -> "Examples":
        """Some rows, with the classes that occur among them."""
        if self.classes is None:
            return self._replace(X=self.X[chosen], y=self.y[chosen])
        present, y = np.unique(self.y[chosen], return_inverse=True)
        return self._replace(X=self.X[chosen], y=y, classes=rows_of(self.classes, present))


class Learner(NamedTuple):
    class_name: str
    fit: Callable[[Examples, Struct], dict[str, Any]]  # gives the model's own properties
    scores: Callable[[Any, Matrix], Matrix]  # a column for each class, or the one of a regression
    takes_nan: bool = False  # in what it predicts from


LEARNERS: dict[str, Learner] = {}  # by the function that fits each, filled in on import


@with_methods("predict resubLoss resubPredict crossval")
class Model(Result):
    """It holds only arrays, so that it comes back from a MAT-file."""

    __matlab_class__ = "fitted model"
    __hidden__ = ("FittedBy", "ModelParameters", "Responses")

    def __setitem__(self, name: str, value: Any) -> None:
        if name != "NumNeighbors" or name not in self:
            return super().__setitem__(name, value)
        count = float(as_count(value, name, 1))
        return vars(self).update(NumNeighbors=count, ModelParameters=Struct(self.ModelParameters, NumNeighbors=count))

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return type(self)(self)


@with_methods("kfoldLoss kfoldPredict")
class PartitionedModel(Result):
    __matlab_class__ = "cross-validated model"
    __hidden__ = ("Trained", "Responses")


@value_type(Model)
class Models(Results):
    def class_name(self, value: Result) -> str:
        return LEARNERS[value.FittedBy].class_name


@value_type(PartitionedModel)
class PartitionedModels(Results):
    def class_name(self, value: Result) -> str:
        return f"{'Classification' if 'ClassNames' in value else 'Regression'}PartitionedModel"


def predictors_in(function: str, X: Any, names: Sequence[str]) -> Matrix:
    """A matrix, or the named variables of a table."""
    if isinstance(X, Table):
        variables = {name: vars(X)[name] for name in chosen_names(X, cell_of(names))}
        for name in (name for name, value in variables.items() if not is_array(value) or is_char(value)):
            raise ArgumentError(f"{function}: the predictor {name} is not numeric. dummyvar makes columns of it.")
        X = np.column_stack([real_vector(value, f"{function}: {name}") for name, value in variables.items()])
    points = observations(X, f"{function}: X")
    if names and points.shape[1] != len(names):
        raise SizeError(f"{function}: X needs {len(names)} columns, one for each predictor, got {points.shape[1]}.")
    return points


def _roles(function: str, table: Table, Y: Any, predictors: list[str]) -> tuple[list[str], str, Any]:
    """The predictors' names, and the response with its name. `Y` is a name, a formula or the values."""
    names = list(vars(table))
    if not isinstance(Y, str):
        return predictors or names, "Y", Y
    response, is_formula, _ = Y.partition("~")
    (response,) = chosen_names(table, response.strip())
    if is_formula:
        terms = terms_of(Y, names, [])
        if any(len(term) > 1 for term in terms):
            raise ArgumentError(f"{function}: a formula can only add predictors, as in 'y ~ a + b'.")
        predictors = [names[term[0]] for term in sorted(terms) if term]
    return predictors or [name for name in names if name != response], response, vars(table)[response]


def class_numbers(labels: Any, classes: Any, what: str) -> Matrix:
    """The place of each label among the classes, from 0, or -1."""
    groups, places = groups_of(labels, what), {name: k for k, name in enumerate(names_in(classes, what))}
    return np.array([places.get(name, -1) for name in groups.names] + [-1])[groups.codes]


def _classes(groups: Groups, wanted: Any, what: str) -> Any:
    """In the order of ClassNames, or else sorted."""
    if wanted is None:
        is_text = is_char(groups.levels) or is_cell_or_strings(groups.levels)
        return rows_of(groups.levels, np.argsort(groups.names)) if is_text else groups.levels
    places = class_numbers(wanted, groups.levels, what)
    return rows_of(groups.levels, places[places >= 0])


def _examples(function: str, X: Any, Y: Any, options: dict[str, Any]) -> Examples:
    """The rows that have a response."""
    names, response = options["PredictorNames"], "Y"
    names = [] if names is None else text_rows(names, f"{function}: PredictorNames")
    if isinstance(X, Table):
        names, response, Y = _roles(function, X, Y, names)
    points, what, classes = predictors_in(function, X, names), f"{function}: Y", None
    if "ClassNames" in options:
        classes = _classes(groups_of(Y, what), options["ClassNames"], what)
        is_known = (y := class_numbers(Y, classes, what)) >= 0
    else:
        is_known = ~np.isnan(y := real_vector(observations(Y, what), what))
    check_rows(function, X=len(points), Y=len(y))
    names = names or [f"x{k + 1}" for k in range(points.shape[1])]
    response = text_rows(options["ResponseName"] or response, f"{function}: ResponseName")[0]
    return Examples(points, y, classes, names, response).only(is_known)


def _described(examples: Examples) -> dict[str, Any]:
    X, y, classes, predictors, response = examples
    about = {"ResponseName": response, "PredictorNames": cell_of(predictors), "NumObservations": float(len(y))}
    about |= {"X": X.copy(), "Y": as_column(y).copy(), "Responses": as_column(y).astype(float)}
    if classes is not None:
        about |= {"Y": rows_of(classes, y), "ClassNames": classes, "Prior": np.bincount(y) / len(y)}
    return {name: normalized(value) for name, value in about.items()}


def examples_of(model: Result) -> Examples:
    """What a model was fitted to."""
    y, classes = np.ravel(model.Responses), vars(model).get("ClassNames")
    names = list(model.PredictorNames)
    return Examples(np.atleast_2d(model.X), y if classes is None else y.astype(int), classes, names, model.ResponseName)


def trained(function: str, examples: Examples, settings: Struct) -> Model:
    """Rows with NaN stay in the model's data, but it does not learn from them."""
    complete = examples.only(complete_rows(examples.X))
    if len(complete.y) < 2 or (examples.classes is not None and complete.y.max() < examples.y.max()):
        raise ArgumentError(f"{function}: expected at least two rows without NaN, and one for each class.")
    own = {name: normalized(value) for name, value in LEARNERS[function].fit(complete, settings).items()}
    return Model(_described(examples) | own, FittedBy=function, ModelParameters=duplicate(settings))


def cross_validated(function: str, examples: Examples, settings: Struct, options: dict[str, Any]) -> PartitionedModel:
    """A classifier's folds each have their share of every class."""
    partition = partition_for(function, len(examples.y) if examples.classes is None else examples.y, options)
    check_rows(function, Y=len(examples.y), CVPartition=int(partition.NumObservations))
    folds = (examples.only(training(partition, k + 1).ravel()) for k in range(int(partition.NumTestSets)))
    models = cell_of((trained(function, fold, settings) for fold in folds), (-1, 1))
    return PartitionedModel(_described(examples), KFold=partition.NumTestSets, Partition=partition, Trained=models)


def tested_folds(model: PartitionedModel) -> list[tuple[Model, Matrix]]:
    """Each fold's model, and a mask of the rows that it has not seen."""
    return [(Model(one), test(model.Partition, k).ravel()) for k, one in enumerate(model.Trained, 1)]


def fitted(function: str, X: Any, Y: Any, pairs: Sequence[Any], is_classifier: bool, **defaults: Any) -> Result:
    """A model, or with an option of cross-validation one for each fold. `defaults` has the learner's own options."""
    shared = dict.fromkeys(["PredictorNames", "ResponseName", *PARTITIONING, *["ClassNames"] * is_classifier])
    options = named_options(function, pairs, **defaults, **shared, CrossVal="off")
    examples, settings = _examples(function, X, Y, options), Struct({name: options[name] for name in defaults})
    is_divided = any(options[name] is not None for name in PARTITIONING)
    if to_switch(options["CrossVal"], f"{function}: CrossVal") or is_divided:
        return cross_validated(function, examples, settings, options)
    return trained(function, examples, settings)


def scores_of(model: Model, points: Matrix) -> Matrix:
    if (learner := LEARNERS[model.FittedBy]).takes_nan:
        return learner.scores(model, points)
    return np.where(as_column(complete_rows(points)), learner.scores(model, np.nan_to_num(points)), np.nan)


def answers(model: Result, scores: Matrix) -> Matrix:
    """The response, or the number of the best class. A row without scores gets the commonest class."""
    if "ClassNames" not in model:
        return scores[:, 0]
    return np.where(complete_rows(scores), scores.argmax(axis=1), np.argmax(model.Prior))


def predictions(model: Result, scores: Matrix) -> list[Any]:
    """The outputs of `predict`."""
    return [rows_of(model.ClassNames, answers(model, scores)), scores] if "ClassNames" in model else [scores]


def errors_of(model: Result, scores: Matrix, y: Matrix) -> Matrix:
    """For each row 1 if its class is wrong, or its squared error."""
    found = answers(model, scores)
    return np.asarray(found != y if "ClassNames" in model else (found - y) ** 2, float)


def standardizing(X: Matrix, is_wanted: Any, function: str) -> dict[str, Matrix]:
    """The properties Mu and Sigma, which are empty if the predictors stay as they are."""
    if not to_switch(is_wanted, f"{function}: Standardize"):
        return {"Mu": np.empty((0, 0)), "Sigma": np.empty((0, 0))}
    return {"Mu": X.mean(axis=0), "Sigma": np.where(np.ptp(X, axis=0) > 0, X.std(axis=0, ddof=1), 1)}


def standardized(model: Any, X: Matrix) -> Matrix:
    return np.asarray((X - model["Mu"]) / model["Sigma"]) if np.size(model["Mu"]) else X
