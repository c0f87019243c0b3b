"""Public measurements, laid out as MATLAB's example files have them."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nntoolbox.core.arrays import Array
from nntoolbox.core.cell import Cell

_MISSPELT_MAKERS = {
    "capri": "mercury",
    "chevroelt": "chevrolet",
    "chevy": "chevrolet",
    "maxda": "mazda",
    "mercedes": "mercedes-benz",
    "toyouta": "toyota",
    "vokswagen": "volkswagen",
    "vw": "volkswagen",
}
_EUROPEAN_MAKERS = {
    "France": "citroen peugeot renault",
    "Germany": "audi bmw mercedes-benz opel volkswagen",
    "Sweden": "saab volvo",
    "Italy": "fiat",
    "England": "triumph",
}


def _table(name: str, dtype: type = float) -> NDArray[Any]:
    with Path(__file__).with_name(f"{name}.csv").open(encoding="ascii") as file:
        return np.array([line.rstrip().split(",") for line in file if not line.startswith("#")], dtype)


def one_hot(classes: ArrayLike) -> Array:
    """A row for each sample, with a 1 in the column of its class."""
    return np.equal.outer(classes, np.unique(classes)).astype(float)


def paired(name: str, inputs: Array, targets: Array) -> dict[str, Any]:
    """The toolbox's two variables, from a row for each sample."""
    return {f"{name}Inputs": inputs.T.copy(), f"{name}Targets": targets.T.copy()}


def _to_fit(name: str) -> dict[str, Any]:
    table = _table(name)
    return paired(name, table[:, :-1], table[:, -1:])


def _to_classify(name: str, table: Array) -> dict[str, Any]:
    return paired(name, table[:, :-1], one_hot(table[:, -1]))


def _cell_column(texts: ArrayLike) -> Cell:
    return Cell.from_objects(np.asarray(texts).astype(object).reshape(-1, 1))


def _char_matrix(texts: ArrayLike) -> NDArray[np.str_]:
    rows = np.asarray(texts).tolist()
    width = max(map(len, rows))
    return np.array([list(row.ljust(width)) for row in rows])


def abalone() -> dict[str, Any]:
    return _to_fit("abalone")


def bodyfat() -> dict[str, Any]:
    return _to_fit("bodyfat")


def house() -> dict[str, Any]:
    return _to_fit("house")


def housing() -> dict[str, Any]:
    return dict(zip("pt", house().values(), strict=True))


def wine() -> dict[str, Any]:
    return _to_classify("wine", _table("wine"))


def cancer() -> dict[str, Any]:
    """As in MATLAB, the scores are tenths, and the 16 that are missing are their column's mean, 0.35."""
    table = _table("cancer")
    return paired("cancer", np.nan_to_num(table[:, :-1], nan=3.5) / 10, one_hot(table[:, -1]))


def crab() -> dict[str, Any]:
    """The published table is sorted by class. MATLAB's is shuffled, which scripts that split it rely on."""
    return _to_classify("crab", np.random.RandomState(0).permutation(_table("crab")))


def glass() -> dict[str, Any]:
    table = _table("glass")
    return paired("glass", table[:, :-1], one_hot(table[:, -1] <= 4))


def fisher_irises() -> Array:
    """The measurements as Fisher printed them, with a row for each of the 150 flowers."""
    return _table("iris")


def iris() -> dict[str, Any]:
    flowers = fisher_irises()
    # MATLAB ships the UCI repository's copy, which has these two slips.
    flowers[[34, 37]] = 4.9, 3.1, 1.5, 0.1
    return paired("iris", flowers, one_hot(np.arange(150) // 50))


def fisheriris() -> dict[str, Any]:
    return {"meas": fisher_irises(), "species": _cell_column(np.repeat(["setosa", "versicolor", "virginica"], 50))}


def ionosphere() -> dict[str, Any]:
    table = _table("ionosphere")
    return {"X": table[:, :-1].copy(), "Y": _cell_column(np.where(table[:, -1], "g", "b"))}


def hald() -> dict[str, Any]:
    table = _table("hald")
    return {"hald": table, "heat": table[:, -1:].copy(), "ingredients": table[:, :-1].copy()}


def sunspot() -> dict[str, Any]:
    return {"sunspot": _table("sunspot")}


def _cars(table: NDArray[np.str_]) -> dict[str, Any]:
    names = ("MPG", "Cylinders", "Displacement", "Horsepower", "Weight", "Acceleration", "Model_Year")
    numbers = {name: table[:, [k]].astype(float) for k, name in enumerate(names)}
    regions, models = table[:, -2], table[:, -1]
    makers = [_MISSPELT_MAKERS.get(word, word) for word in (model.split()[0] for model in models)]
    countries = {maker: country for country, listed in _EUROPEAN_MAKERS.items() for maker in listed.split()}
    origins = [countries.get(maker, region) for maker, region in zip(makers, regions, strict=True)]
    texts = {"Mfg": _char_matrix(makers), "Model": _char_matrix(models), "Origin": _char_matrix(origins)}
    return dict(sorted((numbers | texts).items()))


def carsmall() -> dict[str, Any]:
    table = _table("cars", str)
    return _cars(table[np.isin(table[:, 6], ["70", "76", "82"])])


def carbig() -> dict[str, Any]:
    table = _table("cars", str)
    cars = _cars(table)
    periods = np.array(["Early", "Mid", "Late"])[np.digitize(cars["Model_Year"][:, 0], [74, 79])]
    cylinders = np.where(cars["Cylinders"][:, 0] == 4, "Four", "Other")
    return cars | {"cyl4": _char_matrix(cylinders), "org": _char_matrix(table[:, -2]), "when": _char_matrix(periods)}
